// What the page says of each device and link.
#include "PageData.h"

#include "fabc/Analysis/FreePorts.h"
#include "fabc/Analysis/LineCards.h"
#include "fabc/Analysis/Waivers.h"
#include "fabc/Catalog/Media.h"
#include "fabc/Emit/LinkText.h"
#include "fabc/IR/Route.h"
#include "fabc/IR/Sockets.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace fabc::report {
namespace {

using namespace ir;

struct CageState {
  uint8_t ways = 0, upperWays = 0;
  bool isFitted = true, isDisabled = false;
  uint16_t reservedLanes = 0, otherLanes = 0, freeLanes = 0;

  auto operator<=>(const CageState &) const = default;
};

class DetailWriter {
public:
  DetailWriter(PageData &data, const EmitInput &source, const Scene &pictured)
      : input(source), scene(pictured), fabric(source.fabric), text(fabric),
        devices(data.addTable(
            "devices", {"id", "name", "hostname", "role", "part", "phase",
                        "kind", "hall", "rack", "units", "portFace",
                        "isSelected", "isExternal", "layout"})),
        members(data.addTable("members", {"network", "group", "device"})),
        cages(data.addTable(
            "cages", {"layout", "index", "name", "bay", "isManagement", "lanes",
                      "ways", "upperWays", "isDisabled", "reservedLanes",
                      "otherLanes", "freeLanes", "ports"})),
        bays(data.addTable("bays", {"device", "name", "card", "phase"})),
        fittings(data.addTable("fittings", {"link", "side", "kind", "part"})),
        waived(data.addTable("waived", {"link", "code", "reason"})),
        links(data.addTable(
            "links",
            {"label",        "network",  "phase",   "speed",       "source",
             "route",        "aDevice",  "aPort",   "aVendorPort", "aCard",
             "aModule",      "aCage",    "aLane",   "bDevice",     "bPort",
             "bVendorPort",  "bCard",    "bModule", "bCage",       "bLane",
             "segmentCount", "spanCount"})),
        segments(
            data.addTable("segments", {"part", "id", "leg", "plugs", "channel",
                                       "from", "fromPort", "to", "toPort"})),
        spans(data.addTable("spans",
                            {"from", "to", "source", "length", "rise", "along",
                             "drop", "slack", "inPathways", "path"})) {}

  void addAll(llvm::ArrayRef<FoldedNetwork> networks) {
    isListed = scene.stressed;
    for (const RackTotals &totals : scene.racks) {
      isListed[fabric.floor->racks[totals.rack].device] = true;
      for (const DeviceLoad &load : totals.devices)
        isListed[load.device] = true;
    }
    otherLanes.resize(fabric.cages.size());
    const FreePorts freePorts(fabric);
    sourceLines.resize(fabric.statements.size());
    for (const LinkId id : fabric.links.ids())
      if (input.selection.has(fabric, fabric.links[id]))
        addLink(id);
      else
        leaveOut(fabric.links[id]);
    for (const DeviceId id : fabric.devices.ids())
      if (isListed[id])
        addDevice(id, freePorts);
    for (const FoldedNetwork &network : networks)
      for (const auto [index, group] : llvm::enumerate(network.groups))
        for (const DeviceId id : group.devices)
          members.addRow(
              {reference(network.network), number(index), reference(id)});
  }

private:
  /// A port that the filters leave out must not look free.
  void leaveOut(const Link &link) {
    for (const End &end : link.ends)
      if (isSet(end.cage))
        otherLanes[end.cage] |= fabric.ports[end.port].laneMask();
  }

  /// "hall.fab:13", with no folder, so that it is the same anywhere.
  llvm::StringRef sourceLineOf(StatementId statement) {
    std::string &line = sourceLines[statement];
    const SourceRange range =
        input.sources.inUsersFile(fabric.statements[statement].range);
    if (line.empty() && range.isValid())
      line = fmt::format(
          "{}:{}", llvm::sys::path::filename(input.sources.nameOf(range.file)),
          input.sources.locate(range.file, range.begin).line);
    return line;
  }

  void appendEnd(llvm::SmallVectorImpl<Cell> &row, const End &end,
                 const LinkText::End &words) const {
    const Port &port = fabric.ports[end.port];
    const PartId card =
        isSet(end.adapter) ? fabric.adapters[end.adapter].part : PartId::None;
    row.append({reference(end.device), words.port, words.vendorPort,
                reference(card), reference(fabric.moduleOf(end)),
                number(port.type && !isSet(card) ? port.cage : -1),
                number(port.type ? port.firstLane() : 0)});
  }

