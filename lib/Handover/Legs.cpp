#include "Legs.h"

namespace fabc {

void forEachCable(const ir::Fabric &fabric,
                  llvm::function_ref<void(llvm::ArrayRef<CableLeg>)> visit) {
  forEachCableByLink(fabric, visit);
  CableLeg bare;
  for (const ir::LinkId id : fabric.links.ids())
    if (const ir::Link &link = fabric.links[id]; link.segmentCount == 0) {
      bare.sockets = {ir::socketAt(fabric, link.a()),
                      ir::socketAt(fabric, link.b())};
      bare.links.assign(1, id);
      visit(bare);
    }
}

const Part *partOf(const ir::Fabric &fabric, const CableLeg &leg) {
  return isSet(leg.cable) ? &fabric.catalog[fabric.cables[leg.cable].part]
                          : nullptr;
}

bool isOfSplitter(const ir::Fabric &fabric, const CableLeg &leg) {
  return leg.legs > 1 && !leg.isOfShuffle() && !ir::isTrunk(fabric, leg.cable);
}

std::string shuffleNameOf(const CableLeg &strand) {
  return fmt::format("{}x{} shuffle", strand.heads, strand.legs / strand.heads);
}

ir::PhaseId phaseOf(const ir::Fabric &fabric, const CableLeg &leg) {
  if (leg.links.empty() || ir::isTrunk(fabric, leg.cable))
    return fabric.phaseOf(leg.cable);
  ir::PhaseId earliest = ir::PhaseId::None;
  for (const ir::LinkId link : leg.links)
    earliest = std::min(earliest, fabric.links[link].phase);
  return earliest;
}

bool isSelected(const EmitInput &input, const CableLeg &leg) {
  const ir::Fabric &fabric = input.fabric;
  if (!input.selection.has(phaseOf(fabric, leg)))
    return false;
  if (leg.links.empty())
    return input.selection.has(leg.network);
  return llvm::any_of(leg.links, [&](ir::LinkId link) {
    return input.selection.has(fabric.networkOf(fabric.links[link]));
  });
}

void appendLabels(llvm::SmallVectorImpl<char> &out, const ir::Fabric &fabric,
                  llvm::ArrayRef<ir::LinkId> links) {
  for (const ir::LinkId link : links) {
    ir::appendAnother(out, "");
    fabric.appendLabel(out, fabric.links[link]);
  }
}

} // namespace fabc
