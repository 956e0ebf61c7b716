#include "fabc/Driver/Depfile.h"

#include "fabc/Support/Format.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fabc {
namespace {

namespace fs = llvm::sys::fs;
namespace paths = llvm::sys::path;

std::string normalized(llvm::StringRef path) {
  llvm::SmallString<256> result(path);
  if (fs::make_absolute(result))
    return path.str();
  paths::remove_dots(result, /*remove_dot_dot=*/true);
  return result.str().str();
}

/// Neither need exist.
bool isSamePlace(llvm::StringRef left, llvm::StringRef right) {
  return fs::exists(left) ? fs::equivalent(left, right)
                          : normalized(left) == normalized(right);
}

llvm::StringRef folderOf(llvm::StringRef path) {
  const llvm::StringRef folder = paths::parent_path(path);
  return folder.empty() ? "." : folder;
}

llvm::StringRef nearestFolderOf(llvm::StringRef path) {
  do
    path = folderOf(path);
  while (path != "." && !fs::is_directory(path));
  return path;
}

/// Make and Ninja share no way to write the `refused` characters.
llvm::Expected<std::string> escaped(llvm::StringRef path,
                                    llvm::StringRef refused) {
  std::string text;
  for (const char c : path) {
    if (static_cast<unsigned char>(c) < ' ' || refused.contains(c))
      return llvm::createStringError(fmt::format(
          "a depfile cannot name `{}`: Make would misread its {}\nhelp: "
          "rename it, or reach it through a symbolic link",
          path,
          llvm::isPrint(c) ? fmt::format("`{}`", c) : "control character"));
    if (c == ' ' || c == '#' || c == ':')
      text += '\\';
    if (c == '$')
      text += '$';
    text += c;
  }
  return text;
}

/// Each input also gets an empty rule, so that Make goes on if it is deleted.
llvm::Expected<std::string> ruleOf(llvm::StringRef target,
                                   llvm::ArrayRef<std::string> inputs) {
  std::string rule, emptyRules;
  if (llvm::Error error = escaped(target, "\\;=|%").moveInto(rule))
    return error;
  rule += ':';
  for (const std::string &input : inputs) {
    llvm::Expected<std::string> name = escaped(input, "\\;=|");
    if (!name)
      return name.takeError();
    rule += " \\\n  " + *name;
    emptyRules += "\n" + *name + ":\n";
  }
  return rule + "\n" + emptyRules;
}

/// In the order read. Pipes and standard input have no time to compare.
std::vector<std::string> filesRead(const DepfileRequest &request,
                                   const WatchedDisk &disk) {
  std::vector<std::string> files;
  for (const SourceManager *sources : request.sources)
    for (const FileId file : sources->fileIds())
      if (!sources->isBuiltIn(file))
        files.push_back(sources->nameOf(file).str());
  // These add the other names of a file that was imported twice.
  llvm::append_range(files, disk.askedPaths());
  llvm::erase_if(files, [](const std::string &file) {
    return !fs::is_regular_file(file);
  });
  return files;
}

} // namespace

llvm::ErrorOr<llvm::vfs::Status> WatchedDisk::status(const llvm::Twine &path) {
  const std::scoped_lock guard(mutex);
  asked.insert(path.str());
  return ProxyFileSystem::status(path);
}

llvm::Expected<Depfile> makeDepfile(const DepfileRequest &request,
                                    const WatchedDisk &disk) {
  const auto holds = [](llvm::ArrayRef<std::string> list,
                        llvm::StringRef path) {
    return llvm::any_of(
        list, [&](llvm::StringRef other) { return isSamePlace(path, other); });
  };
  const std::vector<std::string> read = filesRead(request, disk);
  if (holds(read, request.path) || holds(request.outputs, request.path))
    return llvm::createStringError(fmt::format(
        "cannot write the depfile {}: it is one of the {}", request.path,
        holds(read, request.path) ? "inputs" : "outputs"));

  std::vector<std::string> busyFolders;
  for (const std::string &path : llvm::concat<const std::string>(
           request.outputs, llvm::ArrayRef(request.path),
           llvm::ArrayRef(request.target)))
    if (path != "-")
      busyFolders.push_back(folderOf(path).str());

  Depfile depfile;
  std::vector<std::string> inputs;
  std::set<llvm::StringRef> seen;
  const auto add = [&](llvm::StringRef path) {
    // `lock` reads the file that it writes.
    if (!isSamePlace(path, request.target) && seen.insert(path).second)
      inputs.push_back(path.str());
  };
  for (const std::string &file : read)
    add(file);
  for (const std::string &path : disk.askedPaths()) {
    if (fs::is_regular_file(path) || holds(request.outputs, path))
      continue;
    if (holds(busyFolders, nearestFolderOf(path)))
      depfile.unwatched.push_back(path);
    else
      add(nearestFolderOf(path));
  }
  if (llvm::Error error = ruleOf(request.target, inputs).moveInto(depfile.text))
    return error;
  return depfile;
}

} // namespace fabc
