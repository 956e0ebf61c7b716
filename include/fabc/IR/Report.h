// Diagnostics about links, with every place involved.
#pragma once

#include "fabc/IR/Fabric.h"

namespace fabc::ir {

/// Says which link is meant and with which index values, and counts repeats of
/// the report as links.
void noteLink(DiagBuilder &diag, const Fabric &fabric, const Link &link);

/// Adds "where G = 3, S = 17", if there are indices.
void noteIndices(DiagBuilder &diag, const Fabric &fabric, FrameId frame);

/// Points at the `role` or `set` statement that gave an end its part.
void noteOwner(DiagBuilder &diag, const Fabric &fabric, const Endpoint &end);

/// Points at the declaration of a part.
void notePart(DiagBuilder &diag, const Part &part);

/// Points at the clause or network that gave a link its speed and protocol.
void noteSpeed(DiagBuilder &diag, const Fabric &fabric, const Link &link);

/// Points at a link's row of the lock. False if it has none.
bool noteLockRow(DiagBuilder &diag, const Fabric &fabric, LinkId link);
/// `link` is an element of `fabric.links`.
bool noteLockRow(DiagBuilder &diag, const Fabric &fabric, const Link &link);

inline constexpr llvm::StringLiteral recablingPurpose =
    "to choose its speed and parts afresh on the same ports";
/// Says how a locked link can be given other parts or another speed.
void adviseRecabling(DiagBuilder &diag, const Fabric &fabric, const Link &link);

/// Reports a fault of `link` at `where`, which is in or near its statement.
template <typename... Args>
DiagBuilder reportLink(DiagEngine &diags, const Fabric &fabric,
                       const Link &link, const DiagCode &code,
                       SourceRange where, fmt::format_string<Args...> format,
                       Args &&...args) {
  DiagBuilder diag =
      diags.report(code, where, format, std::forward<Args>(args)...);
  noteLink(diag, fabric, link);
  return diag;
}

} // namespace fabc::ir
