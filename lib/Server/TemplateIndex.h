// The templates of a spec as they are written, and their comments.
#pragma once

#include "Snapshot.h"

#include "llvm/ADT/StringMap.h"

namespace fabc::server {

/// Read from the syntax trees, so it holds while a `make` is faulty.
class TemplateIndex {
public:
  explicit TemplateIndex(Snapshot &indexed);

  /// The one that a `make` in `file` means by the name; or null.
  const ast::TemplateStmt *find(llvm::StringRef name, FileId file) const;
  /// Those that `find` gives, the user's first.
  std::vector<const ast::TemplateStmt *> visibleIn(FileId file) const;
  /// The roles that the spec's `make` statements give a role parameter. With no
  /// `make`, its default.
  std::vector<llvm::StringRef> rolesOf(const ast::TemplateStmt &pattern,
                                       const ast::Parameter &parameter) const;

private:
  struct MakeSite {
    const ast::MakeStmt *make;
    const ast::TemplateStmt *within; ///< null outside any template
  };

  void addFile(FileId file);
  void addBlock(ast::Block block, const ast::TemplateStmt *within);

  Snapshot &snapshot;
  llvm::DenseSet<FileId> visited;
  std::vector<const ast::TemplateStmt *> all;
  llvm::StringMap<const ast::TemplateStmt *> own, builtIn;
  /// By the template's name.
  llvm::StringMap<std::vector<MakeSite>> makes;
};

/// Each is null if there is none of that name.
const ast::Parameter *findParameter(llvm::ArrayRef<ast::Parameter> parameters,
                                    llvm::StringRef name);
const ast::Argument *findArgument(const ast::MakeStmt &make,
                                  llvm::StringRef name);

/// The comment lines straight above it, each without its `#`.
std::string commentAbove(const SourceManager &sources,
                         const ast::TemplateStmt &pattern);
/// The comment that follows it on its line, without the `#`.
llvm::StringRef commentBeside(const SourceManager &sources,
                              const ast::Parameter &parameter);

} // namespace fabc::server
