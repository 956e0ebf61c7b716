#include "Causes.h"

#include "fabc/IR/Floor.h"

namespace fabc::diff {
using namespace ir;

namespace {

std::string lineOf(const SourceManager &sources, SourceRange range) {
  return fmt::format("{}:{}", sources.nameOf(range.file),
                     sources.locate(range.file, range.begin).line);
}

} // namespace

std::string Cause::place() const {
  if (!range.isValid())
    return {};
  return lineOf(*sources, sources->inUsersFile(range));
}

std::string Cause::text() const {
  constexpr size_t mostBytes = 100;
  if (!range.isValid())
    return {};
  const llvm::StringRef line =
      sources->textOf(sources->lineAround(range.file, range.begin)).trim();
  std::string result =
      line.size() <= mostBytes
          ? line.str()
          : line.take_front(mostBytes).rsplit(' ').first.str() + " ...";
  const SourceRange shown = sources->inUsersFile(range);
  for (const auto &[make, call] : sources->makesOf(range))
    if (make == shown)
      result = fmt::format("make {}: {}", call, result);
    else if (!sources->isBuiltIn(make.file))
      result +=
          fmt::format(" (in make {} at {})", call, lineOf(*sources, make));
  return result;
}

Causes::Causes(const DiffReport &source) : report(source) {
  if (const Fabric *fabric = report.after.version.fabric)
    for (const MovedEnd &moved : fabric->movedEnds)
      if (moved.range.isValid())
        moves[{moved.now.device, moved.now.adapter, moved.now.port}] =
            moved.range;
}

Cause Causes::of(const LinkChange &change) const {
  const DiffReport::Side &before = report.before, &after = report.after;
  if (const Link *link = after.version.linkOf(change.after)) {
    for (const auto &[end, hasMoved] : llvm::zip(link->ends, change.hasMoved))
      if (const auto move = moves.find({end.device, end.adapter, end.port});
          hasMoved && move != moves.end())
        return {&after.sources, move->second};
    return {&after.sources, after.version.fabric->statementOf(*link).range};
  }
  if (const Link *link = before.version.linkOf(change.before))
    return {&before.sources, before.version.fabric->statementOf(*link).range};
  return {};
}

Cause Causes::of(const DeviceChange &change) const {
  const bool isNow = change.after && report.after.version.fabric &&
                     change.kind != DeviceChange::Kind::Removed;
  const DiffReport::Side &side = isNow ? report.after : report.before;
  const LockedDevice *locked = isNow ? change.after : change.before;
  const Fabric *fabric = side.version.fabric;
  if (!fabric || !locked)
    return {};
  const auto id = static_cast<DeviceId>(locked->source);
  SiteId site = fabric->devices[id].site;
  if (change.isOfLineCard()) {
    const Role &role = fabric->roles[fabric->devices[id].role];
    const auto line = llvm::find_if(role.cards, [&](const RoleCards &cards) {
      return fabric->catalog[cards.card].name ==
             (isNow ? change.now : change.was);
    });
    return {&side.sources, line == role.cards.end() ? role.range : line->range};
  }
  if (!change.card.empty()) {
    const AdapterId found = fabric->findAdapter(id, change.card);
    if (!isSet(found))
      return {};
    const Adapter &card = fabric->adapters[found];
    const Role &role = fabric->roles[card.role];
    if (change.kind == DeviceChange::Kind::Replaced && role.part == card.part)
      return {&side.sources, role.range};
    site = card.site;
  } else if (change.kind == DeviceChange::Kind::Replaced) {
    site = fabric->devices[id].partSite;
  } else if (const Mount *mount = mountOf(*fabric, id);
             mount && change.kind == DeviceChange::Kind::Relocated) {
    site = mount->site;
  }
  return isSet(site) ? Cause{&side.sources, fabric->sites[site]} : Cause();
}

llvm::StringRef explain(LinkChange::SideEffect effect) {
  static constexpr std::array reasons = {
      "", "a device or card on the way is replaced",
      "a device or card on the way is relocated", "a shared module is replaced",
      "a shared cable is replaced"};
  return reasons[static_cast<size_t>(effect)];
}

std::vector<FigurePair> pairFigures(const DiffReport &report) {
  std::vector<FigurePair> pairs;
  std::map<std::pair<llvm::StringRef, llvm::StringRef>, size_t> places;
  for (const Figure &figure : report.after.figures) {
    places[{figure.network, figure.name}] = pairs.size();
    pairs.push_back({nullptr, &figure});
  }
  for (const Figure &figure : report.before.figures)
    if (const auto place = places.find({figure.network, figure.name});
        place != places.end())
      pairs[place->second].before = &figure;
    else
      pairs.push_back({&figure, nullptr});
  return pairs;
}

std::string describeTrunkEnd(const Lock &lock, const LockedTrunk &trunk,
                             size_t end) {
  return fmt::format("{} {}..{}", lock.names[trunk.panels[end]],
                     trunk.firstPositions[end],
                     trunk.firstPositions[end] + trunk.positions - 1);
}

llvm::StringRef spelling(const TrunkChange &change) {
  if (!change.before)
    return "added";
  return change.after ? "changed" : "removed";
}

} // namespace fabc::diff
