// The open documents, and which of them need checking again.
#pragma once

#include "Snapshot.h"

namespace fabc::server {

struct Document {
  lsp::URIForFile uri;
  std::string path; ///< canonical
  int64_t version = 0;
  std::shared_ptr<const std::string> text;
  /// Of this document as a spec; each is null while it is out of date.
  std::unique_ptr<Snapshot> checked, browsed;
};

/// A place in a document, within the spec that the document is part of.
struct Cursor {
  Snapshot &snapshot;
  FileId file;
  uint32_t offset;
};

class Workspace {
public:
  explicit Workspace(ServerOptions given);

  void open(const lsp::TextDocumentItem &item);
  void change(const lsp::DidChangeTextDocumentParams &params);
  void close(const lsp::URIForFile &uri);
  /// Something on disk may have changed.
  void forgetAll();

  /// Checks one document that is out of date; false if none is.
  bool checkOne();
  /// The documents that no other open one imports, checked. An imported file
  /// may lean on its importer, so it is judged only as part of that.
  std::vector<Document *> specs();
  Buffers buffers() const;

  /// Null if it is not open.
  Document *find(const lsp::URIForFile &uri);
  const Document *findByPath(const std::string &canonical) const;
  /// Nothing if the document is not open, or is too large.
  std::optional<Cursor> browse(const lsp::TextDocumentPositionParams &params);
  /// The cursor's spec, were its file to hold `text`.
  std::unique_ptr<Snapshot> browseEdited(const Cursor &cursor,
                                         std::string text) const;

  /// As the client spells it, if it is open.
  std::optional<lsp::URIForFile> uriOf(const std::string &canonical) const;
  std::optional<lsp::Location> locate(Snapshot &snapshot,
                                      SourceRange range) const;
  const ServerOptions &options() const { return settings; }

private:
  void forget(const std::string &path);

  ServerOptions settings;
  std::map<std::string, Document> documents;
};

} // namespace fabc::server
