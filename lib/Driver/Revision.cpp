#include "Revision.h"

#include "fabc/Driver/Output.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

namespace fabc {
namespace {

namespace fs = llvm::sys::fs;
namespace vfs = llvm::vfs;
using llvm::StringRef;
using Buffer = std::unique_ptr<llvm::MemoryBuffer>;

/// Runs git with no shell. The error is the first line of its complaint.
llvm::Expected<Buffer> runGit(std::vector<StringRef> arguments,
                              StringRef input) {
  const llvm::ErrorOr<std::string> git = llvm::sys::findProgramByName("git");
  if (!git)
    return llvm::createStringError("git is not installed");
  std::array<llvm::SmallString<128>, 3> streams;
  std::array<llvm::FileRemover, 3> removers;
  for (const auto &[path, remover] : llvm::zip(streams, removers)) {
    if (const std::error_code error = fs::createTemporaryFile("fabc", "", path))
      return llvm::createStringError("cannot make a temporary file: " +
                                     error.message());
    remover.setFile(path);
  }
  if (llvm::Error error =
          writeFile(streams[0], [&](llvm::raw_ostream &out) { out << input; }))
    return error;
  arguments.insert(arguments.begin(), "git");
  const int status = llvm::sys::ExecuteAndWait(
      *git, arguments, std::nullopt,
      {streams[0].str(), streams[1].str(), streams[2].str()});
  auto output = llvm::MemoryBuffer::getFile(streams[status == 0 ? 1 : 2]);
  if (!output)
    return llvm::errorCodeToError(output.getError());
  if (status == 0)
    return std::move(*output);
  StringRef complaint = (*output)->getBuffer().split('\n').first;
  complaint.consume_front("fatal: ");
  return llvm::createStringError("git: " + complaint);
}

/// What git says of an object's name: its id, type and size, and its contents.
/// The name goes to standard input, where nothing can pass for an option.
llvm::Expected<Buffer> lookUp(StringRef name, bool wantsContents) {
  if (name.find_first_of("\r\n") != StringRef::npos)
    return llvm::createStringError("its name has a line break");
  return runGit({"cat-file", wantsContents ? "--batch" : "--batch-check",
                 "--follow-symlinks"},
                name.str() + '\n');
}

class RevisionFiles final : public vfs::ProxyFileSystem {
public:
  RevisionFiles(StringRef revision, StringRef treeId, StringRef workingFolder)
      : ProxyFileSystem(vfs::getRealFileSystem()), prefix(revision.str() + ':'),
        tree(treeId), folder(workingFolder) {}

  /// From the top of the repository; nothing if it is not in the revision.
  std::optional<std::string> pathInTree(StringRef name) const {
    if (!name.consume_front(prefix))
      return std::nullopt;
    llvm::SmallString<128> path(folder);
    llvm::sys::path::append(path, name);
    llvm::sys::path::remove_dots(path, /*remove_dot_dot=*/true);
    return path.str().str();
  }
  static bool isOutside(StringRef path) {
    return path == ".." || path.starts_with("../");
  }

  llvm::ErrorOr<vfs::Status> status(const llvm::Twine &name) override {
    const std::string path = fetch(name.str());
    if (failure)
      return failure;
    return isFetched(name.str()) ? blobs.status(path)
                                 : ProxyFileSystem::status(path);
  }
  llvm::ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const llvm::Twine &name) override {
    const std::string path = fetch(name.str());
    if (failure)
      return failure;
    return isFetched(name.str()) ? blobs.openFileForRead(path)
                                 : ProxyFileSystem::openFileForRead(path);
  }
  std::error_code getRealPath(const llvm::Twine &name,
                              llvm::SmallVectorImpl<char> &real) override {
    if (!isFetched(name.str()))
      return ProxyFileSystem::getRealPath(fetch(name.str()), real);
    (prefix + llvm::Twine(*pathInTree(name.str()))).toVector(real);
    return {};
  }

private:
  bool isFetched(StringRef name) const {
    const std::optional<std::string> path = pathInTree(name);
    return path && !isOutside(*path);
  }

  /// Returns where the file is to be looked for: in `blobs`, or on disk.
  std::string fetch(StringRef name) {
    if (!isFetched(name)) {
      name.consume_front(prefix);
      return name.str();
    }
    const std::string path = *pathInTree(name);
    if (!asked.insert(path).second)
      return '/' + path;
    llvm::Expected<Buffer> answer = lookUp(tree + ':' + path, true);
    if (!answer) {
      // A file that git fails to give must not pass for one that is absent.
      llvm::consumeError(answer.takeError());
      failure = std::make_error_code(std::errc::io_error);
      return {};
    }
    const auto [header, contents] = (*answer)->getBuffer().split('\n');
    if (header.split(' ').second.starts_with("blob ") && !contents.empty())
      blobs.addFile('/' + path, 0,
                    llvm::MemoryBuffer::getMemBufferCopy(contents.drop_back()));
    else if (!header.ends_with(" missing") && !header.contains(" tree "))
      failure = std::make_error_code(std::errc::no_link);
    return '/' + path;
  }

  std::string prefix, tree;
  std::string folder; ///< the working folder, from the top
  llvm::StringSet<> asked;
  vfs::InMemoryFileSystem blobs;
  std::error_code failure;
};

} // namespace

llvm::Expected<llvm::IntrusiveRefCntPtr<vfs::FileSystem>>
openRevision(CompileOptions &options) {
  const std::string operand = options.spec;
  const auto [revision, path] = StringRef(operand).rsplit(':');
  const auto refuse = [&](const std::string &reason) {
    return llvm::createStringError(fmt::format(
        "cannot read `{}`: there is no such file, and {}", operand, reason));
  };
  if (revision.empty() || revision.starts_with("-") || path.starts_with("/"))
    return refuse("it is not of the form REVISION:PATH");
  llvm::Expected<Buffer> found = lookUp(revision.str() + "^{tree}", false);
  if (!found)
    return refuse(llvm::toString(found.takeError()));
  const auto [tree, type] = (*found)->getBuffer().split(' ');
  if (!type.starts_with("tree "))
    return refuse(fmt::format("git knows no revision `{}`", revision));
  llvm::Expected<Buffer> prefix = runGit({"rev-parse", "--show-prefix"}, "");
  if (!prefix)
    return refuse(llvm::toString(prefix.takeError()));
  const StringRef folder = (*prefix)->getBuffer().rtrim('\n');
  auto files = llvm::makeIntrusiveRefCnt<RevisionFiles>(revision, tree, folder);

  // As in git, a path starts at the top unless it starts with a dot. One that
  // is not there is taken from the working folder.
  const auto inRevision = [&](const llvm::Twine &relative) {
    return (StringRef(operand).rsplit(':').first + ":./" + relative).str();
  };
  std::string up;
  for (size_t depth = folder.count('/'); depth > 0; --depth)
    up += "../";
  StringRef rest = path;
  const bool isFromHere = rest.consume_front("./") || rest.starts_with("../");
  options.spec = inRevision(up + rest);
  if (isFromHere || !files->status(options.spec))
    options.spec = inRevision(rest);
  for (std::string &include : options.elaboration.includeDirs)
    if (llvm::sys::path::is_relative(include))
      include = inRevision(include);
  if (options.lock.path && llvm::sys::path::is_relative(*options.lock.path)) {
    options.lock.path = inRevision(*options.lock.path);
    options.lock.mayBeMissing = true;
  }
  return files;
}

} // namespace fabc
