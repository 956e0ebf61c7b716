// The text of `--help`.
#pragma once

#include "Command.h"

namespace fabc::tool {

inline constexpr llvm::StringLiteral exitStatusHelp =
    "  0  fine\n"
    "  1  errors in the input\n"
    "  2  a wrong call, or a file could not be read or written\n"
    "  3  differences were found\n";

/// The named options that exist just now, sorted by name.
std::vector<const cl::Option *> currentOptions();

void printToolHelp(llvm::raw_ostream &out);
void printCommandHelp(const CommandInfo &info, const Command &command,
                      llvm::raw_ostream &out);

} // namespace fabc::tool
