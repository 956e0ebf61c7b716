// fabc lock SPEC
#include "DepfileOptions.h"
#include "SpecOptions.h"

#include "fabc/Driver/Output.h"
#include "fabc/Lock/Installed.h"
#include "fabc/Lock/LockWriter.h"
#include "fabc/Support/DiagPrinter.h"

#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FileSystem.h"

namespace fabc::tool {
namespace {

class LockCommand final : public Command {
  using What = LockOptions::Release::What;

  Outcome run(Operands operands) override {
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
    const Compilation &result = **compiled;
    llvm::BuryPointer(std::move(*compiled));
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
    const ir::Fabric &fabric = result.fabric;
    // To mend a few rows is not to say that later phases are installed.
    std::optional<std::string> lastPhase = valueOf(through);
    const llvm::StringRef lockedThrough =
        result.lock ? result.lock->names[result.lock->through] : "";
    if (!lastPhase && isRelease && !lockedThrough.empty())
      lastPhase = lockedThrough.str();
    llvm::Expected<Selection> selection =
        select(fabric, {lastPhase, std::nullopt, std::nullopt});
    if (!selection)
      return selection.takeError();
    for (const FileId file : result.sources.fileIds())
      if (!result.sources.isBuiltIn(file) &&
          !(result.lock && result.lock->file == file) &&
          llvm::sys::fs::equivalent(result.sources.nameOf(file), path))
        return wrongCall("cannot write {}: it is one of the inputs", path);

    const auto lock = lockOf(fabric, *selection, result.lock.get());
    if (llvm::Error error = depfile.writeWith(
            &result.sources, path,
            [&](llvm::raw_ostream &out) { writeLock(*lock, out); }))
      return error;

    size_t known = 0, later = 0;
    for (const ir::LinkId id : fabric.pinned.rows.ids())
      if (fabric.pinned.rows[id].isValid()) {
        ++known;
        later += selection->has(fabric.links[id].phase) ? 0 : 1;
      }
    if (later > 0)
      printNote(fmt::format("{} of later phases {} locked already, and kept; "
                            "`--release` drops rows",
                            counted(later, "link"),
                            later == 1 ? "was" : "were"));
    if (!lastPhase && !lockedThrough.empty())
      printNote(
          fmt::format("the lock stopped at phase `{}`, and now has every phase",
                      lockedThrough));
    if (path != "-")
      print(llvm::outs(), "{}: {} locked{}\n", printable(path),
            counted(lock->links.size(), "link"),
            !result.lock
                ? ""
                : fmt::format(" ({} new, {} dropped)",
                              grouped(lock->links.size() - known),
                              grouped(result.lock->links.size() - known)));
    return ExitStatus::Fine;
  }

  void printMoreHelp(llvm::raw_ostream &out) const override {
    out << "\nA GLOB is matched against the label and both devices of each "
           "locked link.\n";
  }

  SpecOptions spec;
  DepfileOptions depfile;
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
