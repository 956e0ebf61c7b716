// Compares what a survey found with the design.
#pragma once

#include "fabc/Analysis/Selection.h"
#include "fabc/Field/Survey.h"

namespace fabc::verification {

enum class Verdict : uint8_t {
  Correct,
  Miswired,
  Missing,
  Unexpected,
  Degraded,
  Unidentified,
  Unchecked, ///< the files could not have seen it
  Excluded,  ///< outside the selection
};

/// Those that a report counts, in its order.
inline constexpr std::array<Verdict, 7> countedVerdicts = {
    Verdict::Correct,    Verdict::Miswired, Verdict::Missing,
    Verdict::Unexpected, Verdict::Degraded, Verdict::Unidentified,
    Verdict::Unchecked};

/// "correct", "miswired".
llvm::StringRef spelling(Verdict verdict);

/// An end of a link that was seen, and as much of it as the design can name.
struct Place {
  /// With no port, only the device is known; with no device, nothing.
  ir::Endpoint at;
  SeenEnd seen;

  bool hasDevice() const { return isSet(at.device); }
  bool isExact() const { return isSet(at.port); }
  bool is(const ir::Endpoint &end) const {
    return at.device == end.device && at.adapter == end.adapter &&
           at.port == end.port;
  }
};

/// A link of the design, a link that was seen, or one that is both.
struct Finding {
  Verdict verdict = Verdict::Unchecked;
  ir::LinkId link = ir::LinkId::None;
  SightingId sighting = SightingId::None;
  /// With a link, in the order of its ends.
  std::array<Place, 2> found;
};

/// One job for the installer.
struct Repair {
  enum class Kind : uint8_t {
    Swap,     ///< two plugs are in each other's ports
    Move,     ///< a cable is in a wrong port
    PowerOn,  ///< no link of `device` was seen
    Connect,  ///< a link is not there
    Remove,   ///< a cable is not in the design
    Inspect,  ///< a link is slow
    Identify, ///< the design cannot name `node`, or its ports
  };
  Kind kind = Kind::Move;
  llvm::SmallVector<uint32_t, 2> findings;
  ir::DeviceId device = ir::DeviceId::None;
  SeenNodeId node = SeenNodeId::None;
};

struct VerifyOptions {
  Selection selection;
  /// Every selected link that was not seen is missing.
  bool isComplete = false;
  bool ignoresSpeed = false;
};

struct Verification {
  /// First one for each link of the design, with the link's index.
  std::vector<Finding> findings;
  /// Each finding that is a fault is in just one of these.
  std::vector<Repair> repairs;
  /// What was assumed, and what was not checked.
  std::vector<std::string> notes;
  std::array<size_t, countedVerdicts.size() + 1> counts = {};

  size_t count(Verdict verdict) const {
    return counts[static_cast<size_t>(verdict)];
  }
  bool isClean() const { return repairs.empty(); }
};

/// Adds to `fabric` the names of ports that were seen but that no link uses.
/// Reports a list of neighbours whose device is not in the design.
Verification verify(ir::Fabric &fabric, const Survey &survey,
                    const VerifyOptions &options, DiagEngine &diags);

/// Which end of a miswired link is in a wrong port; nothing if both are.
std::optional<ir::Side> wrongSideOf(const ir::Fabric &fabric,
                                    const Finding &finding);

} // namespace fabc::verification
