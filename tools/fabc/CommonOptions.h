// The options that every command has.
#pragma once

#include "Command.h"
#include "Timing.h"

namespace fabc::tool {

inline constexpr llvm::StringRef colourChoices[] = {"auto", "always", "never"};

struct CommonOptions {
  cl::opt<bool> help{"help", cl::desc("print this text")};
  cl::alias shortHelp{"h", cl::aliasopt(help), cl::Hidden};
  cl::opt<std::string> colour{"color", cl::value_desc("WHEN"), cl::init("auto"),
                              cl::desc("auto, always or never")};
  cl::opt<std::string> diagnostics{"diagnostics", cl::value_desc("FORM"),
                                   cl::init("text"),
                                   cl::desc("text, json, sarif or github")};
  Timing timing;
};

/// Forgets the named options that exist just now, LLVM's own among them, so
/// that another command can be made. Call it while they live.
inline void forgetOptions() {
  while (!cl::getRegisteredOptions().empty())
    cl::getRegisteredOptions().begin()->second->removeArgument();
}

} // namespace fabc::tool
