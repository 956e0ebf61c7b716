// The light path between two modules: its matings, polarity, reach and loss.
#pragma once

#include "fabc/Catalog/Compatibility.h"

#include <array>

namespace fabc {

struct Channel {
  /// One length of a cable, or a panel, which stands for one of its adapters.
  struct Element {
    const Part *part = nullptr;
    /// Whether the cable's tail, not its head, faces the first module.
    bool isReversed = false;
  };

  std::array<const Part *, 2> modules = {};
  /// From the first module to the second: a cable, then any number of pairs of
  /// a panel and a cable.
  llvm::SmallVector<Element, 5> elements;
};

struct ChannelMisfit {
  Misfit misfit;
  size_t element = 0; ///< the one to change
};

/// What a mating loses when neither cable says: the limit of TIA-568.
inline constexpr Loss defaultConnectionLoss{750};

/// Where the fibre at `position`, from 1, comes out of a cable or an adapter of
/// that polarity.
unsigned mapFibre(Polarity polarity, Ferrule ferrule, unsigned position);

/// Whether a cable's connector goes into a panel's adapters.
FitVerdict checkCableInPanel(const Part &cable, WhichEnd end,
                             const Part &panel);

/// The cables' lengths as sold.
Length lengthOf(const Channel &channel);

/// Checks, in this order, the kind of fibre, every mating, polarity, grade,
/// reach and loss. The modules are taken to interoperate.
std::optional<ChannelMisfit> checkChannel(const Channel &channel);

} // namespace fabc