  /// What few links have at an end, in the order of the signal's way out.
  void addFittings(const End &end, llvm::StringRef side) {
    const auto add = [&](llvm::StringRef kind, PartId part) {
      fittings.addRow({number(linkCount), side, kind, reference(part)});
    };
    const Port &port = fabric.ports[end.port];
    if (const unsigned bay = fabric.bayOf(end); bay != CageSpec::noBay)
      add("Line card", fabric.catalog[port.part].bays[bay].card);
    if (port.type && port.type->optics)
      add("Built-in optics", port.type->optics->id);
    if (const CageConverters *converters = fabric.convertersIn(end.cage))
      for (const PartId part : converters->parts)
        add("Converter", part);
  }

  void addLink(LinkId id) {
    const Link &link = fabric.links[id];
    text.read(link);
    llvm::SmallVector<Cell, 24> row = {
        text.label,
        reference(fabric.networkOf(link)),
        reference(link.phase),
        text.speed,
        sourceLineOf(link.statement),
        number(fabric.routeLengthOf(link).thousandths)};
    appendEnd(row, link.a(), text.a);
    appendEnd(row, link.b(), text.b);
    const Route route = routeOf(fabric, id);
    const size_t spanCount = route.length ? route.spans.size() : 0;
    row.append({number(link.segmentCount), number(spanCount)});
    links.addRow(row);
    addFittings(link.a(), "a");
    addFittings(link.b(), "b");
    for (const llvm::StringRef code : waivedCodesOf(fabric, id))
      waived.addRow({number(linkCount), code,
                     fabric.waivers[fabric.statementOf(link).waiver].reason});
    ++linkCount;
    for (size_t index = 0; index < link.segmentCount; ++index)
      addSegment(link, index);
    for (const Span &span : llvm::ArrayRef(route.spans).take_front(spanCount))
      addSpan(span);
  }

  /// "1 to 2": which plugs of a shuffle, from end A. Empty for other cables.
  std::string plugsOf(const Segment &segment) const {
    const Part *part = fabric.partOrNull(fabric.cables[segment.cable].part);
    if (!part || !part->cable->isShuffle())
      return {};
    return fmt::format("{} to {}",
                       plugTowards(*part->cable, segment, Side::A) + 1,
                       plugTowards(*part->cable, segment, Side::B) + 1);
  }

  void addSegment(const Link &link, size_t index) {
    const Segment &segment = fabric.segmentsOf(link)[index];
    std::array<Socket, 2> ends = {socketOf(fabric, link, index, Side::A),
                                  socketOf(fabric, link, index, Side::B)};
    // With no panel on the way, the link's own row says as much.
    if (ends[0].position == 0 && ends[1].position == 0)
      ends.fill(Socket());
    for (const Socket &end : ends)
      if (end.isPluggedIn())
        isListed[end.place.device] = true;
    const SocketName from(fabric, ends[0]), to(fabric, ends[1]);
    llvm::SmallString<64> id;
    fabric.appendCableId(id, segment.cable);
    segments.addRow({reference(fabric.cables[segment.cable].part), id,
                     number(segment.leg), plugsOf(segment),
                     number(segment.channel), reference(ends[0].place.device),
                     from.port, reference(ends[1].place.device), to.port});
  }

  void addSpan(const Span &span) {
    isListed[span.from] = isListed[span.to] = true;
    llvm::SmallString<64> path;
    if (span.source == RouteSource::Trays)
      for (const TrayLeg &leg : pathOf(*fabric.floor, span)) {
        fmt::format_to(std::back_inserter(path), "{}{}",
                       path.empty() ? "" : ";", indexOf(leg.hall));
        for (const Point &point : leg.points)
          fmt::format_to(std::back_inserter(path), " {},{}",
                         point.x.thousandths, point.y.thousandths);
      }
    spans.addRow({reference(span.from), reference(span.to),
                  spelling(span.source), number(span.length.thousandths),
                  number(span.rise.thousandths), number(span.along.thousandths),
                  number(span.drop.thousandths), number(span.slack.thousandths),
                  number(span.inPathways.thousandths), path});
  }

