#include "Workspace.h"

namespace fabc::server {
namespace {

bool reads(const Document &spec, const Document &other) {
  return isSet(spec.checked->fileAt(other.path));
}

bool isCatalogCopy(const Document &document) {
  return !catalogFolder().empty() && document.path.starts_with(catalogFolder());
}

} // namespace

Workspace::Workspace(ServerOptions given) : settings(std::move(given)) {
  for (std::string &folder : settings.includeDirs) {
    llvm::SmallString<128> absolute(folder);
    if (!llvm::vfs::getRealFileSystem()->makeAbsolute(absolute))
      folder = absolute.str();
  }
}

void Workspace::open(const lsp::TextDocumentItem &item) {
  const std::string path = canonicalPath(item.uri.file());
  documents[path] = {item.uri,     path,
                     item.version, std::make_shared<std::string>(item.text),
                     nullptr,      nullptr};
  forget(path);
}

void Workspace::change(const lsp::DidChangeTextDocumentParams &params) {
  Document *document = find(params.textDocument.uri);
  if (!document)
    return;
  std::string text = *document->text;
  for (const lsp::TextDocumentContentChangeEvent &edit :
       params.contentChanges) {
    if (!edit.range) {
      text = edit.text;
      continue;
    }
    // The library's own `applyTo` takes columns for bytes.
    const LineIndex lines(text);
    const size_t begin = lines.offsetOf(edit.range->start);
    const size_t end = std::max(begin, lines.offsetOf(edit.range->end));
    text.replace(begin, end - begin, edit.text);
  }
  document->text = std::make_shared<std::string>(std::move(text));
  document->version = params.textDocument.version;
  forget(document->path);
}

void Workspace::close(const lsp::URIForFile &uri) {
  if (const Document *document = find(uri)) {
    const std::string path = document->path;
    documents.erase(path);
    forget(path);
  }
}

void Workspace::forget(const std::string &path) {
  for (auto &[name, document] : documents)
    if (!document.checked || document.checked->files().wasSought(path)) {
      document.checked.reset();
      document.browsed.reset();
    }
}

void Workspace::forgetAll() {
  for (auto &[name, document] : documents) {
    document.checked.reset();
    document.browsed.reset();
  }
}

Buffers Workspace::buffers() const {
  Buffers all;
  for (const auto &[path, document] : documents)
    all.emplace(path, document.text);
  return all;
}

bool Workspace::checkOne() {
  for (auto &[path, document] : documents)
    if (!document.checked) {
      document.checked = std::make_unique<Snapshot>(
          document.uri.file(), buffers(), settings, Snapshot::Purpose::Check);
      return true;
    }
  return false;
}

std::vector<Document *> Workspace::specs() {
  while (checkOne()) {
  }
  std::vector<Document *> roots;
  for (Document &document : llvm::make_second_range(documents))
    if (!isCatalogCopy(document) &&
        llvm::none_of(documents, [&](const auto &other) {
          return reads(other.second, document) &&
                 !reads(document, other.second);
        }))
      roots.push_back(&document);
  return roots;
}

Document *Workspace::find(const lsp::URIForFile &uri) {
  // The file behind a name may have changed since it was opened.
  for (Document &document : llvm::make_second_range(documents))
    if (document.uri == uri)
      return &document;
  return nullptr;
}

const Document *Workspace::findByPath(const std::string &canonical) const {
  const auto entry = documents.find(canonical);
  return entry == documents.end() ? nullptr : &entry->second;
}

std::optional<Cursor>
Workspace::browse(const lsp::TextDocumentPositionParams &params) {
  Document *document = find(params.textDocument.uri);
  if (!document)
    return std::nullopt;
  Document *spec = document;
  for (Document *root : specs())
    if (spec == document && reads(*root, *document))
      spec = root;
  if (!spec->browsed)
    spec->browsed = std::make_unique<Snapshot>(
        spec->uri.file(), buffers(), settings, Snapshot::Purpose::Browse);
  const FileId file = spec->browsed->fileAt(document->path);
  if (!isSet(file))
    return std::nullopt;
  const size_t offset = spec->browsed->linesOf(file).offsetOf(params.position);
  return Cursor{*spec->browsed, file, static_cast<uint32_t>(offset)};
}

std::unique_ptr<Snapshot> Workspace::browseEdited(const Cursor &cursor,
                                                  std::string text) const {
  Buffers edited = buffers();
  edited[cursor.snapshot.pathOf(cursor.file)] =
      std::make_shared<std::string>(std::move(text));
  return std::make_unique<Snapshot>(cursor.snapshot.sources().nameOf(rootFile),
                                    std::move(edited), settings,
                                    Snapshot::Purpose::Browse);
}

std::optional<lsp::URIForFile>
Workspace::uriOf(const std::string &canonical) const {
  if (const Document *document = findByPath(canonical))
    return document->uri;
  return llvm::expectedToOptional(lsp::URIForFile::fromFile(canonical));
}

std::optional<lsp::Location> Workspace::locate(Snapshot &snapshot,
                                               SourceRange range) const {
  if (!range.isValid() || !snapshot.reveal(range.file))
    return std::nullopt;
  const std::optional<lsp::URIForFile> uri = uriOf(snapshot.pathOf(range.file));
  if (!uri)
    return std::nullopt;
  return lsp::Location(*uri, snapshot.rangeOf(range));
}

} // namespace fabc::server
