#include "Patching.h"

#include "fabc/Catalog/Channel.h"
#include "fabc/IR/Report.h"
#include "fabc/IR/Route.h"
#include "fabc/Support/Codes/Media.h"

#include "Obstacle.h"

namespace fabc::lower::media {
using namespace ir;
namespace {

void noteTrunk(DiagBuilder &diag, const Fabric &fabric, const Trunk &trunk) {
  diag.counting("trunk").detail("on the trunk {} -> {}",
                                fabric.nameOf(trunk.panels[0]),
                                fabric.nameOf(trunk.panels[1]));
  noteIndices(diag, fabric, trunk.frame);
}

/// Null if the panel has no part.
const Part *partOf(const Fabric &fabric, DeviceId panel) {
  const Part *part = fabric.partOrNull(fabric.devices[panel].part);
  return part && part->panel ? part : nullptr;
}

bool isOmitted(const Fabric &fabric, const Trunk &trunk) {
  return llvm::any_of(trunk.panels, [&](DeviceId panel) {
    return fabric.devices[panel].isOmitted;
  });
}

/// Whether both panels of `trunk` are there when `link` is installed.
bool checkPresence(const Fabric &fabric, DiagEngine &diags, const Link &link,
                   const Trunk &trunk) {
  if (fabric.isOmitted(link))
    return !isOmitted(fabric, trunk);
  const SourceRange where = fabric.statementOf(link).throughRange;
  if (isOmitted(fabric, trunk)) {
    reportLink(diags, fabric, link, diag::UnusablePanel, where,
               "this link needs the trunk {} -> {}, but one of those panels "
               "is omitted",
               fabric.nameOf(trunk.panels[0]), fabric.nameOf(trunk.panels[1]))
        .note(fabric.statements[trunk.statement].range,
              "the trunk is laid here");
    return false;
  }
  const PhaseId phase = std::max(fabric.devices[link.a().device].phase,
                                 fabric.devices[link.b().device].phase);
  for (const DeviceId panel : trunk.panels)
    if (const PhaseId late = fabric.devices[panel].phase; late > phase) {
      reportLink(diags, fabric, link, diag::UnusablePanel, where,
                 "this link comes in phase `{}`, but the panel `{}` that it "
                 "passes only in phase `{}`",
                 fabric.nameOf(phase), fabric.nameOf(panel),
                 fabric.nameOf(late))
          .note(fabric.phases[late].range, "that phase starts here")
          .help("bring the panel forward, or send the link through another");
      return false;
    }
  return true;
}

/// The misfit of a trunk's part in one of its panels, and that panel.
std::pair<FitVerdict, DeviceId>
checkPanels(const Fabric &fabric, const Trunk &trunk, const Part &part) {
  for (const auto &[device, end] : {std::pair(trunk.panels[0], WhichEnd::Head),
                                    std::pair(trunk.panels[1], WhichEnd::Tail)})
    if (const Part *panel = partOf(fabric, device))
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

/// The one length that a list allows for a cord; zero if it allows several.
Length namedLength(const Catalog &catalog, const Choice &choice, size_t index) {
  Length named;
  for (const Part *listed : choice.cablesAt(index)) {
    if (!isCord(*listed))
      continue;
    const Length length = catalog[listed->lengths.front()].length;
    if (listed->lengths.size() > 1 || (named && named != length))
      return {};
    named = length;
  }
  return named;
}

} // namespace

Patching::Patching(Fabric &fabric, DiagEngine &diags)
    : fabric(fabric), diags(diags) {}

bool Patching::checkRoom(size_t index) {
  const Trunk &trunk = fabric.trunks[index];
  const LaidTrunk &laid = trunks[index];
  for (size_t end = 0; end < 2; ++end) {
    const DeviceId device = trunk.panels[end];
    const Part *part = partOf(fabric, device);
    const uint64_t room = part ? part->panel->positions : UINT16_MAX;
    if (uint64_t{laid.firstPositions[end]} - 1 + laid.count <= room)
      continue;
    DiagBuilder diag = diags.report(
        diag::PositionsExhausted, fabric.statements[trunk.statement].range,
        "the trunks of `{}` need {}, but it has {}", fabric.nameOf(device),
        counted(panel(device).positions, "position"), grouped(room));
    noteTrunk(diag, fabric, trunk);
    noteOwner(diag, fabric, {device});
    diag.help("lower the `count`, or spread the trunks over more panels");
    return false;
  }
  return true;
}

const Part *Patching::choosePart(const Trunk &trunk) {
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

void Patching::addCables(size_t index, const Part &part) {
  const Trunk &trunk = fabric.trunks[index];
  LaidTrunk &laid = trunks[index];
  laid.firstCable = fabric.cables.nextId();
  const uint32_t each = part.cable->positions;
  const PhaseId phase = std::max(fabric.devices[trunk.panels[0]].phase,
                                 fabric.devices[trunk.panels[1]].phase);
  for (uint32_t done = 0; done < laid.count; done += each) {
    const std::array<uint32_t, 2> first = {laid.firstPositions[0] + done,
                                           laid.firstPositions[1] + done};
    // R for the rear, since the cord in front is named by the bare position.
    const PortId port = fabric.namedPort(fmt::format("R{}", first[0]));
    fabric.cables.add(
        {part.id, {trunk.panels[0], AdapterId::None, port}, phase});
    fabric.trunkCables.add(
        {trunk.panels, first, std::min(each, laid.count - done), trunk.route});
  }
}

void Patching::layTrunks() {
  for (const Trunk &trunk : fabric.trunks) {
    LaidTrunk laid;
    laid.count = fabric.statements[trunk.statement].count;
    for (size_t end = 0; end < 2; ++end) {
      Panel &state = panel(trunk.panels[end]);
      laid.firstPositions[end] = static_cast<uint32_t>(
          std::min<uint64_t>(state.positions + 1, UINT32_MAX));
      if (trunk.firstPositions[end] != 0)
        laid.firstPositions[end] = trunk.firstPositions[end];
      state.positions += laid.count;
      state.trunks.push_back(static_cast<uint32_t>(trunks.size()));
    }
    trunks.push_back(laid);
  }
  for (const auto &[index, trunk] : llvm::enumerate(fabric.trunks)) {
    const Statement &statement = fabric.statements[trunk.statement];
    trunks[index].isBroken = !checkRoom(index);
    if (trunks[index].isBroken || isOmitted(fabric, trunk) ||
        (!isSet(statement.via) && !isSet(statement.use)))
      continue;
    if (const Part *part = choosePart(trunk))
      addCables(index, *part);
    else
      trunks[index].isBroken = true;
  }
}

Passage Patching::passageAt(DeviceId device, uint32_t trunk,
                            uint32_t offset) const {
  const LaidTrunk &laid = trunks[trunk];
  const std::array<DeviceId, 2> &ends = fabric.trunks[trunk].panels;
  const size_t in = ends[0] == device ? 0 : 1;
  Passage passage{
      trunk,
      {ends[in], ends[1 - in]},
      {laid.firstPositions[in] + offset, laid.firstPositions[1 - in] + offset},
      {}};
  if (isSet(laid.firstCable)) {
    const uint32_t each =
        fabric.catalog[fabric.cables[laid.firstCable].part].cable->positions;
    passage.segment = {
        static_cast<CableId>(indexOf(laid.firstCable) + offset / each),
        static_cast<uint16_t>(offset % each), in == 0 ? Side::A : Side::B};
  }
  return passage;
}

std::pair<uint32_t, uint32_t> Patching::locate(DeviceId device,
                                               uint32_t position) {
  for (const uint32_t index : panel(device).trunks) {
    const size_t in = fabric.trunks[index].panels[0] == device ? 0 : 1;
    if (const uint32_t offset = position - trunks[index].firstPositions[in];
        offset < trunks[index].count)
      return {index, offset};
  }
  llvm_unreachable("only positions that a trunk has are pinned");
}

void Patching::keepLockedPositions() {
  for (const Patch &patch : fabric.patches)
    for (const uint32_t position : patch.positions)
      if (position != 0) {
        const auto [index, offset] = locate(patch.panel, position);
        trunks[index].isLocked.resize(trunks[index].count);
        trunks[index].isLocked.set(offset);
      }
}

std::optional<Passage> Patching::enter(DeviceId device) {
  Panel &state = panel(device);
  for (; state.nextTrunk < state.trunks.size(); ++state.nextTrunk) {
    const uint32_t index = state.trunks[state.nextTrunk];
    LaidTrunk &laid = trunks[index];
    while (laid.next < laid.isLocked.size() && laid.isLocked.test(laid.next))
      ++laid.next;
    if (laid.next < laid.count)
      return passageAt(device, index, laid.next++);
  }
  ++state.unserved;
  return std::nullopt;
}

void Patching::reportFull(LinkId id, DeviceId device) {
  const Link &link = fabric.links[id];
  const SourceRange where = fabric.statementOf(link).throughRange;
  const Panel &state = panel(device);
  if (state.trunks.empty()) {
    reportLink(diags, fabric, link, diag::UnusablePanel, where,
               "no trunk ends at the panel `{}`", fabric.nameOf(device))
        .help("lay one with `panel {} -> panel OTHER count N`",
              fabric.nameOf(device));
    return;
  }
  const Trunk &last = fabric.trunks[state.trunks.back()];
  reportLink(diags, fabric, link, diag::PositionsExhausted, where,
             "links need {} of `{}`, but its trunks have {}",
             counted(state.positions + state.unserved, "position"),
             fabric.nameOf(device), grouped(state.positions))
      .note(fabric.statements[last.statement].range, "its {} laid here",
            state.trunks.size() == 1 ? "trunk is" : "last trunk is")
      .help("raise that `count` by {}, or send some links through another "
            "panel",
            grouped(state.unserved));
}

bool Patching::hasTrunksFor(LinkId link, const ModuleSpec &module) const {
  const auto suits = [&](uint32_t trunk) {
    const CableId cable = trunks[trunk].firstCable;
    return isSet(cable) &&
           reachOn(module, fabric.catalog[fabric.cables[cable].part].grade);
  };
  return llvm::all_of(patchesOf(fabric, link), [&](const Patch &patch) {
    const auto found = panels.find(indexOf(patch.panel));
    return found != panels.end() && llvm::any_of(found->second.trunks, suits);
  });
}

void Patching::takePositions(llvm::function_ref<unsigned(LinkId)> channelsOf) {
  std::vector<Patch> &patches = fabric.patches;
  for (const auto &[index, patch] : llvm::enumerate(patches)) {
    if (paths.empty() || paths.back().link != patch.link) {
      pathIndices[indexOf(patch.link)] = paths.size();
      paths.push_back({patch.link, 0, channelsOf(patch.link), index});
    }
    ++paths.back().trunks;
  }

  keepLockedPositions();

  // Faults wait until all demand is known, so as to say how much is needed.
  std::vector<Patch> unserved;
  for (Path &path : paths) {
    const Link &link = fabric.links[path.link];
    // A link counts its segments in a byte.
    const size_t limit =
        std::min<size_t>(maxTrunks, (UINT8_MAX / path.channels - 1) / 2);
    if (path.trunks > limit) {
      path.isBroken = true;
      reportLink(diags, fabric, link, diag::UnusablePanel,
                 fabric.statementOf(link).throughRange,
                 "this link passes through {} trunks, but the limit is {}",
                 path.trunks, limit);
      continue;
    }
    path.firstPassage = passages.size();
    for (unsigned step = 0; step < path.channels * path.trunks; ++step) {
      const Patch &patch = patches[path.firstPatch + step % path.trunks];
      const DeviceId device = patch.panel;
      const unsigned channel = step / path.trunks;
      std::optional<Passage> passage;
      if (channel < patch.positions.size() && patch.positions[channel] != 0) {
        const auto [index, offset] = locate(device, patch.positions[channel]);
        passage = passageAt(device, index, offset);
      } else {
        passage = enter(device);
      }
      if (passage && step < path.trunks)
        patches[path.firstPatch + step].trunk = passage->trunk;
      if (passage)
        passages.push_back(*passage);
      else if (!path.isBroken && !fabric.isOmitted(link))
        unserved.push_back({path.link, device});
      path.isBroken =
          path.isBroken || !passage || trunks[passage->trunk].isBroken ||
          !checkPresence(fabric, diags, link, fabric.trunks[passage->trunk]);
    }
  }
  for (const Patch &patch : unserved)
    reportFull(patch.link, patch.panel);
}

bool Patching::checkPassage(const Link &link, const Passage &passage) {
  const SourceRange where = fabric.statementOf(link).throughRange;
  const Trunk &trunk = fabric.trunks[passage.trunk];
  const SourceRange laidAt = fabric.statements[trunk.statement].range;
  for (const DeviceId device : passage.panels)
    if (!partOf(fabric, device)) {
      reportLink(diags, fabric, link, diag::UnusablePanel, where,
                 "the panel `{}` has no part, so the channel through it "
                 "cannot be checked",
                 fabric.nameOf(device))
          .help("give it one with `role {} = PART`",
                fabric.roles[fabric.devices[device].role].name);
      return false;
    }
  if (isSet(passage.segment.cable))
    return true;
  reportLink(diags, fabric, link, diag::UnusablePanel, where,
             "the trunk from `{}` has no part, so the channel through it "
             "cannot be checked",
             fabric.nameOf(passage.panels[0]))
      .note(laidAt, "the trunk is laid here")
      .help("name its part with `via`");
  return false;
}

bool Patching::measureCords(Path &path, const Choice &choice) {
  const Link &link = fabric.links[path.link];
  const Statement &statement = fabric.statementOf(link);
  llvm::SmallVector<Length> named;
  for (size_t index = 0; index <= path.trunks; ++index)
    named.push_back(namedLength(fabric.catalog, choice, index));
  const llvm::ArrayRef<Passage> way = passagesOf(path, 0);
  const CordRoutes routes = cordRoutes(fabric, path.link, way, named);
  if (routes.lengths.empty()) {
    DiagBuilder diag = reportLink(
        diags, fabric, link, diag::NoRoomForCords, statement.throughRange,
        "the route is {}, and its trunks take {}, which leaves nothing for the "
        "patch cords",
        link.route(), link.route() - routes.left);
    diag.note(statement.lengthRange, "the link's length is set here");
    for (const Passage &passage : way)
      noteRoute(diag, fabric, fabric.trunks[passage.trunk]);
    diag.help(
        "a patched link's `length` is its whole route, from port to port");
    return false;
  }
  if (routes.assumed && llvm::any_of(choice.cables, [](const Part *cable) {
        return isCord(*cable);
      }))
    reportLink(diags, fabric, link, diag::CordLengthAssumed,
               statement.throughRange,
               "the trunks leave {} of the route, so patch cords of unknown "
               "length are taken to need {} each",
               routes.left, routes.assumed)
        .help("in `via`, name the length of every cord but one; or name one "
              "length for all in `use`; or take the route from a floor plan");
  path.firstCord = cords.size();
  llvm::append_range(cords, routes.lengths);
  return true;
}

bool Patching::admit(LinkId id, const Choice &choice) {
  Path &path = paths[pathIndices.lookup(indexOf(id))];
  const Link &link = fabric.links[id];
  if (path.isBroken)
    return false;
  const llvm::ArrayRef<Passage> first = passagesOf(path, 0);
  for (unsigned channel = 0; channel < path.channels; ++channel)
    for (const auto &[passage, twin] :
         llvm::zip(passagesOf(path, channel), first)) {
      if (!checkPassage(link, passage))
        return false;
      if (passage.panels == twin.panels)
        continue;
      reportLink(diags, fabric, link, diag::UnusablePanel,
                 fabric.statementOf(link).throughRange,
                 "the fibres of this link go in at `{}` and come out at both "
                 "`{}` and `{}`",
                 fabric.nameOf(twin.panels[0]), fabric.nameOf(twin.panels[1]),
                 fabric.nameOf(passage.panels[1]))
          .help("give each trunk a `count` that is a multiple of {}",
                path.channels);
      return false;
    }
  return measureCords(path, choice);
}

} // namespace fabc::lower::media
