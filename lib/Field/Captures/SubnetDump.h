// Builds the nodes and links of an InfiniBand dump, whatever its format.
#pragma once

#include "CaptureReaders.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

#include <map>

namespace fabc::capture {

struct LinkRate {
  unsigned lanes = 0;         ///< 0 if not known
  llvm::StringRef generation; ///< "HDR"
  bool couldBeFaster = false;
};

/// Reads "4x" and "HDR"; nothing if they are no width and generation.
std::optional<LinkRate> parseRate(llvm::StringRef width,
                                  llvm::StringRef generation);
/// The speed by which a lane of that generation is sold; zero if not known.
Speed laneSpeedOf(llvm::StringRef generation);

class SubnetDump {
public:
  struct Port {
    SeenNodeId node = SeenNodeId::None;
    llvm::StringRef name;
  };

  explicit SubnetDump(const Input &source)
      : input(source), firstNode(source.survey.nodes.size()),
        firstSighting(source.survey.sightings.size()),
        errorsBefore(source.diags.count(Severity::Error)) {}

  SeenNodeId addNode(SeenNode::Kind kind, llvm::StringRef description);
  /// The node of a format that gives port GUIDs only.
  SeenNodeId nodeAt(SeenNode::Kind kind, uint64_t portGuid,
                    llvm::StringRef port, llvm::StringRef description);
  SeenNode &operator[](SeenNodeId node) { return input.survey.nodes[node]; }

  /// Notes a port in the node's own listing, be it up or down.
  void list(Port port);
  /// Notes that the listing of `near` has a link to `far`.
  void link(llvm::StringRef line, Port near, Port far, const LinkRate &rate);
  /// Says that the dump lists switches alone, by design.
  void listsOnlySwitches() { expectsAdapters = false; }

  /// Names the nodes, and reports a dump that is not whole.
  void finish();

private:
  bool isAggregationNode(SeenNodeId node) const;
  void reportOneSided() const;

  const Input &input;
  size_t firstNode, firstSighting, errorsBefore;
  bool expectsAdapters = true;
  std::map<std::pair<uint64_t, ir::Symbol>, SeenNodeId> byGuid;
  /// By node and port.
  llvm::DenseMap<uint64_t, SightingId> linkAt;
  llvm::DenseSet<uint64_t> internalPorts;
  /// For each sighting of this file, whether its far end has listed it too.
  std::vector<bool> isConfirmed;
};

} // namespace fabc::capture
