// fabc build SPEC -o DIR
#include "DepfileOptions.h"
#include "DocumentOptions.h"

#include "fabc/Analysis/Summary.h"
#include "fabc/Driver/Artifacts.h"
#include "fabc/Support/DiagPrinter.h"

namespace fabc::tool {
namespace {

class BuildCommand final : public Command {
  Outcome run(Operands operands) override {
    if (folder.empty() || folder == "-")
      return wrongCall("`build` needs a folder to write to\nhelp: add -o DIR");
    llvm::Expected<std::vector<const Backend *>> chosen = findChosen();
    if (!chosen)
      return chosen.takeError();
    BuildPlan plan;
    auto input = documents.prepare(
        operands[0], [&](const EmitInput &compiled, DiagEngine &diags) {
          plan = planBuild(compiled, *chosen, diags);
        });
    if (!input)
      return input.takeError();
    if (!*input)
      return ExitStatus::InputErrors;

    OutputFiles files(folder);
    if (llvm::Error error = depfile.stage(&(*input)->sources,
                                          pathsOfBuild(plan, folder), files))
      return error;
    if (llvm::Error error = stageBuild(plan, **input, folder, files))
      return error;
    if (llvm::Error error = files.commit())
      return error;
    for (const auto &[backend, reason] : plan.leftOut)
      if (!reason.empty())
        printNote(fmt::format("there is no {}: {}", backend->fileName, reason));
    print(llvm::outs(), "{}: {} for {}\n", printable(folder),
          counted(plan.written.size(), "document"),
          printable(summarize((*input)->fabric, (*input)->selection)));
    return ExitStatus::Fine;
  }

  llvm::Expected<std::vector<const Backend *>> findChosen() const {
    std::vector<llvm::StringRef> known;
    for (const Backend *backend : allBackends())
      if (backend->inBuild != InBuild::Never)
        known.push_back(backend->name);
    std::vector<const Backend *> chosen;
    for (const llvm::StringRef name : only) {
      if (!llvm::is_contained(known, name))
        return unknownName("document of `build`", name, known);
      chosen.push_back(findBackend(name));
    }
    return chosen;
  }

  void printMoreHelp(llvm::raw_ostream &out) const override {
    out << "\nfiles:\n";
    for (const Backend *backend : allBackends())
      if (backend->inBuild != InBuild::Never)
        printHelpEntry(out, backend->fileName, backend->summary);
  }

  DocumentOptions documents;
  DepfileOptions depfile;
  cl::opt<std::string> folder{"o", cl::value_desc("DIR"),
                              cl::desc("the folder to write to (required)")};
  cl::list<std::string> only{"only", cl::CommaSeparated,
                             cl::value_desc("FORMAT,..."),
                             cl::desc("write just these, named as for emit")};
};

} // namespace

extern const CommandInfo buildCommand = {
    "build", "SPEC", "write the usual documents into a folder",
    makeCommand<BuildCommand>};

} // namespace fabc::tool
