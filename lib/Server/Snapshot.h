// One compilation of a spec as it stands in the editor.
#pragma once

#include "Files.h"
#include "LineIndex.h"

#include "fabc/Driver/Compile.h"
#include "fabc/Server/Server.h"
#include "fabc/Syntax/AST.h"

namespace fabc::server {

/// The largest file that the server reads.
uint64_t maxBytesOf(const ServerOptions &options);

/// Ranges of the fabric and of diagnostics may lie in instances of files. Those
/// of `treeOf` and of a cursor never do.
class Snapshot {
public:
  enum class Purpose : uint8_t {
    Check,  ///< as `fabc check` compiles
    Browse, ///< past statements that do not parse, and keeping values
  };
  /// What a `let` or `param` came to, up to a few distinct values.
  using ValueTexts = std::vector<std::string>;
  static constexpr size_t maxValues = 4;

  Snapshot(llvm::StringRef spec, Buffers buffers, const ServerOptions &options,
           Purpose purpose);

  const SourceManager &sources() const { return compiled->sources; }
  const DiagEngine &diags() const { return compiled->diags; }
  /// After errors it holds what was made before them.
  ir::Fabric &fabric() { return compiled->fabric; }
  const BufferedFiles &files() const { return *fileSystem; }
  /// Why nothing was compiled; else empty.
  llvm::StringRef failure() const { return failed; }
  /// Whether every link has been made and has its ports.
  bool hasAllLinks() const;
  /// In a template, those that it has in that `make`, or else in any.
  ValueTexts valuesOf(SourceRange name, SourceRange make = {}) const;
  /// Whether a range of the fabric lies in `written`, a range of `treeOf`, or
  /// in a template that is made there.
  bool comesFrom(SourceRange written, SourceRange range) const;

  /// `None` unless the file was read.
  FileId fileAt(llvm::StringRef canonical) const;
  /// Canonical; for a built-in file, that of its copy.
  const std::string &pathOf(FileId file) const {
    return paths[sources().fileOf(file)];
  }
  /// Whether an editor can open `pathOf(file)`, having made it so if need be.
  bool reveal(FileId file) const;
  const LineIndex &linesOf(FileId file);
  lsp::Range rangeOf(SourceRange range) {
    return linesOf(range.file).rangeOf(range.begin, range.end);
  }
  /// Less the statements that do not parse.
  const ast::File &treeOf(FileId file);
  /// `None` if it was not found.
  FileId targetOf(const ast::ImportStmt &import) const;

private:
  llvm::IntrusiveRefCntPtr<BufferedFiles> fileSystem;
  std::vector<std::string> includeDirs;
  std::unique_ptr<Compilation> compiled;
  std::string failed;
  Store<FileId, std::string> paths;
  /// By the name and the `make`, as they are written.
  std::map<std::pair<SourceRange, SourceRange>, ValueTexts> values;
  std::map<FileId, LineIndex> lines;
  std::map<FileId, ast::File> trees;
};

/// The spec itself is read first.
inline constexpr FileId rootFile{0};

} // namespace fabc::server
