// Many names, as the ranges that a spec would write.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace fabc::diff {

/// "G[1..2]-S[01..32]": patterns that stand for exactly these names, in natural
/// order. The letter of a twin port folds too: "J[01..16]-[A,B]".
std::vector<std::string> foldNames(llvm::ArrayRef<llvm::StringRef> names);

} // namespace fabc::diff
