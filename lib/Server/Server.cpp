// The protocol: messages in, answers out, on one thread.
#include "fabc/Server/Server.h"

#include "Features.h"

#include "fabc/Support/Version.h"

#include "llvm/Support/LSP/Transport.h"

#include <poll.h>

namespace fabc::server {
namespace {

/// Does background work whenever no message is waiting, so that a burst of
/// edits is checked once, and no timer delays a single one.
class IdlingInput final : public lsp::JSONTransportInput {
public:
  /// `work` does one piece, and says whether there may be more.
  IdlingInput(std::FILE *in, std::function<bool()> work)
      : file(in), descriptor(fileno(in)), idle(std::move(work)) {
    // What a buffer held, `poll` would not see.
    std::setvbuf(in, nullptr, _IONBF, 0);
  }

  bool hasError() const override { return file.hasError(); }
  bool isEndOfInput() const override { return file.isEndOfInput(); }
  llvm::LogicalResult readDelimitedMessage(std::string &message) override {
    return file.readDelimitedMessage(message);
  }
  llvm::LogicalResult readStandardMessage(std::string &message) override {
    pollfd waiting = {descriptor, POLLIN, 0};
    while (poll(&waiting, 1, 0) <= 0 && idle()) {
    }
    return file.readStandardMessage(message);
  }

private:
  lsp::JSONTransportInputOverFile file;
  int descriptor;
  std::function<bool()> idle;
};

/// The part of a request for code actions that matters here.
struct RangeParams {
  lsp::TextDocumentIdentifier textDocument;
  lsp::Range range;
};

bool fromJSON(const json::Value &value, RangeParams &params, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("textDocument", params.textDocument) &&
         object.map("range", params.range);
}

class Server {
public:
  Server(std::FILE *in, llvm::raw_ostream &out, const ServerOptions &options)
      : workspace(options),
        transport(std::make_unique<IdlingInput>(in, [this] { return idle(); }),
                  out),
        handler(transport) {}

  bool run();

private:
  using Reply = lsp::Callback<json::Value>;
  using PlaceParams = lsp::TextDocumentPositionParams;
  /// The parameters of any request that names only a document.
  using Whole = lsp::DocumentSymbolParams;

  bool idle();
  void publish();
  /// Null if it is not open, or is too large to read while the user waits.
  const Document *readable(const Whole &params) {
    const Document *document = workspace.find(params.textDocument.uri);
    return document && document->text->size() <= maxBytesOf(workspace.options())
               ? document
               : nullptr;
  }

  void onInitialize(const lsp::InitializeParams &params, Reply reply);
  void onShutdown(const lsp::NoParams &, Reply reply) {
    isShutDown = true;
    reply(nullptr);
  }
  void onOpen(const lsp::DidOpenTextDocumentParams &params) {
    workspace.open(params.textDocument);
    isStale = true;
  }
  void onChange(const lsp::DidChangeTextDocumentParams &params) {
    workspace.change(params);
    isStale = true;
  }
  void onClose(const lsp::DidCloseTextDocumentParams &params) {
    workspace.close(params.textDocument.uri);
    isStale = true;
  }
  void onDiskChange(const lsp::NoParams &) {
    workspace.forgetAll();
    isStale = true;
  }
  void onHover(const PlaceParams &params, Reply reply) {
    const std::optional<Cursor> cursor = workspace.browse(params);
    reply(cursor ? hover(*cursor) : nullptr);
  }
  void onDefinition(const PlaceParams &params, Reply reply) {
    const std::optional<Cursor> cursor = workspace.browse(params);
    reply(cursor ? definition(workspace, *cursor) : nullptr);
  }
  void onCompletion(const PlaceParams &params, Reply reply) {
    const std::optional<Cursor> cursor = workspace.browse(params);
    reply(cursor ? complete(workspace, *cursor) : nullptr);
  }
  void onSignature(const PlaceParams &params, Reply reply) {
    const std::optional<Cursor> cursor = workspace.browse(params);
    reply(cursor ? signatureHelp(workspace, *cursor) : nullptr);
  }
  void onCodeAction(const RangeParams &params, Reply reply) {
    const Document *document = workspace.find(params.textDocument.uri);
    reply(document ? quickFixes(workspace, *document, params.range)
                   : json::Array());
  }
  void onOutline(const Whole &params, Reply reply) {
    const Document *document = readable(params);
    reply(document ? outline(*document, nestsSymbols) : json::Array());
  }
  void onFormatting(const Whole &params, Reply reply) {
    const Document *document = readable(params);
    reply(document ? formatting(*document) : json::Array());
  }

