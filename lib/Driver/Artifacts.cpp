#include "fabc/Driver/Artifacts.h"

#include "fabc/Support/Parallel.h"
#include "fabc/Support/Stage.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fabc {
namespace {

std::string pathIn(llvm::StringRef folder, llvm::StringRef name) {
  llvm::SmallString<256> path(folder);
  llvm::sys::path::append(path, name);
  return path.str().str();
}

/// Keeps the first failure, and writes nothing after it.
class StagedFolder final : public Folder {
public:
  StagedFolder(llvm::StringRef folder, OutputFiles &output, llvm::Error &result)
      : path(folder), files(output), failure(result) {}

  void addFile(llvm::StringRef name, Writer write) override {
    written.insert(name);
    if (!failure)
      failure = files.stage(pathIn(path, name), write);
  }

  llvm::StringSet<> written;

private:
  llvm::StringRef path;
  OutputFiles &files;
  llvm::Error &failure;
};

/// Removes the files that a backend could have written, but not those `kept`.
void removeOwnFiles(const Backend &backend, llvm::StringRef folder,
                    llvm::StringSet<> kept, OutputFiles &files) {
  if (!backend.ownFiles.empty())
    files.stageSweep(folder, backend.ownFiles, std::move(kept));
}

bool isTooLargeForBuild(const Backend &backend, const EmitInput &input) {
  const auto isSelected = [&](const ir::Link &link) {
    return input.selection.has(input.fabric, link);
  };
  return backend.mostLinksInBuild > 0 &&
         static_cast<size_t>(llvm::count_if(input.fabric.links, isSelected)) >
             backend.mostLinksInBuild;
}

/// The first error of a backend's check; empty if there is none.
std::string obstacleOf(const Backend &backend, const EmitInput &input) {
  DiagEngine trial;
  if (backend.check)
    backend.check(input, trial);
  for (const Diagnostic &diagnostic : trial.diagnostics())
    if (diagnostic.severity == Severity::Error)
      return diagnostic.message;
  return {};
}

/// As in `BuildPlan::LeftOut`; nothing if `build` writes it.
std::optional<std::string> reasonToLeaveOut(const Backend &backend,
                                            const EmitInput &input) {
  if (backend.isRelevant && !backend.isRelevant(input))
    return "";
  if (isTooLargeForBuild(backend, input))
    return fmt::format("past {} links, only `fabc emit {}` writes it",
                       grouped(backend.mostLinksInBuild), backend.name);
  if (backend.inBuild == InBuild::IfPossible)
    if (std::string reason = obstacleOf(backend, input); !reason.empty())
      return reason;
  return std::nullopt;
}

/// The files, and the failure that is told, are those of staging them in turn.
llvm::Error stageSideBySide(llvm::ArrayRef<const Backend *> backends,
                            const EmitInput &input, llvm::StringRef folder,
                            OutputFiles &files) {
  struct Document {
    const Backend *backend;
    std::string path;
    OutputFiles files;
    std::optional<llvm::Error> outcome;
  };
  std::deque<Document> documents;
  for (const Backend *backend : backends)
    documents.push_back(
        {backend, pathIn(folder, backend->fileName), files.fork()});
  const auto stage = [&](Document &document) {
    document.outcome.emplace(
        stageArtifact(*document.backend, input, document.path, document.files));
  };
  // The slowest are last in the list, and start first.
  forEachJob(documents.size(), [&](size_t job) {
    if (Document &document = documents[documents.size() - 1 - job];
        !isWrittenAtOnce(document.path))
      stage(document);
  });
  llvm::Error first = llvm::Error::success();
  for (Document &document : documents) {
    const bool hasFailed = static_cast<bool>(first);
    if (!document.outcome && !hasFailed)
      stage(document);
    if (!document.outcome)
      continue;
    if (hasFailed)
      llvm::consumeError(std::move(*document.outcome));
    else
      first = std::move(*document.outcome);
    files.absorb(std::move(document.files));
  }
  return first;
}

} // namespace

