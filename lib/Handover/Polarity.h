// The polarity of a cable, as installers write it.
#pragma once

#include "fabc/Catalog/Media.h"

namespace fabc {

/// Whether its fibres end in connectors, which have faces and a polarity.
inline bool isPassiveFibre(const CableSpec &cable) {
  return cable.kind == CableKind::Fibre || cable.kind == CableKind::Trunk;
}

/// "A", "B" or "C"; empty for copper and for an AOC.
inline llvm::StringRef polarityName(const CableSpec &cable) {
  static constexpr llvm::StringRef names[] = {"A", "B", "C"};
  return isPassiveFibre(cable) ? names[static_cast<size_t>(cable.polarity)]
                               : llvm::StringRef();
}

} // namespace fabc
