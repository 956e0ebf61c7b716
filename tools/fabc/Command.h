// What a command of the tool is. To add one, define a CommandInfo in a file of
// its own and name it in Commands.def.
#pragma once

#include "fabc/Support/Format.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <optional>

namespace fabc::tool {

namespace cl = llvm::cl;

enum class ExitStatus : uint8_t {
  Fine = 0,
  InputErrors = 1,
  Failure = 2, ///< a wrong call or an I/O failure
  Differences = 3,
};

/// An Error is printed, and gives the status `Failure`. A line of its message
/// may start with "help: ".
using Outcome = llvm::Expected<ExitStatus>;
using Operands = llvm::ArrayRef<std::string>;

/// Its options are `cl::opt` members. Only the command that is called is made,
/// so commands may use the same option names.
class Command {
public:
  virtual ~Command() = default;
  /// The number of operands has been checked. Whatever goes to `llvm::outs()`
  /// is flushed and checked afterwards.
  virtual Outcome run(Operands operands) = 0;
  /// In place of the usual operands, if its options ask for others.
  virtual std::optional<llvm::StringRef> otherOperands() const { return {}; }
  /// Adds to the command's `--help`, after its options.
  virtual void printMoreHelp(llvm::raw_ostream &) const {}
  /// For completion: the words that the first operand and `--format` may be.
  virtual std::vector<llvm::StringRef> operandChoices() const { return {}; }
  virtual std::vector<llvm::StringRef> formatChoices() const { return {}; }
};

struct CommandInfo {
  llvm::StringRef name;
  /// "OLD NEW", "SPEC FILE...", "[NAME]": it also says how many there may be.
  llvm::StringRef operands;
  llvm::StringRef summary;
  std::unique_ptr<Command> (*make)();
};

template <typename T> std::unique_ptr<Command> makeCommand() {
  return std::make_unique<T>();
}

llvm::ArrayRef<const CommandInfo *> allCommands();

template <typename... Args>
llvm::Error wrongCall(fmt::format_string<Args...> format, Args &&...args) {
  return llvm::createStringError(
      fmt::vformat(format, fmt::make_format_args(args...)));
}

/// "unknown format `shedule`", with the name that was meant or else the
/// choices.
llvm::Error unknownName(llvm::StringRef noun, llvm::StringRef written,
                        llvm::ArrayRef<llvm::StringRef> known);

/// Nothing if the option was not given.
inline std::optional<std::string> valueOf(const cl::opt<std::string> &option) {
  if (option.getNumOccurrences() == 0)
    return std::nullopt;
  return option.getValue();
}

/// Reads a whole number from `least` to `most`, if the option is given.
template <typename Count>
llvm::Error readCount(const cl::opt<std::string> &option,
                      std::type_identity_t<Count> least,
                      std::type_identity_t<Count> most, Count &count) {
  if (valueOf(option) && (llvm::StringRef(option).getAsInteger(10, count) ||
                          count < least || count > most))
    return wrongCall("--{} takes a whole number from {} to {}, not `{}`",
                     option.ArgStr, least, most, option.getValue());
  return llvm::Error::success();
}
/// Likewise, for any from 0.
llvm::Error readCount(const cl::opt<std::string> &option, size_t &count);

/// Prints "fabc: note: ..." on standard error, or adds it to the document
/// there.
void printNote(llvm::StringRef message);

/// Prints one entry of a list in `--help`.
void printHelpEntry(llvm::raw_ostream &out, llvm::StringRef term,
                    llvm::StringRef meaning);

} // namespace fabc::tool
