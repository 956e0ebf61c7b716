// fabc lock SPEC
#include "DepfileOptions.h"
#include "SpecOptions.h"

#include "fabc/Driver/Artifacts.h"
#include "fabc/Driver/LockFiles.h"
#include "fabc/Lock/LockWriter.h"
#include "fabc/Lock/Relock.h"
#include "fabc/Support/DiagPrinter.h"

#include "llvm/Support/BuryPointer.h"

namespace fabc::tool {
namespace {

class LockCommand final : public Command {
  using What = LockRelease::What;

  std::optional<llvm::StringRef> otherOperands() const override {
    return merge ? std::optional<llvm::StringRef>("BASE OURS THEIRS")
                 : std::nullopt;
  }

  Outcome mergeFiles(Operands paths) const {
    for (const auto &[name, option] : cl::getRegisteredOptions())
      if (option->getNumOccurrences() > 0 &&
          !llvm::is_contained({"merge", "color", "diagnostics", "time-trace"},
                              name))
        return wrongCall("--merge takes no {}{}", name.size() == 1 ? "-" : "--",
                         name);
    SourceManager sources;
    DiagEngine diags;
    llvm::Expected<MergedLock> merged =
        mergeLockFiles(disk(), paths, sources, diags);
    if (!merged)
      return merged.takeError();
    spec.report(diags, sources);
    if (diags.hasErrors())
      return ExitStatus::InputErrors;
    if (llvm::Error error = writeFile(paths[1], [&](llvm::raw_ostream &out) {
          writeLock(*merged->lock, out);
        }))
      return error;
    for (const std::string &row : merged->dropped)
      printNote("dropped " + row);
    if (!merged->dropped.empty())
      printNote("run `fabc lock` to allocate what was dropped");
    return ExitStatus::Fine;
  }

  Outcome run(Operands operands) override {
    if (merge)
      return mergeFiles(operands);
    llvm::Expected<CompileOptions> options = spec.compileOptions(operands[0]);
    if (!options)
      return options.takeError();
    LockOptions &lock = options->lock;
    lock.mayBeMissing = true;
    for (const auto &[what, patterns] :
         {std::pair(What::Row, &release), std::pair(What::Parts, &recable),
          std::pair(What::Positions, &repatch),
          std::pair(What::Label, &relabel)})
      for (const std::string &pattern : *patterns)
        lock.releases.push_back({what, pattern});

    auto compiled = compile(disk(), *options);
    if (!compiled)
      return compiled.takeError();
    Compilation &result = **compiled;
    llvm::BuryPointer(std::move(*compiled));
    // Rows that were released are no longer there to be claimed.
    if (result.lock && release.empty() && !result.diags.hasErrors())
      refuseForeignLock(result.fabric, *result.lock, result.diags);
    spec.report(result.diags, result.sources);
    if (result.diags.hasErrors())
      return ExitStatus::InputErrors;
    const std::string path = lock.pathFor(operands[0]);
    if (!lock.mustBeCurrent)
      return write(result, path, !lock.releases.empty());
    // With `--locked`, the file has just been found to be current.
    OutputFiles files;
    if (llvm::Error error = depfile.stage(&result.sources, path, files))
      return error;
    if (llvm::Error error = files.commit())
      return error;
    return ExitStatus::Fine;
  }

  Outcome write(const Compilation &result, const std::string &path,
                bool isRelease) const {
    llvm::Expected<Relocked> relocked =
        relock(result.fabric, result.lock.get(), {valueOf(through), isRelease});
    if (!relocked)
      return relocked.takeError();
    if (llvm::Error error = refuseToReplaceInput(result.sources, path,
                                                 result.lock ? result.lock->file
                                                             : FileId::None))
      return error;
    if (llvm::Error error = depfile.writeWith(
            &result.sources, path,
            [&](llvm::raw_ostream &out) { writeLock(*relocked->lock, out); }))
      return error;
    for (const std::string &note : relocked->notes)
      printNote(note);
    if (path != "-")
      print(llvm::outs(), "{}: {}\n", printable(path), relocked->summary);
    return ExitStatus::Fine;
  }

  void printMoreHelp(llvm::raw_ostream &out) const override {
    out << "\nA GLOB is matched against the label and both devices of each "
           "locked link.\n"
           "\nAs a merge driver of git: fabc lock --merge BASE OURS THEIRS\n";
  }

  SpecOptions spec;
  DepfileOptions depfile;
  cl::opt<bool> merge{"merge",
                      cl::desc("merge three lock files into the second")};
  cl::opt<std::string> through{
      "through", cl::value_desc("PHASE"),
      cl::desc("lock only this phase and those before")};
  cl::list<std::string> release{
      "release", cl::value_desc("GLOB"),
      cl::desc("allocate these links afresh, ports and all")};
  cl::list<std::string> recable{
      "recable", cl::value_desc("GLOB"),
      cl::desc("choose the speed and parts of these links afresh")};
  cl::list<std::string> repatch{
      "repatch", cl::value_desc("GLOB"),
      cl::desc("choose their panel positions and parts afresh")};
  cl::list<std::string> relabel{
      "relabel", cl::value_desc("GLOB"),
      cl::desc("give these links the labels of the spec")};
};

} // namespace

extern const CommandInfo lockCommand = {
    "lock", "SPEC", "pin the ports, parts and labels of what is installed",
    makeCommand<LockCommand>};

} // namespace fabc::tool