llvm::Error refuseToReplaceInput(const SourceManager &sources,
                                 llvm::StringRef output, FileId updated) {
  if (!llvm::sys::fs::is_regular_file(output))
    return llvm::Error::success();
  for (const FileId file : sources.fileIds())
    if (!sources.isBuiltIn(file) && file != updated &&
        llvm::sys::fs::equivalent(sources.nameOf(file), output))
      return llvm::createStringError(
          fmt::format("cannot write {}: it is one of the inputs", output));
  return llvm::Error::success();
}

llvm::Error refuseMisleadingName(const Backend &backend,
                                 llvm::StringRef output) {
  const std::string ending = llvm::sys::path::extension(output).lower();
  std::vector<std::string> writers;
  for (const Backend *other : allBackends())
    if (other->isBinary &&
        llvm::sys::path::extension(other->fileName) == ending) {
      if (other == &backend)
        return llvm::Error::success();
      writers.push_back(fmt::format("`emit {}`", other->name));
    }
  if (writers.empty())
    return llvm::Error::success();
  return llvm::createStringError(fmt::format(
      "`emit {}` does not write {} files\nhelp: only {} does; give this file "
      "another ending",
      backend.name, ending, listed(writers, "or")));
}

llvm::Error stageArtifact(const Backend &backend, const EmitInput &input,
                          llvm::StringRef path, OutputFiles &files) {
  // Progress must not mix with a document on the terminal.
  const std::string work = fmt::format("writing {}", backend.name);
  std::optional<Stage> stage;
  if (path != "-" || !llvm::outs().is_displayed())
    stage.emplace(work);
  if (!backend.writeFolder)
    return files.stage(path, [&](llvm::raw_ostream &out) {
      writeDocument(backend, input, out);
    });
  llvm::Error failure = llvm::Error::success();
  StagedFolder folder(path, files, failure);
  backend.writeFolder(input, folder);
  // To print some racks again leaves the files of the others.
  if (input.options.rack.empty())
    removeOwnFiles(backend, path, std::move(folder.written), files);
  return failure;
}

BuildPlan planBuild(const EmitInput &input,
                    llvm::ArrayRef<const Backend *> only, DiagEngine &diags) {
  BuildPlan plan;
  for (const Backend *backend : allBackends()) {
    if (backend->inBuild == InBuild::Never)
      continue;
    if (!llvm::is_contained(only, backend))
      if (std::optional<std::string> reason =
              only.empty() ? reasonToLeaveOut(*backend, input) : "") {
        plan.leftOut.push_back({backend, std::move(*reason)});
        continue;
      }
    if (backend->check)
      backend->check(input, diags);
    plan.written.push_back(backend);
  }
  return plan;
}

std::vector<std::string> pathsOfBuild(const BuildPlan &plan,
                                      llvm::StringRef folder) {
  const std::string prefix = folder.rtrim('/').str() + "/";
  std::vector<std::string> paths = {prefix +
                                    plan.written.front()->fileName.str()};
  for (const Backend *backend : allBackends())
    if (backend->inBuild != InBuild::Never)
      paths.push_back(prefix + backend->fileName.str());
  return paths;
}

llvm::Error stageBuild(const BuildPlan &plan, const EmitInput &input,
                       llvm::StringRef folder, OutputFiles &files) {
  for (const Backend *backend : allBackends())
    if (backend->inBuild != InBuild::Never)
      if (llvm::Error error = refuseToReplaceInput(
              input.sources, pathIn(folder, backend->fileName)))
        return error;
  if (llvm::Error error = stageSideBySide(plan.written, input, folder, files))
    return error;
  for (const BuildPlan::LeftOut &left : plan.leftOut) {
    const std::string path = pathIn(folder, left.backend->fileName);
    files.stageRemoval(path);
    removeOwnFiles(*left.backend, path, {}, files);
  }
  return llvm::Error::success();
}

} // namespace fabc
