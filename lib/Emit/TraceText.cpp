#include "fabc/Emit/TraceText.h"

#include "fabc/Analysis/LineCards.h"
#include "fabc/Analysis/Waivers.h"
#include "fabc/Catalog/Media.h"
#include "fabc/Emit/LinkText.h"
#include "fabc/IR/Route.h"
#include "fabc/IR/Sockets.h"
#include "fabc/Support/DiagPrinter.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc {
namespace {

using namespace ir;

/// Those of `items` that are not empty, with commas between.
std::string joinKnown(std::vector<std::string> items) {
  llvm::erase(items, "");
  return llvm::join(items, ", ");
}

/// Empty if `text` is.
std::string titled(llvm::StringRef title, llvm::StringRef text) {
  return text.empty() ? "" : fmt::format("{} {}", title, text);
}

/// "leg 2 of 4", "head 1 to tail 2"; empty for a straight cable.
std::string describeLeg(const CableSpec &cable, const Segment &segment) {
  if (cable.isShuffle()) {
    std::array plugs = {
        fmt::format("head {}", cable.plugOf(segment.leg, WhichEnd::Head) + 1),
        fmt::format("tail {}", cable.plugOf(segment.leg, WhichEnd::Tail) + 1)};
    if (segment.headSide == Side::B)
      std::swap(plugs[0], plugs[1]);
    return fmt::format("{} to {}", plugs[0], plugs[1]);
  }
  const unsigned legs =
      cable.kind == CableKind::Trunk ? cable.positions : cable.legs;
  return legs > 1 ? fmt::format("leg {} of {}", segment.leg + 1, legs) : "";
}

class TracePrinter {
public:
  TracePrinter(const Fabric &traced, const MediaLog &choices,
               const SourceManager &manager, llvm::raw_ostream &stream)
      : fabric(traced), log(choices), sources(manager), out(stream) {}

  /// Finds, in one pass, the links that share cages with those of `traced`.
  void findNeighbours(llvm::ArrayRef<Traced> traced);
  void printLink(LinkId id);

private:
  void line(llvm::StringRef title, llvm::StringRef text) {
    if (!text.empty())
      print(out, "  {:9}{}\n", title, printable(text));
  }
  std::string describeDevice(DeviceId id) const;
  std::string describeAdapter(const End &end) const;
  std::string describeLineCard(const End &end) const;
  std::string describePort(const End &end) const;
  std::string describeModule(const End &end, LinkId link) const;
  void printEnd(LinkId id, Side side);
  void printSegment(const Link &link, size_t index);
  void printPanelBefore(const Link &link, size_t index);
  void printCables(LinkId id);
  void printWaivers(LinkId id);
  void printRoute(LinkId id);
  const MovedEnd *moveOf(const End &end) const;
  void printLockedPorts(LinkId id);
  void printChoice(LinkId id);
  void printDecision(LinkId id, const MediaDecision &decision);
  void printSource(LinkId id);

