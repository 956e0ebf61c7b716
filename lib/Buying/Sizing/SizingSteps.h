// The steps of sizing: cabling, the hardware around it, and then the shape.
#pragma once

#include "fabc/Buying/Sizing.h"

namespace fabc::sizing {

/// A host, card or switch, and the cages of it that the links may use.
struct Equipment {
  const Part *owner = nullptr;
  llvm::ArrayRef<CageSpec> cages;
};

struct Assortment {
  /// Cards, modules and cable families, in the catalog's order.
  std::vector<const Part *> parts;
  /// If none joins the fastest ports and no speed is asked for, whether a
  /// slower one will do.
  bool mayRunSlower = false;
  /// The cages of a leaf are then picked one by one, around the limits of the
  /// part, and a link may take both connectors of a module. Plain searches come
  /// first, so that a request keeps the answer that it has always had.
  bool isThorough = false;
};

/// The servers with eight GPUs that are taken if none is named.
llvm::SmallVector<const Part *, 2> usualHosts(const Catalog &catalog);

/// Those to try, one after another. If the request names only usual parts, the
/// usual ones are first. Then come the generic parts, and the current ones of
/// the makers that it names; and last the same with `isThorough`, which is the
/// only one for several planes. The user's own parts are in each.
llvm::SmallVector<Assortment, 3> assortmentsFor(const Catalog &catalog,
                                                const SizeRequest &request);

/// A cage that can have the ports wanted, as an index into an Equipment's.
struct DivisibleCage {
  size_t index = 0;
  std::optional<size_t> disabled; ///< the neighbour that this puts out of use
};

/// The cages that can all have `ways` ports at once, while the others keep
/// their native ones: lowest first, passing over those that lack the split, are
/// disabled, or would pass a cap on logical ports.
std::vector<DivisibleCage> divisibleCages(const Equipment &side, unsigned ways,
                                          Protocol protocol);

/// The most ports that one such cage has in that mode.
unsigned mostPortsIn(const CageType &type, const PortMode &mode);

struct LinkDemand {
  Protocol protocol = Protocol::InfiniBand;
  Speed speed;
  Length length;
  bool maySplit = false; ///< the switch's ports
  /// The planes that each cage on the left must have a port for.
  unsigned planesPerCage = 1;
};

/// The cabling that gets most ports out of the switch, `right`. Of those,
/// qualified parts come first, then a cable without modules, then short reach.
std::optional<Cabling> chooseCabling(const Catalog &catalog,
                                     const Assortment &assortment,
                                     const Equipment &left,
                                     const Equipment &right,
                                     const LinkDemand &demand);

llvm::Expected<Hardware> chooseHardware(const Catalog &catalog,
                                        const Assortment &assortment,
                                        const SizeRequest &request);

llvm::Expected<Topology> findShape(const SizeRequest &request,
                                   const Hardware &hardware, bool isThorough);

template <typename... Args>
llvm::Error refuse(fmt::format_string<Args...> format, Args &&...args) {
  return llvm::createStringError(
      fmt::vformat(format, fmt::make_format_args(args...)));
}

} // namespace fabc::sizing
