#include "fabc/Catalog/VendorNames.h"

#include "Pattern.h"

namespace fabc {

VendorPort vendorPort(const Part &part, unsigned cage, unsigned ways,
                      unsigned slot) {
  if (!part.vendorNaming)
    return {};
  const CageNaming &naming = part.vendorNaming->cages[cage];
  const CageType &type = *part.cages[cage].type;
  const unsigned perPort = std::max(1U, ways / type.ports);

  llvm::StringRef pattern = naming.patterns.native;
  if (ways != type.ports)
    pattern = ways == 1 ? naming.patterns.whole : naming.patterns.split;

  VendorPort port;
  port.name = parts::expandPattern(pattern, [&](llvm::StringRef word) {
    if (word == "name")
      return part.cages[cage].name.str();
    if (word == "cage")
      return std::to_string(naming.cageNumber);
    if (word == "port")
      return std::to_string(slot / perPort + 1);
    if (word == "sub")
      return std::to_string(slot % perPort + 1);
    if (word == "lane")
      return std::to_string(slot * type.lanes / ways + 1);
    return std::to_string(slot);
  });
  if (naming.firstNumber != 0 && ways == type.ports)
    port.number = naming.firstNumber + slot;
  if (naming.firstSplitReadyNumber != 0 && ways >= type.ports &&
      naming.splitReadyWays % ways == 0)
    port.splitReadyNumber =
        naming.firstSplitReadyNumber + slot * naming.splitReadyWays / ways;
  return port;
}

} // namespace fabc
