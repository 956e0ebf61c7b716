#include "Command.h"

namespace fabc::tool {

#define COMMAND(name) extern const CommandInfo name;
#include "Commands.def"
#undef COMMAND

llvm::ArrayRef<const CommandInfo *> allCommands() {
  static const CommandInfo *const commands[] = {
#define COMMAND(name) &name,
#include "Commands.def"
#undef COMMAND
  };
  return commands;
}

llvm::Error unknownName(llvm::StringRef noun, llvm::StringRef written,
                        llvm::ArrayRef<llvm::StringRef> known) {
  Speller speller(written);
  std::vector<std::string> choices;
  for (const llvm::StringRef name : known) {
    speller.consider(name);
    choices.push_back(fmt::format("`{}`", name));
  }
  if (!speller.best().empty())
    return wrongCall("unknown {} `{}`\nhelp: did you mean `{}`?", noun, written,
                     speller.best());
  return wrongCall("unknown {} `{}`\nhelp: choose {}", noun, written,
                   listed(choices, "or", choices.size()));
}

llvm::Error readCount(const cl::opt<std::string> &option, size_t &count) {
  if (valueOf(option) && llvm::StringRef(option).getAsInteger(10, count))
    return wrongCall("--{} takes a whole number, not `{}`", option.ArgStr,
                     option.getValue());
  return llvm::Error::success();
}

} // namespace fabc::tool
