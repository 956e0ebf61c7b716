// Lays trunks between their panels.
#include "Obstacle.h"
#include "Passageways.h"

#include "fabc/IR/Report.h"
#include "fabc/IR/Route.h"
#include "fabc/Support/Codes/Media.h"

namespace fabc::lower::media {
using namespace ir;
namespace {

void noteTrunk(DiagBuilder &diag, const Fabric &fabric, const Trunk &trunk) {
  diag.counting("trunk").detail("on the trunk {} -> {}",
                                fabric.nameOf(trunk.panels[0]),
                                fabric.nameOf(trunk.panels[1]));
  noteIndices(diag, fabric, trunk.frame);
}

/// The misfit of a trunk's part in one of its panels, and that panel.
std::pair<FitVerdict, DeviceId>
checkPanels(const Fabric &fabric, const Trunk &trunk, const Part &part) {
  for (const auto &[device, end] : {std::pair(trunk.panels[0], WhichEnd::Head),
                                    std::pair(trunk.panels[1], WhichEnd::Tail)})
    if (const Part *panel = fabric.partOrNull(fabric.devices[device].part);
        panel && panel->panel)
      if (FitVerdict verdict = checkCableInPanel(part, end, *panel))
        return {std::move(verdict), device};
  return {std::nullopt, DeviceId::None};
}

/// Says why a listed trunk part cannot be laid.
void reportTrunkPart(const Fabric &fabric, DiagEngine &diags,
                     const Trunk &trunk, const PartList::Item &item) {
  const Statement &statement = fabric.statements[trunk.statement];
  const Part &part = fabric.catalog[item.part];
  const SourceRange where = isSet(statement.via) ? item.range : statement.range;
  const Length route = trunk.route;
  const auto [misfit, panel] = checkPanels(fabric, trunk, part);
  DiagBuilder diag =
      misfit ? diags.report(codeOf(misfit->fault), where, "{}", misfit->reason)
             : diags.report(diag::CableTooShort, where, "{}",
                            describeShortfall(fabric.catalog, part, route));
  if (trunk.isLocked)
    diag.remedy(LockRelease::What::Parts, fabric.nameOf(trunk.panels[0]),
                "it is locked; to replace it");
  if (!diag)
    return;
  noteTrunk(diag, fabric, trunk);
  if (misfit) {
    for (const std::string &detail : misfit->details)
      diag.detail("{}", detail);
    noteOwner(diag, fabric, {panel});
  } else {
    noteRoute(diag, fabric, trunk);
  }
  if (!isSet(statement.via))
    diag.note(item.range, "{} is listed here", part.name);
  if (trunk.isLocked)
    diag.note(statement.range, "the trunk is laid here");
  for (const Part &other : fabric.catalog.all())
    if (isTrunk(other) && other.family == other.id &&
        !checkPanels(fabric, trunk, other).first &&
        shortestCovering(fabric.catalog, other, route)) {
      diag.help("{} fits both panels and is long enough", other.name);
      break;
    }
}

} // namespace

bool Passageways::checkRoom(uint32_t index) {
  const Trunk &trunk = fabric.trunks[index];
  const Passageway &laid = ways[index];
  const uint32_t count = fabric.statements[trunk.statement].count;
  for (size_t end = 0; end < 2; ++end) {
    const DeviceId device = trunk.panels[end];
    const Part *part = partOf(device);
    const uint64_t room = part ? part->panel->rearPositions() : UINT16_MAX;
    if (uint64_t{laid.firstRears[end]} - 1 + count <= room)
      continue;
    DiagBuilder diag = diags.report(
        diag::PositionsExhausted, fabric.statements[trunk.statement].range,
        "the trunks of `{}` need {}, but it has {}", fabric.nameOf(device),
        counted(panels[device].positions, "position"), grouped(room));
    noteTrunk(diag, fabric, trunk);
    noteOwner(diag, fabric, {device});
    diag.help("lower the `count`, or spread the trunks over more panels");
    return false;
  }
  return true;
}

const Part *Passageways::choosePart(const Trunk &trunk) {
  const Statement &statement = fabric.statements[trunk.statement];
  const bool isExact = isSet(statement.via);
  const PartList &list =
      fabric.partLists[isExact ? statement.via : statement.use];
  const auto *first = llvm::find_if(list.items, [&](const auto &item) {
    return isTrunk(fabric.catalog[item.part]);
  });
  if (isExact && (list.items.size() != 1 || first == list.items.end())) {
    diags
        .report(diag::MalformedVia, list.range,
                "between panels, `via` names one part, which is a trunk")
        .help("the cords and modules belong to the links that pass through");
    return nullptr;
  }
  if (first == list.items.end()) {
    diags.report(diag::NoMedium, statement.range, "the `use` list has no trunk")
        .note(list.range, "the parts to choose from are listed here")
        .help("add one to the list, or name it here with `via`");
    return nullptr;
  }
  const Length route = trunk.route;
  if (!route) {
    DiagBuilder diag = diags.report(diag::MissingLength, statement.range,
                                    "this trunk has a part but no length");
    noteTrunk(diag, fabric, trunk);
    diag.help("add a clause such as `length 30m`");
    return nullptr;
  }

  const PartList::Item *nearest = nullptr;
  for (const PartList::Item &item : list.items) {
    const Part &part = fabric.catalog[item.part];
    if (!isTrunk(part) || checkPanels(fabric, trunk, part).first)
      continue;
    if (const Part *sold = shortestCovering(fabric.catalog, part, route))
      return sold;
    nearest = nearest ? nearest : &item;
  }
  reportTrunkPart(fabric, diags, trunk, nearest ? *nearest : *first);
  return nullptr;
}

void Passageways::addCables(uint32_t index, const Part &part) {
  const Trunk &trunk = fabric.trunks[index];
  Passageway &laid = ways[index];
  const uint32_t count = fabric.statements[trunk.statement].count;
  laid.firstCable = fabric.cables.nextId();
  const uint32_t each = part.cable->positions;
  const PhaseId phase = std::max(fabric.devices[trunk.panels[0]].phase,
                                 fabric.devices[trunk.panels[1]].phase);
  for (uint32_t done = 0; done < count; done += each) {
    const std::array<uint32_t, 2> first = {laid.firstRears[0] + done,
                                           laid.firstRears[1] + done};
    // R for the rear, since the cord in front is named by the bare position.
    const PortId port =
        fabric.namedPort(spellPosition(first[0], /*isRear=*/true));
    fabric.addCable(part.id, {trunk.panels[0], AdapterId::None, port});
    fabric.cablePhases.add(phase);
    fabric.trunkCables.add({trunk.panels, first, std::min(each, count - done),
                            trunk.route, trunk.statement});
  }
}

/// Behind a shuffle, several positions of a trunk belong together.
bool Passageways::checkUnits(uint32_t index) {
  const Trunk &trunk = fabric.trunks[index];
  const Statement &statement = fabric.statements[trunk.statement];
  Passageway &way = ways[index];
  const unsigned rears = way.crossing->rears();
  way.units = statement.count / rears;
  bool isAligned = statement.count % rears == 0;
  for (size_t end = 0; end < 2; ++end) {
    const Part *panel = partOf(trunk.panels[end]);
    const auto countAt = [&](WhichEnd side) {
      return panel ? panel->panel->map.at(side).count : 1;
    };
    const uint32_t before = way.firstRears[end] - 1;
    isAligned &= before % countAt(WhichEnd::Tail) == 0;
    way.firstJacks[end] =
        before / countAt(WhichEnd::Tail) * countAt(WhichEnd::Head) + 1;
  }
  if (isAligned || way.isBroken)
    return isAligned;
  DiagBuilder diag =
      diags.report(diag::UnusablePanel, statement.range,
                   "this trunk ends in part of a shuffle, which has {} behind",
                   counted(rears, "position"));
  noteTrunk(diag, fabric, trunk);
  diag.help(
      "give each trunk of these panels a `count` that is a multiple of {}",
      rears);
  return false;
}

void Passageways::layTrunks() {
  for (const Trunk &trunk : fabric.trunks) {
    Passageway way;
    way.trunk = static_cast<uint32_t>(ways.size());
    way.panels = trunk.panels;
    for (size_t end = 0; end < 2; ++end) {
      Panel &state = panels[trunk.panels[end]];
      way.firstRears[end] = static_cast<uint32_t>(
          std::min<uint64_t>(state.positions + 1, UINT32_MAX));
      if (trunk.firstPositions[end] != 0)
        way.firstRears[end] = trunk.firstPositions[end];
      state.positions += fabric.statements[trunk.statement].count;
      state.ways.push_back(way.trunk);
    }
    ways.push_back(way);
  }
  for (Passageway &way : ways) {
    const Trunk &trunk = fabric.trunks[way.trunk];
    const Statement &statement = fabric.statements[trunk.statement];
    way.isBroken = !checkRoom(way.trunk);
    const Part *part = nullptr;
    if (!way.isBroken && !isOmitted(fabric, trunk.panels) &&
        (isSet(statement.via) || isSet(statement.use))) {
      part = choosePart(trunk);
      way.isBroken = part == nullptr;
    }
    if (part)
      addCables(way.trunk, *part);
    way.crossing = &crossingOf(partOf(trunk.panels[0]), part,
                               partOf(trunk.panels[1]), /*hasTrunk=*/true);
    way.isBroken = !checkUnits(way.trunk) || way.isBroken;
  }
}

} // namespace fabc::lower::media
