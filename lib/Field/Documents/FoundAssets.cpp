// The asset file of what the files have shown each device and adapter to be.
#include "fabc/Field/VerifyReport.h"
#include "fabc/Formats/Table.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc::verification {
namespace {

using ir::AdapterId;
using ir::DeviceId;
using AssetOwner = std::pair<DeviceId, AdapterId>;

/// How a node was told, from the surest.
enum class Basis : uint8_t { Design, Order, Cabling };
constexpr llvm::StringLiteral basisWords[] = {"design", "order", "cabling"};

/// A value that all who give it must agree on.
class AgreedText {
public:
  void offer(llvm::StringRef value) {
    isDisputed |=
        !value.empty() && !text.empty() && !value.equals_insensitive(text);
    if (text.empty())
      text = value;
  }
  llvm::StringRef get() const {
    return isDisputed ? "" : llvm::StringRef(text);
  }

private:
  std::string text;
  bool isDisputed = false;
};

struct FoundAsset {
  Basis basis = Basis::Design;
  AgreedText hostname, serial;
  /// By the port's place on its adapter. Each may be a node of its own.
  std::map<unsigned, AgreedText> guids, deviceNames;
};

class AssetGatherer {
public:
  explicit AssetGatherer(const Report &report)
      : fabric(report.fabric), survey(report.survey) {
    for (const Finding &finding : report.result.findings)
      if (isSet(finding.link) && isSet(finding.sighting))
        for (const size_t side : {0, 1})
          if (const std::optional<Basis> basis = basisOf(finding, side))
            claims.push_back({&finding.found[side],
                              fabric.links[finding.link].ends[side], *basis});
    // A node that is cabled as two things should be is neither.
    llvm::DenseMap<SeenNodeId, std::optional<AssetOwner>> owners;
    for (const AssetClaim &claim : claims)
      if (auto &owner =
              owners.try_emplace(claim.place->seen.node, ownerOf(claim))
                  .first->second;
          owner != ownerOf(claim))
        owner.reset();
    for (const AssetClaim &claim : claims)
      if (owners[claim.place->seen.node])
        add(claim);
  }

  void fill(Table &table) {
    std::vector<std::pair<AssetOwner, std::array<std::string, 4>>> rows;
    llvm::StringMap<unsigned> uses;
    const auto keyOf = [](const AssetOwner &owner, size_t column,
                          llvm::StringRef value) {
      return fmt::format("{} {} {}", column,
                         column == 3 ? indexOf(owner.first) : 0, value.lower());
    };
    for (const auto &[owner, asset] : assets)
      for (const auto &[column, value] : llvm::enumerate(
               rows.emplace_back(owner, valuesOf(owner, asset)).second))
        ++uses[keyOf(owner, column, value)];

    table.setColumns({"device", "adapter", "hostname", "guid", "serial",
                      "vendor_device", "basis"});
    for (auto &[owner, values] : rows) {
      for (auto [column, value] : llvm::enumerate(values))
        if (uses[keyOf(owner, column, value)] > 1)
          value.clear();
      if (llvm::any_of(values,
                       [](llvm::StringRef value) { return !value.empty(); }))
        table.addRow(
            {fabric.nameOf(owner.first),
             isSet(owner.second) ? fabric.nameOf(owner.second) : "", values[0],
             values[1], values[2], values[3],
             llvm::StringRef(
                 basisWords[static_cast<size_t>(assets[owner].basis)])});
    }
  }

private:
  struct AssetClaim {
    const Place *place;
    ir::Endpoint end;
    Basis basis;
  };

  /// Nothing if the link does not show what is at that end.
  std::optional<Basis> basisOf(const Finding &finding, size_t side) const {
    const Place &place = finding.found[side];
    const ir::Link &link = fabric.links[finding.link];
    if (isSet(place.calledAs) || finding.verdict == Verdict::Excluded)
      return std::nullopt;
    if (place.is(link.ends[side]) && !place.isGuess)
      return Basis::Design;
    if (!finding.found[1 - side].is(link.ends[1 - side]))
      return std::nullopt;
    if (place.is(link.ends[side]))
      return Basis::Order;
    return finding.verdict == Verdict::Unidentified && !place.isNoPort &&
                   !survey.nodes[place.seen.node].isUnreached
               ? std::optional(Basis::Cabling)
               : std::nullopt;
  }

  bool isAdapter(const AssetClaim &claim) const {
    return survey.nodes[claim.place->seen.node].kind == SeenNode::Kind::Adapter;
  }
  AssetOwner ownerOf(const AssetClaim &claim) const {
    return {claim.end.device,
            isAdapter(claim) ? claim.end.adapter : AdapterId::None};
  }

  void add(const AssetClaim &claim) {
    const SeenNode &node = survey.nodes[claim.place->seen.node];
    const std::string guid = node.guid ? ir::spellGuid(node.guid) : "";
    FoundAsset &device = assets[{claim.end.device, AdapterId::None}];
    if (!claim.place->hasDevice() && (isSet(node.name) || !isAdapter(claim))) {
      device.basis = Basis::Cabling;
      device.hostname.offer(survey.names[node.name]);
    }
    if (!isAdapter(claim)) {
      device.guids[1].offer(guid);
      device.serial.offer(survey.names[node.serial]);
    }
    if (!isSet(claim.end.adapter))
      return;

    FoundAsset &adapter = assets[{claim.end.device, claim.end.adapter}];
    adapter.basis = std::max(adapter.basis, claim.basis);
    const unsigned place = std::max(fabric.ports[claim.end.port].ordinal(), 1U);
    if (isAdapter(claim))
      adapter.guids[place].offer(guid);
    const llvm::StringRef port = survey.names[claim.place->seen.port];
    if (claim.basis != Basis::Design && (!isAdapter(claim) || port == "1"))
      adapter.deviceNames[place].offer(
          isAdapter(claim) ? survey.names[node.adapter] : port);
  }

  /// The host name, GUID, serial number and device names. A value of the design
  /// stands, since an asset file may not contradict it.
  std::array<std::string, 4> valuesOf(const AssetOwner &owner,
                                      const FoundAsset &found) const {
    const auto [device, adapter] = owner;
    const ir::Asset known = isSet(adapter)
                                ? fabric.assets.ofAdapter.lookup(adapter)
                                : fabric.assets.ofDevice.lookup(device);
    std::vector<llvm::StringRef> names;
    for (const auto &[place, name] : found.deviceNames)
      if (place == names.size() + 1 && !name.get().empty() &&
          name.get().find_first_of(ir::deviceNameSeparators) ==
              llvm::StringRef::npos)
        names.push_back(name.get());
    const auto either = [](llvm::StringRef first, llvm::StringRef second) {
      return (first.empty() ? second : first).str();
    };
    const llvm::StringRef hostname = found.hostname.get();
    return {
        either(isSet(adapter) ? ""
                              : fabric.symbols[fabric.devices[device].hostname],
               isSet(fabric.findDevice(hostname)) ? "" : hostname),
        either(known.guid ? ir::spellGuid(known.guid) : "",
               found.guids.empty() ? "" : found.guids.begin()->second.get()),
        either(known.serial, found.serial.get()),
        either(known.deviceNames, llvm::join(names, " "))};
  }

  const ir::Fabric &fabric;
  const Survey &survey;
  std::vector<AssetClaim> claims;
  std::map<AssetOwner, FoundAsset> assets;
};

} // namespace

void writeAssets(const Report &report, llvm::raw_ostream &out) {
  AssetGatherer gatherer(report);
  writeCsv(out, [&](Table &table) { gatherer.fill(table); });
}

} // namespace fabc::verification