  llvm::StringRef kindOf(DeviceId id) const {
    switch (fabric.devices[id].kind) {
    case DeviceKind::Rack:
      return "rack";
    case DeviceKind::Panel:
      return "panel";
    default:
      return scene.tiers[id] > 0 ? "switch" : "other";
    }
  }

  void addDevice(DeviceId id, const FreePorts &freePorts) {
    const Device &device = fabric.devices[id];
    const Mount *mount = mountOf(fabric, id);
    devices.addRow({reference(id), fabric.nameOf(id),
                    fabric.symbols[device.hostname],
                    fabric.roles[device.role].name, reference(device.part),
                    reference(device.phase), kindOf(id), hallNameOf(fabric, id),
                    reference(mount ? fabric.floor->racks[mount->rack].device
                                    : DeviceId::None),
                    mount ? describeUnits(*mount) : "",
                    mount ? spelling(mount->ports) : "",
                    number(scene.stressed[id]), number(device.isExternal),
                    kindOf(id) == "switch" ? number(layoutOf(id, freePorts))
                                           : number(-1)});
    if (isSet(device.part))
      for (const auto [index, bay] :
           llvm::enumerate(fabric.catalog[device.part].bays)) {
        const LineCard *card = cardInBay(fabric, id, index);
        bays.addRow({reference(id), bay.name,
                     reference(card ? bay.card : PartId::None),
                     reference(card ? card->phase : PhaseId::None)});
      }
  }

  /// With line breaks between, which no name holds.
  static std::string portNamesOf(const Part &part, unsigned cage,
                                 const CageState &state) {
    std::vector<std::string> names;
    for (unsigned slot = 0; 2 * slot < state.ways; ++slot)
      names.push_back(switchPortName(part, cage, state.ways, slot));
    for (unsigned slot = (state.upperWays + 1) / 2; slot < state.upperWays;
         ++slot)
      names.push_back(switchPortName(part, cage, state.upperWays, slot));
    return llvm::join(names, "\n");
  }

  /// Switches whose cages are in the same state share their rows.
  int64_t layoutOf(DeviceId owner, const FreePorts &freePorts) {
    const Device &device = fabric.devices[owner];
    if (!isSet(device.part))
      return -1;
    const Part &part = fabric.catalog[device.part];
    const auto &specs = part.cages;
    const auto free = freePorts.byCage(owner);
    std::vector<CageState> states;
    states.reserve(specs.size());
    for (const auto [index, spec] : llvm::enumerate(specs)) {
      const auto id = static_cast<CageId>(indexOf(device.firstCage) + index);
      const Cage &cage = fabric.cages[id];
      const uint8_t ways = cage.ways > 0 ? cage.ways : spec.type->ports;
      states.push_back({ways, cage.upperWays > 0 ? cage.upperWays : ways,
                        isCageFitted(fabric, owner, spec), cage.isDisabled,
                        fabric.reservedLanesOf(id), otherLanes[id],
                        free[index].lanes});
    }
    const auto [entry, isNew] =
        layouts.try_emplace({device.part, states}, layouts.size());
    if (isNew)
      for (const auto [index, spec, state] : llvm::enumerate(specs, states))
        if (state.isFitted)
          cages.addRow(
              {number(entry->second), number(index), spec.name,
               spec.bay == CageSpec::noBay ? "" : part.bays[spec.bay].name,
               number(spec.type->isManagement), number(spec.type->lanes),
               number(state.ways), number(state.upperWays),
               number(state.isDisabled), number(state.reservedLanes),
               number(state.otherLanes), number(state.freeLanes),
               portNamesOf(part, index, state)});
    return entry->second;
  }

  const EmitInput &input;
  const Scene &scene;
  const Fabric &fabric;
  LinkText text;
  Table &devices, &members, &cages, &bays, &fittings, &waived, &links,
      &segments, &spans;
  size_t linkCount = 0; ///< the rows of `links`
  Store<DeviceId, bool> isListed;
  Store<CageId, uint16_t> otherLanes;
  Store<StatementId, std::string> sourceLines;
  std::map<std::pair<PartId, std::vector<CageState>>, int64_t> layouts;
};

} // namespace

void addDetails(PageData &data, const EmitInput &input, const Scene &scene,
                llvm::ArrayRef<FoldedNetwork> networks, bool isDetailed) {
  DetailWriter writer(data, input, scene);
  if (isDetailed)
    writer.addAll(networks);
}

} // namespace fabc::report
