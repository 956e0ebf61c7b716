// The names that are made of other names. Each function hands its pieces to
// `put`, in order, so that millions can be written without being assembled.
#pragma once

#include "fabc/IR/Fabric.h"

namespace fabc::ir {

/// "J01-A", "N1" or "ST1-P1".
template <typename Put>
[[gnu::always_inline]] inline void
spellPortName(const Fabric &fabric, const Endpoint &end, Put &&put) {
  const Port &port = fabric.ports[end.port];
  if (port.isOnAdapter) {
    put(fabric.nameOf(end.adapter));
    if (port.name.empty())
      return;
    put("-");
  }
  put(port.name);
}

/// The given label, or else the name of end A: "G1-S01-N1".
template <typename Put>
[[gnu::always_inline]] inline void spellLabel(const Fabric &fabric,
                                              const Link &link, Put &&put) {
  if (const Symbol given = fabric.givenLabelOf(link); isSet(given))
    return put(fabric.symbols[given]);
  put(fabric.nameOf(link.a().device));
  put("-");
  spellPortName(fabric, link.a(), put);
}

/// "L1:J05".
template <typename Put>
[[gnu::always_inline]] inline void spellCableId(const Fabric &fabric,
                                                CableId cable, Put &&put) {
  const Store<CableId, Symbol> &kept = fabric.pinned.cableIds;
  if (indexOf(cable) < kept.size() && isSet(kept[cable]))
    return put(fabric.symbols[kept[cable]]);
  const Endpoint place = fabric.namesakeOf(cable);
  put(fabric.nameOf(place.device));
  put(":");
  spellPortName(fabric, place, put);
}

} // namespace fabc::ir
