// fabc explain [CODE]
#include "Command.h"

#include "fabc/Emit/Explanation.h"

namespace fabc::tool {
namespace {

/// Suggests the codes that hold `name`, or else the nearest in spelling.
llvm::Error unknownCode(llvm::StringRef written, llvm::StringRef name) {
  Speller speller(name);
  std::vector<std::string> meant;
  for (const DiagCode *code : allDiagCodes()) {
    speller.consider(code->name);
    if (name.size() > 2 && code->name.contains(name))
      meant.push_back(fmt::format("`{}`", code->name));
  }
  if (meant.empty() && !speller.best().empty())
    meant.push_back(fmt::format("`{}`", speller.best()));
  return wrongCall("unknown code `{}`\nhelp: {}", written,
                   meant.empty()
                       ? "`fabc explain` lists the codes"
                       : fmt::format("did you mean {}?", listed(meant, "or")));
}

class ExplainCommand final : public Command {
  Outcome run(Operands operands) override {
    if (operands.empty()) {
      printDiagCodes(llvm::outs());
      return ExitStatus::Fine;
    }
    const std::string name = llvm::StringRef(operands[0]).trim("[] ").lower();
    const DiagCode *code = findDiagCode(name);
    if (!code)
      return unknownCode(operands[0], name);
    printExplanation(*code, llvm::outs());
    return ExitStatus::Fine;
  }

  std::vector<llvm::StringRef> operandChoices() const override {
    std::vector<llvm::StringRef> names;
    for (const DiagCode *code : allDiagCodes())
      names.push_back(code->name);
    return names;
  }

  void printMoreHelp(llvm::raw_ostream &out) const override {
    out << "\nCODE is what ends a message in brackets, such as "
           "`ports-exhausted`. With none,\nall codes are listed.\n";
  }
};

} // namespace

extern const CommandInfo explainCommand = {
    "explain", "[CODE]", "explain a diagnostic, with examples",
    makeCommand<ExplainCommand>};

} // namespace fabc::tool
