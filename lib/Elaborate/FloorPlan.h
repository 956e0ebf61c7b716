// The floor plan. Its passes run once every device has its final part; the
// earlier passes only let its words through.
#pragma once

#include "Pass.h"

#include "fabc/IR/Floor.h"

namespace fabc::elab {

/// The directive `aisle hot at 1.2m`.
inline constexpr llvm::StringLiteral aisleWord = "aisle";
/// The clauses of a rack, in its declaration or in `set`.
inline constexpr llvm::StringLiteral rackWords[] = {"at",   "faces",   "power",
                                                    "load", "outlets", "blank"};
/// The clauses of `set` that put a device in a rack.
inline constexpr llvm::StringLiteral mountWords[] = {"in", "u", "side",
                                                     "ports"};

inline bool isRackClause(const ast::Clause &clause) {
  return llvm::is_contained(rackWords, clause.word.text);
}
inline bool isMountClause(const ast::Clause &clause) {
  return llvm::is_contained(mountWords, clause.word.text);
}

/// Reads `floor`, `aisle` and those clauses into `Fabric::floor`.
void planFloor(PassContext &context);

/// Works out what follows from them: rows, aisles, halves and orientation.
void layOutFloor(const ir::Fabric &fabric, ir::Floor &floor, DiagEngine &diags);

} // namespace fabc::elab
