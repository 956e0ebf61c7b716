#include "fabc/Emit/LinkText.h"

#include "fabc/Emit/Location.h"

namespace fabc {

void LinkText::readEnd(End &text, const ir::End &end) const {
  text.device = fabric.nameOf(end.device);
  text.vendorPort = fabric.ports[end.port].vendorName;
  text.module = fabric.moduleNameOf(end.cage);
  text.port.clear();
  fabric.appendPortName(text.port, end);
  text.location.clear();
  if (fabric.floor)
    appendLocation(text.location, fabric, end.device);
}

void LinkText::read(const ir::Link &link) {
  fabric.prefetchCageAhead(fabric.idOf(link));
  label.clear();
  fabric.appendLabel(label, link);
  network = fabric.nameOf(fabric.networkOf(link));
  phase = fabric.nameOf(link.phase);
  if (const Speed now = fabric.speedOf(link); now != lastSpeed) {
    lastSpeed = now;
    speed = now ? now.str() : std::string();
  }
  readEnd(a, link.a());
  readEnd(b, link.b());

  cable = {};
  cableId.clear();
  length = {};
  if (const ir::CableId first = fabric.firstCableOf(link); isSet(first)) {
    const Part &part = fabric.catalog[fabric.cables[first].part];
    cable = part.name;
    length = part.length;
    fabric.appendCableId(cableId, first);
  }
}

} // namespace fabc
