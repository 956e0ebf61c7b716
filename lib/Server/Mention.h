// What the text at a cursor refers to.
#pragma once

#include "TemplateIndex.h"
#include "Workspace.h"

namespace fabc::server {

/// A value, an index, or a template's parameter that is no role.
struct Variable {
  llvm::StringRef name;
  SourceRange range; ///< its name, or an index's range
  /// Both are null for an index.
  const ast::LetStmt *let = nullptr;
  const ast::Parameter *parameter = nullptr;
};

struct CursorMention {
  enum class Kind : uint8_t {
    None,
    Variable,
    Role,
    Part,
    Import,
    Code, ///< of a waived check
    Device,
    Port, ///< or a pool
    Template,
    Parameter, ///< or the name of its argument
    Function,
  };
  Kind kind = Kind::None;
  SourceRange range;
  llvm::StringRef text;            ///< empty for a name that is not plain
  llvm::StringRef role;            ///< of a device or port; see `roleMeant`
  const ast::Name *name = nullptr; ///< of a device
  Variable variable;
  /// The template that is named, or whose parameter is; null if it is unknown.
  const ast::TemplateStmt *pattern = nullptr;
  const ast::Parameter *parameter = nullptr;
  /// Set if the name is one of this statement's own.
  const ast::MakeStmt *make = nullptr;

  /// The innermost one around the cursor, whatever the kind; may be null.
  const ast::Stmt *statement = nullptr;
  /// What is visible at the cursor, outermost first.
  std::vector<Variable> scope;
  /// The template around the cursor, if any, and its parameters that are
  /// visible there.
  const ast::TemplateStmt *within = nullptr;
  llvm::ArrayRef<ast::Parameter> parameters;

  /// Null unless `word` is a role parameter at the cursor.
  const ast::Parameter *roleParameter(llvm::StringRef word) const {
    const ast::Parameter *known = findParameter(parameters, word);
    return known && known->isRole ? known : nullptr;
  }
};

CursorMention mentionAt(const Cursor &cursor);
/// `word`, or for a role parameter the first role that it stands for.
llvm::StringRef roleMeant(Snapshot &snapshot, const CursorMention &place,
                          llvm::StringRef word);

/// The first device that a mention of devices stands for; `None` if not known.
ir::DeviceId firstDeviceOf(Snapshot &snapshot, const CursorMention &mention);
/// Null unless the mention is of a pool.
const ir::Pool *poolOf(const ir::Fabric &fabric, const CursorMention &mention);

/// The part of `device` if it is of that role, and else the one that the role's
/// devices get: a chassis has its cards. `device` and the result may be `None`.
PartId partAt(const ir::Fabric &fabric, ir::RoleId role, ir::DeviceId device);
/// Null unless the mention is of a cage or port on a line card.
const Bay *bayOf(Snapshot &snapshot, const CursorMention &mention);

} // namespace fabc::server
