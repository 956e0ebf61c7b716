// fabc diff OLD NEW
#include "DepfileOptions.h"
#include "SpecOptions.h"

#include "fabc/Driver/Artifacts.h"
#include "fabc/Driver/DiffOperands.h"

#include "llvm/Support/BuryPointer.h"

namespace fabc::tool {
namespace {

constexpr std::array<llvm::StringRef, 4> formatNames = {"text", "markdown",
                                                        "json", "csv"};
constexpr std::array writers = {writeDiffText, writeDiffMarkdown, writeDiffJson,
                                writeWorkOrder};

class DiffCommand final : public Command {
  using Sides = std::array<DiffOperand, 2>;

  Outcome run(Operands operands) override {
    const auto *chosen = llvm::find(formatNames, llvm::StringRef(format));
    if (chosen == formatNames.end())
      return unknownName("--format", format, formatNames);
    llvm::Expected<CompileOptions> options = spec.compileOptions({});
    if (!options)
      return options.takeError();
    llvm::Expected<Sides> loaded = loadOperands(
        disk(), {operands[0], operands[1]}, *options, filters.names());
    if (!loaded)
      return loaded.takeError();
    auto owned = std::make_unique<Sides>(std::move(*loaded));
    const auto &[before, after] = *owned;
    llvm::BuryPointer(std::move(owned));

    const Compilation &shown = compilationToReport(before, after);
    spec.report(shown.diags, shown.sources);
    if (shown.diags.hasErrors())
      return ExitStatus::InputErrors;
    for (const DiffOperand *side : {&before, &after})
      if (llvm::Error error =
              refuseToReplaceInput(side->compilation->sources, output))
        return error;

    for (const DiffOperand *side : {&before, &after})
      if (depfile.isWanted() && side->files.get() != &disk())
        return wrongCall("a depfile cannot tell when `{}` changes, since it is "
                         "in git",
                         side->name);

    const DiffReport report = compareOperands(before, after);
    if (llvm::Error error = depfile.writeWith(
            {&before.compilation->sources, &after.compilation->sources}, output,
            [&](llvm::raw_ostream &out) {
              writers[chosen - formatNames.begin()](report, out);
            }))
      return error;
    if (const std::string note = noteOnLaterPhases(before, after);
        !note.empty() && !filters.names().through)
      printNote(note);
    return (exitCode && report.differs()) ||
                   (failOnInstalled && report.changes.cablesTouched > 0)
               ? ExitStatus::Differences
               : ExitStatus::Fine;
  }

  std::vector<llvm::StringRef> formatChoices() const override {
    return {formatNames.begin(), formatNames.end()};
  }

  void printMoreHelp(llvm::raw_ostream &out) const override {
    out << "\nOLD and NEW are each a spec or a lock file, on disk or in git: "
           "main:hall.fab.\n";
  }

  SpecOptions spec;
  FilterOptions filters;
  DepfileOptions depfile;
  cl::opt<std::string> format{
      "format", cl::value_desc("NAME"), cl::init("text"),
      cl::desc("text, markdown, json, or csv for a work order")};
  cl::opt<std::string> output{
      "o", cl::value_desc("FILE"), cl::init("-"),
      cl::desc("write here instead of to standard output")};
  cl::opt<bool> exitCode{"exit-code",
                         cl::desc("exit with 3 if anything differs")};
  cl::opt<bool> failOnInstalled{
      "fail-on-installed",
      cl::desc("exit with 3 if installed cables are touched")};
};

} // namespace

extern const CommandInfo diffCommand = {
    "diff", "OLD NEW", "show what a change does to the hardware",
    makeCommand<DiffCommand>};

} // namespace fabc::tool
