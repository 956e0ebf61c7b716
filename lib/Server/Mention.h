// What the text at a cursor refers to.
#pragma once

#include "Workspace.h"

namespace fabc::server {

/// A value or an index.
struct Variable {
  llvm::StringRef name;
  SourceRange range;                 ///< its name, or an index's range
  const ast::LetStmt *let = nullptr; ///< null for an index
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
  };
  Kind kind = Kind::None;
  SourceRange range;
  llvm::StringRef text;            ///< empty for a name that is not plain
  llvm::StringRef role;            ///< of a device or port
  const ast::Name *name = nullptr; ///< of a device
  Variable variable;

  /// The innermost one around the cursor, whatever the kind; may be null.
  const ast::Stmt *statement = nullptr;
  /// What is visible at the cursor, outermost first.
  std::vector<Variable> scope;
};

CursorMention mentionAt(const Cursor &cursor);

/// The first device that a mention of devices stands for; `None` if not known.
ir::DeviceId firstDeviceOf(const ir::Fabric &fabric,
                           const CursorMention &mention);
/// Null unless the mention is of a pool.
const ir::Pool *poolOf(const ir::Fabric &fabric, const CursorMention &mention);

/// The part of `device` if it is of that role, and else the one that the role's
/// devices get: a chassis has its cards. `device` and the result may be `None`.
PartId partAt(const ir::Fabric &fabric, ir::RoleId role, ir::DeviceId device);
/// Null unless the mention is of a cage or port on a line card.
const Bay *bayOf(const ir::Fabric &fabric, const CursorMention &mention);

inline bool encloses(SourceRange outer, SourceRange inner) {
  return outer.isValid() && outer.file == inner.file &&
         outer.begin <= inner.begin && inner.end <= outer.end;
}

} // namespace fabc::server