  Workspace workspace;
  lsp::JSONTransport transport;
  lsp::MessageHandler handler;
  /// The files that the client has diagnostics for, by the URI that it knows.
  std::map<std::string, lsp::URIForFile> published;
  bool isStale = false, isShutDown = false, nestsSymbols = false;
};

bool Server::idle() {
  if (!isStale || isShutDown)
    return false;
  if (!workspace.checkOne())
    publish();
  return isStale;
}

void Server::publish() {
  isStale = false;
  const auto send = [&](const lsp::URIForFile &uri, json::Array diagnostics) {
    json::Object params{{"uri", uri}, {"diagnostics", std::move(diagnostics)}};
    if (const Document *document = workspace.find(uri))
      params["version"] = document->version;
    transport.notify("textDocument/publishDiagnostics", std::move(params));
  };
  std::map<std::string, json::Array> current = collectDiagnostics(workspace);
  for (const auto &[path, uri] : std::exchange(published, {}))
    if (!current.contains(path) || workspace.uriOf(path) != uri)
      send(uri, {});
  for (auto &[path, diagnostics] : current)
    if (const std::optional<lsp::URIForFile> uri = workspace.uriOf(path)) {
      published.emplace(path, *uri);
      send(*uri, std::move(diagnostics));
    }
}

void Server::onInitialize(const lsp::InitializeParams &params, Reply reply) {
  nestsSymbols = params.capabilities.hierarchicalDocumentSymbol;
  json::Object capabilities{
      {"textDocumentSync",
       json::Object{
           {"openClose", true},
           {"change", static_cast<int>(lsp::TextDocumentSyncKind::Incremental)},
           {"save", true}}},
      {"completionProvider",
       json::Object{{"triggerCharacters", json::Array{".", ","}}}},
      {"signatureHelpProvider",
       json::Object{{"triggerCharacters", json::Array{"(", ","}}}},
      {"codeActionProvider",
       json::Object{{"codeActionKinds", json::Array{"quickfix"}}}},
      {"hoverProvider", true},
      {"definitionProvider", true},
      {"documentSymbolProvider", true},
      {"documentFormattingProvider", true}};
  reply(json::Object{
      {"capabilities", std::move(capabilities)},
      {"serverInfo", json::Object{{"name", "fabc"}, {"version", version()}}}});
}

bool Server::run() {
  handler.method("initialize", this, &Server::onInitialize);
  handler.method("shutdown", this, &Server::onShutdown);
  handler.notification("textDocument/didOpen", this, &Server::onOpen);
  handler.notification("textDocument/didChange", this, &Server::onChange);
  handler.notification("textDocument/didClose", this, &Server::onClose);
  handler.notification("textDocument/didSave", this, &Server::onDiskChange);
  handler.notification("workspace/didChangeWatchedFiles", this,
                       &Server::onDiskChange);
  handler.method("textDocument/hover", this, &Server::onHover);
  handler.method("textDocument/definition", this, &Server::onDefinition);
  handler.method("textDocument/completion", this, &Server::onCompletion);
  handler.method("textDocument/signatureHelp", this, &Server::onSignature);
  handler.method("textDocument/codeAction", this, &Server::onCodeAction);
  handler.method("textDocument/documentSymbol", this, &Server::onOutline);
  handler.method("textDocument/formatting", this, &Server::onFormatting);
  // The only failure is the end of the input.
  llvm::consumeError(transport.run(handler));
  return isShutDown;
}

} // namespace
} // namespace fabc::server

bool fabc::runServer(std::FILE *in, llvm::raw_ostream &out,
                     const ServerOptions &options) {
  return server::Server(in, out, options).run();
}
