// Finds the command, reads its options, and turns its outcome into a status.
#include "CommonOptions.h"
#include "Help.h"
#include "Messages.h"
#include "RepeatedOptions.h"

#include "fabc/Driver/Output.h"
#include "fabc/Support/Version.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ErrorHandling.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <new>

#if LLVM_ADDRESS_SANITIZER_BUILD
/// LLVM's arenas poison memory in instrumented code, and the library, which is
/// not instrumented, never lifts that.
// NOLINTNEXTLINE(readability-identifier-naming): the sanitizer looks it up.
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0";
}
#endif

namespace fabc::tool {
namespace {

/// A closed pipe or a limit on file size is then a failure to write, like any
/// other.
void blockSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  sigaddset(&signals, SIGXFSZ);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
}

[[noreturn]] void exitOutOfMemory() {
  std::fputs("fabc: error: out of memory\n", stderr);
  Temporary::removeAll();
  std::_Exit(static_cast<int>(ExitStatus::Failure));
}

llvm::Error chooseColour(llvm::StringRef when) {
  if (!llvm::is_contained(colourChoices, when))
    return unknownName("--color", when, colourChoices);
  const bool isAuto =
      when == "auto" && llvm::StringRef(std::getenv("NO_COLOR")).empty();
  for (llvm::raw_ostream *out : {&llvm::outs(), &llvm::errs()})
    out->enable_colors(when == "always" || (isAuto && out->has_colors()));
  return llvm::Error::success();
}

llvm::Error checkOperands(const CommandInfo &info, Operands given) {
  llvm::SmallVector<llvm::StringRef> wanted;
  llvm::SplitString(info.operands, wanted);
  const std::string usage = fmt::format("help: usage: fabc {} [OPTIONS] {}",
                                        info.name, info.operands);
  if (given.size() < wanted.size() && !wanted[given.size()].starts_with("["))
    return wrongCall("{} is missing\n{}", wanted[given.size()].rtrim('.'),
                     usage);
  if (given.size() > wanted.size() && !info.operands.contains("..."))
    return wrongCall("unexpected operand `{}`\n{}", given[wanted.size()],
                     usage);
  return llvm::Error::success();
}

llvm::Error unknownOption(const CommandInfo &info, llvm::StringRef word) {
  const llvm::StringRef written = word.split('=').first;
  // With one dash in front, a name that lacks the other is a near miss too.
  Speller speller(written.drop_front(written.starts_with("--") ? 2 : 0));
  for (const cl::Option *option : currentOptions())
    if (option->ArgStr.size() > 1)
      speller.consider(option->ArgStr);
  return wrongCall(
      "unknown option `{}`\nhelp: {}", written,
      speller.best().empty()
          ? fmt::format("`fabc {} --help` lists the options", info.name)
          : fmt::format("did you mean `--{}`?", speller.best()));
}

/// `words` starts with the command's name.
Outcome runCommand(const CommandInfo &info,
                   llvm::ArrayRef<const char *> words) {
  forgetOptions();
  const std::unique_ptr<Command> command = info.make();
  CommonOptions common;
  cl::list<std::string> operands(cl::Positional);
  cl::list<std::string> unknown(cl::Sink);

  // The parser's messages start with the first word.
  const std::string program = fmt::format("fabc {}", info.name);
  std::vector<const char *> arguments(words.begin(), words.end());
  arguments.front() = program.c_str();
  if (!cl::ParseCommandLineOptions(arguments.size(), arguments.data(), "",
                                   &llvm::errs(), /*VFS=*/nullptr,
                                   /*EnvVar=*/nullptr,
                                   /*LongOptionsUseDoubleDash=*/true))
    return ExitStatus::Failure;
  if (llvm::Error error = chooseDiagnosticFormat(common.diagnostics))
    return error;
  if (!unknown.empty())
    return unknownOption(info, unknown.front());
  if (common.help) {
    printCommandHelp(info, *command, llvm::outs());
    return ExitStatus::Fine;
  }
  if (llvm::Error error = chooseColour(common.colour))
    return error;
  if (llvm::Error error = checkRepeatedOptions(words.drop_front()))
    return error;
  const std::vector<std::string> given(operands.begin(), operands.end());
  CommandInfo called = info;
  called.operands = command->otherOperands().value_or(info.operands);
  if (llvm::Error error = checkOperands(called, given))
    return error;
  if (common.timing.printsTable() && common.diagnostics != "text")
    return wrongCall("--time-trace would mix with --diagnostics {}\nhelp: "
                     "write --time-trace=FILE",
                     common.diagnostics.getValue());
  common.timing.start();
  Outcome outcome = command->run(given);
  if (llvm::Error error = common.timing.finish())
    return llvm::joinErrors(outcome.takeError(), std::move(error));
  return outcome;
}

Outcome dispatch(llvm::ArrayRef<const char *> words) {
  if (words.empty()) {
    printToolHelp(llvm::errs());
    return ExitStatus::Failure;
  }
  const llvm::StringRef first = words.front();
  if (first == "help" && words.size() > 1)
    return dispatch({words[1], "--help"});
  if (first == "--help" || first == "-h" || first == "help") {
    printToolHelp(llvm::outs());
    return ExitStatus::Fine;
  }
  if (first == "--version") {
    print(llvm::outs(), "fabc {}\n", version());
    return ExitStatus::Fine;
  }
  if (first.starts_with("-"))
    return wrongCall("expected a command, not `{}`\nhelp: options follow the "
                     "command; `fabc --help` lists the commands",
                     first);
  std::vector<llvm::StringRef> names;
  for (const CommandInfo *info : allCommands()) {
    if (info->name == first)
      return runCommand(*info, words);
    names.push_back(info->name);
  }
  return unknownName("command", first, names);
}

ExitStatus fail(llvm::Error error) {
  llvm::handleAllErrors(std::move(error), reportFailure);
  return ExitStatus::Failure;
}

ExitStatus runTool(llvm::ArrayRef<const char *> words) {
  blockSignals();
  std::set_new_handler(exitOutOfMemory);
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { exitOutOfMemory(); });
  llvm::cantFail(chooseColour("auto"));
  Outcome outcome = dispatch(words);
  ExitStatus status = outcome ? *outcome : fail(outcome.takeError());
  if (llvm::Error error = finishStream(llvm::outs(), "standard output"))
    status = fail(std::move(error));
  finishMessages();
  // There is nowhere left to report a failure of standard error.
  llvm::consumeError(finishStream(llvm::errs(), "standard error"));
  return status;
}

} // namespace
} // namespace fabc::tool

int main(int argc, const char **argv) {
  return static_cast<int>(fabc::tool::runTool({argv + 1, argv + argc}));
}
