// fabc check SPEC
#include "DepfileOptions.h"
#include "SpecOptions.h"

#include "fabc/Analysis/Summary.h"
#include "fabc/Support/DiagPrinter.h"

namespace fabc::tool {
namespace {

class CheckCommand final : public Command {
  Outcome run(Operands operands) override {
    llvm::Expected<Compilation *> compiled = spec.compileAndReport(operands[0]);
    if (!compiled)
      return compiled.takeError();
    if (!*compiled)
      return ExitStatus::InputErrors;
    const ir::Fabric &fabric = (*compiled)->fabric;
    llvm::Expected<Selection> selection = filters.selectionOf(fabric);
    if (!selection)
      return selection.takeError();
    OutputFiles files;
    if (llvm::Error error = depfile.stage(&(*compiled)->sources, {}, files))
      return error;
    if (llvm::Error error = files.commit())
      return error;
    const size_t warnings = (*compiled)->diags.count(Severity::Warning);
    print(llvm::outs(), "{}: {}{}\n", printable(operands[0]),
          printable(summarize(fabric, *selection)),
          warnings > 0 ? "; " + counted(warnings, "warning") : "");
    return ExitStatus::Fine;
  }

  SpecOptions spec;
  FilterOptions filters;
  DepfileOptions depfile;
};

} // namespace

extern const CommandInfo checkCommand = {
    "check", "SPEC", "report faults, and summarize the fabric",
    makeCommand<CheckCommand>};

} // namespace fabc::tool
