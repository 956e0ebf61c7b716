// fabc trace SPEC NAME [PORT]
#include "SpecOptions.h"

#include "fabc/Emit/TraceText.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc::tool {
namespace {

class TraceCommand final : public Command {
  Outcome run(Operands operands) override {
    llvm::Expected<CompileOptions> options = spec.compileOptions(operands[0]);
    if (!options)
      return options.takeError();
    ir::MediaLog log;
    options->mediaLog = &log;
    auto compiled = compile(*llvm::vfs::getRealFileSystem(), *options);
    if (!compiled)
      return compiled.takeError();
    Compilation &result = **compiled;
    spec.report(result.diags, result.sources);
    if (result.diags.hasErrors())
      return ExitStatus::InputErrors;

    llvm::Expected<std::vector<Traced>> traced =
        traceName(result.fabric, llvm::join(operands.drop_front(), ":"));
    if (!traced)
      return traced.takeError();
    printTrace(*traced, result.fabric, log, result.sources, llvm::outs());
    return ExitStatus::Fine;
  }

  void printMoreHelp(llvm::raw_ostream &out) const override {
    out << "\nNAME is a label, cable id, device or host name. A port follows "
           "its device, by\nthis tool's name or the vendor's: `L1:J05-A`, `L1 "
           "1/5/1`.\n";
  }

  SpecOptions spec;
};

} // namespace

extern const CommandInfo traceCommand = {
    "trace", "SPEC NAME [PORT]",
    "show the path of a link, and why it has its parts",
    makeCommand<TraceCommand>};

} // namespace fabc::tool
