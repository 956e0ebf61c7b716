// fabc import FILE...
#include "CaptureFlags.h"
#include "DepfileOptions.h"
#include "Messages.h"
#include "WarningOptions.h"

#include "fabc/Driver/Artifacts.h"
#include "fabc/Driver/ImportSpec.h"

namespace fabc::tool {
namespace {

class ImportCommand final : public Command {
  Outcome run(Operands operands) override {
    SourceManager sources;
    DiagEngine diags;
    llvm::Expected<WarningPolicy> policy = warnings.policy();
    if (!policy)
      return policy.takeError();
    policy->applyTo(diags);
    llvm::Expected<Survey> survey = captures.read(operands, sources, diags);
    if (!survey)
      return survey.takeError();
    llvm::Expected<std::string> text =
        diags.hasErrors() ? std::string()
                          : importSpec(*survey, sources, !noParts, diags);
    reportDiagnostics(diags, sources);
    if (!text)
      return text.takeError();
    if (diags.hasErrors())
      return ExitStatus::InputErrors;
    if (llvm::Error error = refuseToReplaceInput(sources, output))
      return error;
    if (llvm::Error error = depfile.writeWith(
            &sources, output, [&](llvm::raw_ostream &out) { out << *text; }))
      return error;
    return ExitStatus::Fine;
  }

  CaptureFlags captures;
  WarningOptions warnings;
  DepfileOptions depfile;
  cl::opt<bool> noParts{"no-parts",
                        cl::desc("give no switch a part from the catalog")};
  cl::opt<std::string> output{
      "o", cl::value_desc("FILE"), cl::init("-"),
      cl::desc("write here instead of to standard output")};
};

} // namespace

extern const CommandInfo importCommand = {
    "import", "FILE...", "make a spec of a discovery dump or cut sheet",
    makeCommand<ImportCommand>};

} // namespace fabc::tool