  const Fabric &fabric;
  const MediaLog &log;
  const SourceManager &sources;
  llvm::raw_ostream &out;
  std::map<CageId, std::vector<LinkId>> linksInCage;
};

void TracePrinter::findNeighbours(llvm::ArrayRef<Traced> traced) {
  for (const Traced &subject : traced)
    for (const LinkId id : subject.links)
      for (const End &end : fabric.links[id].ends)
        if (isSet(end.cage))
          linksInCage.try_emplace(end.cage);
  for (const LinkId id : fabric.links.ids())
    for (const End &end : fabric.links[id].ends)
      if (const auto entry = linksInCage.find(end.cage);
          entry != linksInCage.end())
        entry->second.push_back(id);
}

std::string TracePrinter::describeDevice(DeviceId id) const {
  const Device &device = fabric.devices[id];
  const Mount *mount = mountOf(fabric, id);
  return joinKnown(
      {fmt::format("{} {}", fabric.roles[device.role].name, fabric.nameOf(id)),
       device.isExternal ? "external" : "",
       titled("host name", fabric.symbols[device.hostname]),
       partName(fabric, device.part).str(),
       titled("serial", fabric.assets.ofDevice.lookup(id).serial),
       mount ? fmt::format("in {} {}", rackWithHall(fabric, id),
                           describeUnits(*mount))
             : ""});
}

std::string TracePrinter::describeAdapter(const End &end) const {
  if (!isSet(end.adapter))
    return {};
  const Adapter &adapter = fabric.adapters[end.adapter];
  const Asset asset = fabric.assets.ofAdapter.lookup(end.adapter);
  const Part *host = fabric.partOrNull(fabric.devices[end.device].part);
  llvm::StringRef slot = asset.slot;
  if (slot.empty() && host && adapter.slot != Adapter::none)
    slot = host->slots[adapter.slot].name;
  return joinKnown(
      {fabric.nameOf(end.adapter).str(), partName(fabric, adapter.part).str(),
       host && adapter.isBuiltIn()
           ? titled("built-in", host->builtIns[adapter.builtIn].model)
           : "",
       titled("slot", slot), asset.deviceNames.str()});
}

std::string TracePrinter::describeLineCard(const End &end) const {
  const LineCard *card = lineCardAt(fabric, end);
  if (!card)
    return {};
  const Bay &bay = fabric.bayOf(*card);
  return joinKnown({bay.name.str(), partName(fabric, bay.card).str()});
}

std::string TracePrinter::describePort(const End &end) const {
  const SocketName name(fabric, socketAt(fabric, end));
  return joinKnown({name.port.str().str(),
                    titled("vendor's name", name.vendorPort),
                    titled("alias", fabric.ports[end.port].vendorAlias)});
}

std::string TracePrinter::describeModule(const End &end, LinkId link) const {
  if (fabric.isOpen(end) && fabric.links[link].segmentCount > 0)
    return "not known, and taken to fit";
  if (const CageType *type = fabric.ports[end.port].type; type && type->optics)
    return "none, since the optics are built in";
  const llvm::StringRef name = fabric.moduleNameOf(end.cage);
  if (name.empty())
    return {};
  std::vector<std::string> others;
  for (const LinkId other : linksInCage.at(end.cage))
    if (other != link)
      others.push_back(fabric.labelOf(fabric.links[other]));
  return joinKnown({name.str(),
                    fabric.cages[end.cage].isExternal ? "not ours to buy" : "",
                    others.empty() ? "" : "shared with " + listed(others)});
}

void TracePrinter::printEnd(LinkId id, Side side) {
  const End &end = fabric.links[id].end(side);
  std::vector<std::pair<llvm::StringRef, std::string>> lines = {
      {side == Side::A ? "from" : "to", describeDevice(end.device)},
      {"adapter", describeAdapter(end)},
      {"card", describeLineCard(end)},
      {"port", describePort(end)},
      {"module", describeModule(end, id)}};
  if (side == Side::B)
    std::reverse(lines.begin(), lines.end());
  for (const auto &[title, text] : lines)
    line(title, text);
}

void TracePrinter::printSegment(const Link &link, size_t index) {
  const Segment &segment = fabric.segmentsOf(link)[index];
  const Part &part = fabric.catalog[fabric.cables[segment.cable].part];
  const std::string text =
      joinKnown({part.name.str(), part.length.str(),
                 "id " + fabric.cableIdOf(segment.cable),
                 describeLeg(*part.cable, segment),
                 fabric.segmentsOf(link).back().channel > 0
                     ? fmt::format("for connector {}", segment.channel + 1)
                     : ""});
  line(isTrunk(fabric, segment.cable) ? "trunk" : "cable", text);
}

void TracePrinter::printPanelBefore(const Link &link, size_t index) {
  const Socket exit = socketOf(fabric, link, index, Side::A);
  if (exit.position == 0)
    return;
  const DeviceId panel = exit.place.device;
  // The two faces of an adapter are one position.
  const std::string positions =
      hasOwnFibre(fabric, panel)
          ? fmt::format(
                "{} to {}",
                SocketName(fabric, socketOf(fabric, link, index - 1, Side::B))
                    .port.str(),
                SocketName(fabric, exit).port.str())
          : std::to_string(exit.position);
  line("through",
       fmt::format("position {} of {}", positions, describeDevice(panel)));
}

void TracePrinter::printWaivers(LinkId id) {
  for (const llvm::StringRef code : waivedCodesOf(fabric, id))
    line("waived",
         fmt::format("{}: {}", code,
                     fabric.waivers[fabric.statementOf(fabric.links[id]).waiver]
                         .reason));
}

void TracePrinter::printCables(LinkId id) {
  const Link &link = fabric.links[id];
  for (size_t index = 0; index < link.segmentCount; ++index) {
    printPanelBefore(link, index);
    printSegment(link, index);
  }
  if (link.segmentCount == 0)
    for (const Patch &patch : patchesOf(fabric, id))
      line("through", describeDevice(patch.panel));
}

void TracePrinter::printRoute(LinkId id) {
  const Route route = routeOf(fabric, id);
  if (route.source == RouteSource::None)
    return;
  const bool isPatched = route.source == RouteSource::Patched;
  line("route", isPatched ? route.length.str() + " in all"
                          : describeTerms(route.spans.front()));
  for (const Span &span : route.spans) {
    if (isPatched)
      line("",
           fmt::format("{} from {} to {}: {}", span.isTrunk ? "trunk" : "cord",
                       fabric.nameOf(span.from), fabric.nameOf(span.to),
                       describeTerms(span)));
    if (span.source == RouteSource::Trays)
      line("", "along the trays " + describePath(*fabric.floor, span));
  }
}

void TracePrinter::printDecision(LinkId id, const MediaDecision &decision) {
  using Source = MediaDecision::Source;
  const std::string place =
      decision.list.isValid() ? " at " + sources.describe(decision.list) : "";
  if (decision.source != Source::Use)
    return line(
        "",
        fmt::format("{}, since cages are shared with {}, which {}{}",
                    decision.medium, decision.leader,
                    decision.source == Source::Via ? "has `via`" : "is locked",
                    place));
  const PartList &own =
      fabric.partLists[fabric.statementOf(fabric.links[id]).use];
  line("",
       fmt::format("{} is the first medium{} that suits {}", decision.medium,
                   own.range == decision.list ? "" : " of the list" + place,
                   decision.links == 1
                       ? "the link"
                       : fmt::format("all {} links that share cages",
                                     grouped(decision.links))));
  for (const MediaDecision::RuledOut &earlier : decision.earlier)
    line("", fmt::format("not {}: on {}, {}", earlier.medium, earlier.link,
                         earlier.reason));
}

const MovedEnd *TracePrinter::moveOf(const End &end) const {
  for (const MovedEnd &moved : fabric.movedEnds)
    if (end.device == moved.now.device && end.adapter == moved.now.adapter &&
        end.port == moved.now.port && moved.range.isValid())
      return &moved;
  return nullptr;
}

void TracePrinter::printLockedPorts(LinkId id) {
  if (fabric.pinned.rows.empty())
    return;
  const SourceRange row = fabric.pinned.rows[id];
  if (!row.isValid())
    return line("ports",
                "from the spec, since the lock has no row for this link");
  const Link &link = fabric.links[id];
  line("ports",
       fmt::format("as installed, by the lock at {}{}", sources.describe(row),
                   moveOf(link.a()) || moveOf(link.b()) ? ", but for the `move`"
                                                        : ""));
}

void TracePrinter::printChoice(LinkId id) {
  const Link &link = fabric.links[id];
  const Statement &statement = fabric.statementOf(link);
  if (link.segmentCount == 0)
    return line("parts", isSet(statement.via) || isSet(statement.use)
                             ? "none, since an end has no part"
                             : "none, since it has neither `via` nor `use`");
  const auto placeOf = [&](PartListId list) {
    return sources.describe(fabric.partLists[list].range);
  };
  const auto &pinned = fabric.pinned.parts;
  if (indexOf(id) < pinned.size() && isSet(pinned[id]))
    return line("parts", "as installed, by the lock at " +
                             sources.describe(fabric.pinned.rows[id]));
  if (isSet(statement.via))
    return line("parts", "named by `via` at " + placeOf(statement.via));
  line("parts", "from the `use` list at " + placeOf(statement.use));
  if (const MediaDecision *decision =
          log.find(isSet(link.a().cage) ? link.a().cage : link.b().cage))
    printDecision(id, *decision);
}

void TracePrinter::printSource(LinkId id) {
  const Link &link = fabric.links[id];
  const SourceRange range = fabric.statementOf(link).range;
  line("source",
       joinKnown({sources.describe(range),
                  titled("where", fabric.describe(fabric.frameOf(link)))}));
  for (const llvm::StringRef text : llvm::split(sources.textOf(range), '\n'))
    line("", text.trim());
  for (const auto &[make, call] : sources.makesOf(range))
    line("made by", joinKnown({sources.describe(make), "make " + call.str()}));
  for (const End &end : link.ends)
    if (const MovedEnd *moved = moveOf(end))
      line("moved",
           fmt::format("from {} by {}",
                       fabric.describe({end.device, end.adapter, moved->from}),
                       sources.describe(moved->range)));
}

void TracePrinter::printLink(LinkId id) {
  const Link &link = fabric.links[id];
  const Speed speed = fabric.speedOf(link);
  const std::optional<Protocol> protocol = fabric.protocolOf(link);
  out << '\n'
      << printable(joinKnown(
             {fabric.labelOf(link),
              titled("network", fabric.nameOf(fabric.networkOf(link))),
              speed ? speed.str() : "",
              protocol ? describe(*protocol).str() : "",
              titled("phase", fabric.nameOf(link.phase))}))
      << '\n';
  printEnd(id, Side::A);
  printCables(id);
  printEnd(id, Side::B);
  printRoute(id);
  printLockedPorts(id);
  printChoice(id);
  printWaivers(id);
  printSource(id);
}

} // namespace

void printTrace(llvm::ArrayRef<Traced> traced, const Fabric &fabric,
                const MediaLog &log, const SourceManager &sources,
                llvm::raw_ostream &out) {
  TracePrinter printer(fabric, log, sources, out);
  printer.findNeighbours(traced);
  llvm::ListSeparator blankLine("\n");
  for (const Traced &subject : traced) {
    const size_t count = subject.links.size();
    out << blankLine << printable(subject.subject) << ": "
        << printable(
               joinKnown({subject.remark,
                          count == 0 ? "no links" : counted(count, "link")}))
        << '\n';
    for (const LinkId link : subject.links)
      printer.printLink(link);
  }
}

} // namespace fabc
