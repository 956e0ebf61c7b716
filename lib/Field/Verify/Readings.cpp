// Which port of the design each reading is of. A link's place is the surer: it
// has had the whole dump to go by, and the order of a host's adapters.
#include "VerifySteps.h"

namespace fabc::verification {

void settleReadings(const Survey &survey, Identities &identities) {
  if (survey.readings.empty())
    return;
  // One node has one GUID in all dumps.
  const auto keyAt = [&](const SeenEnd &end) {
    const uint64_t guid = survey.nodes[end.node].guid;
    return std::tuple(guid, guid ? SeenNodeId::None : end.node, end.port);
  };
  const auto softwareNameAt = [&](const SeenEnd &end) {
    const ir::Symbol adapter = survey.nodes[end.node].adapter;
    const llvm::StringRef port = survey.names[end.port];
    return std::pair(identities.devices[end.node],
                     foldPortName(isSet(adapter) && port == "1"
                                      ? survey.names[adapter]
                                      : port));
  };

  llvm::DenseMap<std::tuple<uint64_t, SeenNodeId, ir::Symbol>, const Place *>
      byPort;
  std::map<std::pair<ir::DeviceId, std::string>, const Place *> bySoftwareName;
  for (const std::array<Place, 2> &places : identities.places)
    for (const Place &place : places) {
      if (!place.isExact())
        continue;
      byPort.try_emplace(keyAt(place.seen), &place);
      if (isSet(place.at.adapter) || place.isGuess || isSet(place.calledAs))
        bySoftwareName.try_emplace(softwareNameAt(place.seen), &place);
    }

  for (Place &place : identities.readings) {
    const Place *known = byPort.lookup(keyAt(place.seen));
    const ir::DeviceId device = identities.devices[place.seen.node];
    // The device may have been found to be another than it calls itself.
    if (!known && (!place.isExact() || place.at.device != device)) {
      const auto named = bySoftwareName.find(softwareNameAt(place.seen));
      known = named == bySoftwareName.end() ? nullptr : named->second;
      place.at = {device};
    }
    if (known)
      place.at = known->at;
  }
}

} // namespace fabc::verification
