// What is known of one device or adapter, as the handover documents write it.
#pragma once

#include "fabc/Emit/Location.h"

namespace fabc {

struct AssetText {
  llvm::StringRef device, adapter, hostname;
  llvm::SmallString<32> location;
  ir::Asset asset;
  std::string guid;

  AssetText() = default;
  AssetText(const ir::Fabric &fabric, const ir::Endpoint &owner)
      : device(fabric.nameOf(owner.device)),
        hostname(fabric.symbols[fabric.devices[owner.device].hostname]) {
    appendLocation(location, fabric, owner.device);
    if (isSet(owner.adapter)) {
      adapter = fabric.nameOf(owner.adapter);
      asset = fabric.assets.ofAdapter.lookup(owner.adapter);
    } else {
      asset = fabric.assets.ofDevice.lookup(owner.device);
    }
    if (asset.guid != 0)
      guid = ir::spellGuid(asset.guid);
  }
};

} // namespace fabc
