// What is known of the individual devices and adapters on site.
#pragma once

#include "fabc/IR/Ids.h"
#include "fabc/Support/Format.h"
#include "fabc/Support/SourceManager.h"

#include "llvm/ADT/DenseMap.h"

namespace fabc::ir {

/// Any of these stands between an adapter's device names, so no name holds one.
inline constexpr llvm::StringLiteral deviceNameSeparators = " ,;";

/// From `set` statements and asset files. Empty or zero where not known.
struct Asset {
  llvm::StringRef serial;
  uint64_t guid = 0;
  /// Of an adapter: what the host's software calls it ("mlx5_4") or each of its
  /// ports ("eth0 eth1"), and the slot in which it was found.
  llvm::StringRef deviceNames, slot;
  SourceRange range; ///< where it was last given
};

/// "0x0002c903007b78b0".
inline std::string spellGuid(uint64_t guid) {
  return fmt::format("0x{:016x}", guid);
}

struct Assets {
  llvm::DenseMap<DeviceId, Asset> ofDevice;
  llvm::DenseMap<AdapterId, Asset> ofAdapter;
};

} // namespace fabc::ir
