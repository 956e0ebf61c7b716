#include "Snapshot.h"

#include "fabc/Syntax/Parser.h"

#include "llvm/Support/Path.h"

namespace fabc::server {
namespace {

constexpr uint64_t stepsPerLink = 25, bytesPerLink = 10;

/// "nvidia/cables.fab" of "<catalog>/nvidia/cables.fab".
llvm::StringRef embeddedName(llvm::StringRef shown) {
  return shown.split('/').second;
}

/// A lower limit on links is no reason to refuse a long catalog.
uint64_t scaleOf(const ServerOptions &options) {
  return std::max(options.maxLinks, ServerOptions::defaultLinks);
}

void addValue(Snapshot::ValueTexts &known, std::string value) {
  if (known.size() <= Snapshot::maxValues && !llvm::is_contained(known, value))
    known.push_back(std::move(value));
}

} // namespace

uint64_t maxBytesOf(const ServerOptions &options) {
  return scaleOf(options) * bytesPerLink;
}

Snapshot::Snapshot(llvm::StringRef spec, Buffers buffers,
                   const ServerOptions &server, Purpose purpose)
    : fileSystem(llvm::makeIntrusiveRefCnt<BufferedFiles>(std::move(buffers),
                                                          maxBytesOf(server))),
      includeDirs(server.includeDirs) {
  CompileOptions options;
  options.spec = spec.str();
  options.elaboration.includeDirs = includeDirs;
  options.elaboration.limits = {
      server.maxLinks, std::min(2 * scaleOf(server), Limits::mostRecords),
      stepsPerLink * scaleOf(server)};
  std::map<SourceRange, ValueTexts> told;
  if (purpose == Purpose::Browse) {
    options.elaboration.skipsBadSyntax = true;
    options.elaboration.onValue = [&](SourceRange name, std::string value) {
      addValue(told[name], std::move(value));
    };
  }
  if (llvm::Error error = compile(*fileSystem, options).moveInto(compiled)) {
    failed = llvm::toString(std::move(error));
    compiled = std::make_unique<Compilation>();
    return;
  }
  for (const auto &[name, texts] : told)
    for (const SourceRange make : {SourceRange(), sources().makeOf(name)})
      for (const std::string &text : texts)
        addValue(values[{sources().asWritten(name), sources().asWritten(make)}],
                 text);
  for (const FileId file : sources().fileIds()) {
    const llvm::StringRef name = sources().nameOf(file);
    paths.add(sources().isBuiltIn(file)
                  ? catalogFolder() + embeddedName(name).str()
                  : canonicalPath(name));
  }
}

bool Snapshot::hasAllLinks() const {
  const ir::Fabric &built = compiled->fabric;
  return !diags().hasErrors() ||
         (!built.links.empty() &&
          llvm::all_of(built.links, [&](const ir::Link &link) {
            return built.isOmitted(link) ||
                   (isSet(link.a().port) && isSet(link.b().port));
          }));
}

Snapshot::ValueTexts Snapshot::valuesOf(SourceRange name,
                                        SourceRange make) const {
  const auto entry = values.find({name, make});
  return entry == values.end() ? ValueTexts() : entry->second;
}

bool Snapshot::comesFrom(SourceRange written, SourceRange range) const {
  for (; range.isValid(); range = sources().makeOf(range))
    if (encloses(written, sources().asWritten(range)))
      return true;
  return false;
}

FileId Snapshot::fileAt(llvm::StringRef canonical) const {
  for (const FileId file : paths.ids())
    if (paths[file] == canonical)
      return file;
  return FileId::None;
}

bool Snapshot::reveal(FileId file) const {
  return !sources().isBuiltIn(file) ||
         copyCatalogFile(embeddedName(sources().nameOf(file)));
}

const LineIndex &Snapshot::linesOf(FileId file) {
  file = sources().fileOf(file);
  const std::string *buffer = fileSystem->bufferOf(paths[file]);
  const bool hasMark =
      buffer && llvm::StringRef(*buffer).starts_with(byteOrderMark);
  return lines.try_emplace(file, sources().textOf(file), hasMark).first->second;
}

const ast::File &Snapshot::treeOf(FileId file) {
  if (const auto known = trees.find(file); known != trees.end())
    return known->second;
  DiagEngine ignored;
  return trees.emplace(file, parse(file, sources(), ignored)).first->second;
}

FileId Snapshot::targetOf(const ast::ImportStmt &import) const {
  namespace path = llvm::sys::path;
  const llvm::StringRef name = import.target->plainText();
  if (!import.target->isQuoted)
    return fileAt(fmt::format("{}{}.fab", catalogFolder(), name));
  const FileId importer = import.range.file;
  if (sources().isBuiltIn(importer))
    return fileAt(
        fmt::format("{}/{}", path::parent_path(paths[importer]), name));

  std::vector<llvm::StringRef> folders = {
      path::parent_path(sources().nameOf(importer))};
  llvm::append_range(folders, includeDirs);
  for (const llvm::StringRef folder : folders) {
    llvm::SmallString<128> joined(path::is_absolute(name) ? "" : folder);
    path::append(joined, name);
    if (const FileId file = fileAt(canonicalPath(joined)); isSet(file))
      return file;
  }
  return FileId::None;
}

} // namespace fabc::server
