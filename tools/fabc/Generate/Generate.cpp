// fabc generate KIND
#include "../CommonOptions.h"
#include "../Help.h"
#include "../Messages.h"
#include "../WarningOptions.h"
#include "Manual.h"

namespace fabc::tool {
namespace {

using OptionNames = std::vector<llvm::StringRef>;

struct GeneratedFile {
  llvm::StringLiteral name;
  void (*write)(Manual, llvm::raw_ostream &);
};
constexpr GeneratedFile kinds[] = {{"man", writeManPage},
                                   {"bash", writeBashCompletion},
                                   {"zsh", writeZshCompletion},
                                   {"fish", writeFishCompletion}};

OptionNames choicesOfOption(const Command &command, llvm::StringRef name) {
  if (name == "color")
    return {std::begin(colourChoices), std::end(colourChoices)};
  if (name == "diagnostics")
    return diagnosticFormats();
  if (name == "format")
    return command.formatChoices();
  OptionNames codes =
      name == "allow" || name == "deny" ? warningCodes() : OptionNames();
  if (name == "deny")
    codes.emplace_back("all");
  return codes;
}

CommandManual describe(const CommandInfo &info) {
  const std::unique_ptr<Command> command = info.make();
  CommonOptions common;
  CommandManual manual{&info, {}, command->operandChoices(), {}};
  for (const cl::Option *option : currentOptions())
    if (option->getOptionHiddenFlag() == cl::NotHidden)
      manual.options.push_back(
          {(option->ArgStr.size() == 1 ? "-" : "--") + option->ArgStr.str(),
           option->getValueExpectedFlag() == cl::ValueRequired
               ? option->ValueStr.str()
               : "",
           option->HelpStr.str(), choicesOfOption(*command, option->ArgStr)});
  llvm::raw_string_ostream more(manual.moreHelp);
  command->printMoreHelp(more);
  forgetOptions();
  return manual;
}

class Generate final : public Command {
  Outcome run(Operands operands) override {
    const GeneratedFile *kind =
        llvm::find_if(kinds, [&](const GeneratedFile &each) {
          return each.name == operands[0];
        });
    if (kind == std::end(kinds))
      return unknownName("kind", operands[0], operandChoices());
    forgetOptions();
    std::vector<CommandManual> manual;
    for (const CommandInfo *info : allCommands())
      manual.push_back(describe(*info));
    kind->write(manual, llvm::outs());
    return ExitStatus::Fine;
  }

  OptionNames operandChoices() const override {
    OptionNames names;
    for (const GeneratedFile &kind : kinds)
      names.push_back(kind.name);
    return names;
  }

  void printMoreHelp(llvm::raw_ostream &out) const override {
    out << "\nKIND is man, bash, zsh or fish.\n";
  }
};

} // namespace

extern const CommandInfo generateCommand = {
    "generate", "KIND", "print the man page, or a shell's completion",
    makeCommand<Generate>};

} // namespace fabc::tool
