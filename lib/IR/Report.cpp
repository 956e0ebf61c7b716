#include "fabc/IR/Report.h"

namespace fabc::ir {

void noteLink(DiagBuilder &diag, const Fabric &fabric, const Link &link) {
  if (!diag)
    return;
  const std::string indices = fabric.describe(fabric.frameOf(link));
  diag.counting("link").detail(
      "on the link {} -> {}{}{}", fabric.describe(link.a()),
      fabric.describe(link.b()), indices.empty() ? "" : ", where ", indices);
}

void noteIndices(DiagBuilder &diag, const Fabric &fabric, FrameId frame) {
  if (diag && isSet(frame))
    diag.detail("where {}", fabric.describe(frame));
}

void noteOwner(DiagBuilder &diag, const Fabric &fabric, const Endpoint &end) {
  const Part *part = fabric.partOrNull(fabric.portOwnerOf(end));
  if (!diag || !part)
    return;
  if (part->kind != PartKind::Adapter) {
    const SiteId site = fabric.devices[end.device].partSite;
    diag.note(fabric.sites[site], "`{}` gets the part {} here",
              fabric.nameOf(end.device), part->name);
    return;
  }
  // A `set` statement that changes a card becomes the card's site.
  const Adapter &card = fabric.adapters[end.adapter];
  const Role &role = fabric.roles[card.role];
  diag.note(role.part == card.part ? role.range : fabric.sites[card.site],
            "`{} {}` gets the part {} here", fabric.nameOf(end.device),
            fabric.nameOf(end.adapter), part->name);
}

void notePart(DiagBuilder &diag, const Part &part) {
  diag.note(part.range, "{} is declared here", part.name);
}

void noteSpeed(DiagBuilder &diag, const Fabric &fabric, const Link &link) {
  const Statement &statement = fabric.statementOf(link);
  const Network &network = fabric.networks[statement.network];
  diag.note(statement.speedRange, "the speed is set to {} here",
            statement.speed);
  if (network.protocol)
    diag.note(network.range, "the network `{}` is {} at {}", network.name,
              describe(*network.protocol), network.speed);
}

bool noteLockRow(DiagBuilder &diag, const Fabric &fabric, LinkId link) {
  const auto &rows = fabric.pinned.rows;
  if (indexOf(link) >= rows.size() || !rows[link].isValid())
    return false;
  if (diag)
    diag.note(rows[link], "the link {} -> {} is locked here",
              fabric.describe(fabric.links[link].a()),
              fabric.describe(fabric.links[link].b()));
  return true;
}

bool noteLockRow(DiagBuilder &diag, const Fabric &fabric, const Link &link) {
  return noteLockRow(diag, fabric,
                     static_cast<LinkId>(&link - fabric.links.begin()));
}

void adviseRecabling(DiagBuilder &diag, const Fabric &fabric,
                     const Link &link) {
  diag.remedy(LockRelease::What::Parts, fabric.labelOf(link), recablingPurpose);
}

} // namespace fabc::ir
