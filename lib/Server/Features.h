// What the server answers, in the protocol's own JSON.
#pragma once

#include "Workspace.h"

#include "fabc/Support/Utf8.h"

namespace fabc::server {

// DocumentDiagnostics.cpp

/// By canonical path. Every open document has an entry.
std::map<std::string, json::Array> collectDiagnostics(Workspace &workspace);
/// The quick fixes of the diagnostics on the lines of `range`.
json::Array quickFixes(Workspace &workspace, const Document &document,
                       const lsp::Range &range);

// Hover.cpp and Definition.cpp; null where there is nothing to say.
json::Value hover(const Cursor &cursor);
json::Value definition(const Workspace &workspace, const Cursor &cursor);

// Completer.cpp
json::Value complete(const Workspace &workspace, const Cursor &cursor);

// SignatureHelp.cpp; null outside the parentheses of a `make`.
json::Value signatureHelp(const Workspace &workspace, const Cursor &cursor);

// DocumentOutline.cpp: these need the document alone.
json::Array outline(const Document &document, bool isNested);
/// No edits if it has syntax errors.
json::Array formatting(const Document &document);

/// The library's own conversion points into the URI, and so dies with it.
inline json::Value jsonOf(const lsp::Location &location) {
  return json::Object{{"uri", location.uri.uri().str()},
                      {"range", location.range}};
}

} // namespace fabc::server
