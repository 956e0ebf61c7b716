// The commands and their options as data, and the files that are made of it.
#pragma once

#include "../Command.h"

namespace fabc::tool {

struct OptionManual {
  std::string name;  ///< "-o", "--no-lock"
  std::string value; ///< "FILE"; empty if none must follow
  std::string meaning;
  std::vector<llvm::StringRef> choices;

  bool takesFolder() const { return value == "DIR"; }
  bool takesFile() const { return value.starts_with("FILE"); }
};

struct CommandManual {
  const CommandInfo *info = nullptr;
  std::vector<OptionManual> options;
  /// Of the first operand; if there are none, operands are files.
  std::vector<llvm::StringRef> choices;
  std::string moreHelp;
};

using Manual = llvm::ArrayRef<CommandManual>;

void writeManPage(Manual manual, llvm::raw_ostream &out);
void writeBashCompletion(Manual manual, llvm::raw_ostream &out);
void writeZshCompletion(Manual manual, llvm::raw_ostream &out);
void writeFishCompletion(Manual manual, llvm::raw_ostream &out);

} // namespace fabc::tool
