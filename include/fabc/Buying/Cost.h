// An order at the user's prices.
#pragma once

#include "fabc/Analysis/Totals.h"
#include "fabc/Buying/Prices.h"

#include <set>

namespace fabc {

struct CostLine {
  PartTotal quantity;
  Offer offer;

  /// Of what is to be ordered, spares included. Nothing if that has no price.
  std::optional<Money> cost() const {
    if (quantity.onHand > 0 && quantity.toOrder() == 0)
      return Money();
    if (!offer.price)
      return std::nullopt;
    return *offer.price * static_cast<uint64_t>(quantity.toOrder());
  }
};

struct Subtotal {
  Money priced;
  /// If there are any, `priced` is only a lower bound.
  std::set<PartId> unpriced;

  void add(const CostLine &line);
};

struct Cost {
  std::vector<CostLine> lines; ///< those of the bill of materials
  Subtotal total;
  std::map<PartKind, Subtotal> byKind;
  std::map<ir::PhaseId, Subtotal> byPhase;
  std::map<ir::NetworkId, Subtotal> byNetwork;
  /// Installed in the selected phases, on any network; spares and external
  /// devices do not count.
  uint64_t gpus = 0;
  std::map<ir::PhaseId, uint64_t> gpusByPhase;
  /// Selected links whose cables and modules are in no line.
  uint64_t linksWithoutMedia = 0;
};

/// What is in `stock` costs nothing.
Cost costOf(const ir::Fabric &fabric, const Selection &selection,
            const PriceList &prices, const Stock *stock = nullptr);

/// Warns of the parts with no price, and points at rows that may have been
/// meant for them.
void checkPrices(const ir::Fabric &fabric, const Selection &selection,
                 const PriceList &prices, DiagEngine &diags,
                 const Stock *stock = nullptr);

} // namespace fabc
