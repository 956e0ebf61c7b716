// Compares what a survey found with the design.
#pragma once

#include "fabc/Analysis/Selection.h"
#include "fabc/Analysis/StandIns.h"
#include "fabc/Field/Survey.h"

#include <set>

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
  /// Of a device that is cabled as `at.device`: the one whose name it has.
  ir::DeviceId calledAs = ir::DeviceId::None;
  /// The design does not give the name, and the order of names suggests `at`.
  bool isGuess = false;
  /// The device's part has no port of that name.
  bool isNoPort = false;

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
  /// With no sighting: a row of an acceptance record that gives the verdict.
  SightingId record = SightingId::None;
  /// It is in its place once the misnamed devices have their right names.
  bool isMisnamed = false;

  bool restsOnGuess() const { return found[0].isGuess || found[1].isGuess; }
};

/// A device that is cabled as another should be.
struct Misnaming {
  ir::DeviceId calledAs, cabledAs;
};

/// A plug that is in the wrong place: the ports of its links there, and where
/// they belong.
struct PlugMove {
  llvm::SmallVector<ir::Endpoint, 2> from, to;
};

/// A switch, module or cable that is not the designed one.
struct WrongPart {
  enum class Kind : uint8_t { Switch, Module, Cable };

  Kind kind = Kind::Module;
  /// Of a switch, just the device.
  ir::Endpoint at;
  const Part *designed = nullptr;
  /// As the file names it; empty for a cage with nothing in it.
  std::string found;
  SourceRange range;
  /// The selected links that it serves.
  llvm::SmallVector<ir::LinkId, 2> links = {};
  /// Whether those would work with all that was found on them.
  Fitness fitness = {};
};

/// What was read in the cages of a link, in the order of its ends.
struct LinkContents {
  std::array<ir::Symbol, 2> parts = {ir::Symbol::None, ir::Symbol::None},
                            serials = {ir::Symbol::None, ir::Symbol::None};
  /// Whether a file, be it only a sheet, says what is at that end.
  std::array<bool, 2> isChecked = {};
  bool isCableChecked = false; ///< by a sheet
};

/// The most that a healthy link may have, where the user has said.
struct HealthLimits {
  std::optional<uint64_t> symbolErrors, linkDowns;
  std::optional<double> ber, rawBer;
};

/// A limit as it is applied.
struct HealthRule {
  llvm::StringRef key, noun; ///< "symbol_errors", "symbol errors"
  double most = 0;
  std::string origin;
};

/// A kind of figure, at one end of a link.
struct HealthGauge {
  /// The key of a `HealthRule`, or "state".
  llvm::StringRef figure;
  uint8_t side = 0;
};

/// One job for the installer.
struct Repair {
  enum class Kind : uint8_t {
    Rename,   ///< devices have each other's names, or places
    Settle,   ///< the files give a port a second cable
    Remove,   ///< a cable is not in the design
    Swap,     ///< two plugs are in each other's ports
    Rotate,   ///< no plug can move until another of them has
    Move,     ///< a cable is in a wrong port
    Reverse,  ///< in the twin-port cages of `device`, A and B are reversed
    Replug,   ///< plugs of cables that links share are in wrong ports
    Trace,    ///< such cables are miswired in a way that no such move explains
    Recheck,  ///< an acceptance record says that a link is wrong
    Install,  ///< nothing in the rack `device` was seen
    PowerOn,  ///< no link of `device` was seen
    Reseat,   ///< all the links of one cage of `device` are not there
    Connect,  ///< a link is not there
    Inspect,  ///< a link is slow, or has errors
    Replace,  ///< parts are not the designed ones, all in the same way
    Service,  ///< a link is past a limit on its errors
    Identify, ///< the design cannot name `node`, or its ports
  };
  Kind kind = Kind::Move;
  llvm::SmallVector<uint32_t, 2> findings;
  ir::DeviceId device = ir::DeviceId::None;
  SeenNodeId node = SeenNodeId::None;
  /// A port that it needs holds a cable that no earlier repair takes out.
  bool isBlocked = false;
  /// Of `Rename`.
  std::vector<Misnaming> misnamed = {};
  /// Of `Replug`.
  std::vector<PlugMove> plugs = {};
  /// Of `Trace`.
  std::vector<ir::CableId> cables = {};
  /// Of `Replace`: indices into `Verification::wrongParts`.
  std::vector<uint32_t> parts = {};
  /// Of `Service`: which limits, and where a file shows it.
  std::string ailment = {};
  /// Of `Service`: what must be read again to see that it is mended.
  std::vector<HealthGauge> gauges = {};
};

struct VerifyOptions {
  Selection selection;
  /// Every selected link that was not seen is missing.
  bool isComplete = false;
  bool ignoresSpeed = false;
  HealthLimits limits = {};
  /// The catalogs that the design does not import; see `PartLookup`.
  std::function<const Catalog *()> loadOtherParts = nullptr;
};

struct Verification {
  /// First one for each link of the design, with the link's index.
  std::vector<Finding> findings;
  /// In the order in which to do them. A finding whose verdict is a fault is in
  /// just one, besides any of the kinds `Replace` and `Service`.
  std::vector<Repair> repairs;
  std::vector<WrongPart> wrongParts;
  /// Each is empty if no file says any such thing.
  Store<ir::LinkId, LinkContents> contents;
  Store<ir::LinkId, Health> health;
  /// Which gauges the files give; see `isRead`.
  Store<ir::LinkId, uint16_t> gaugesRead;
  std::vector<HealthRule> rules;
  /// The switches whose model a file gives.
  std::set<ir::DeviceId> checkedSwitches;
  /// What was assumed, and what was not checked.
  std::vector<std::string> notes;
  std::array<size_t, countedVerdicts.size() + 1> counts = {};

  /// How many of the correct links rest on a guess.
  size_t correctByGuess = 0;
  size_t unhealthy = 0; ///< links

  size_t count(Verdict verdict) const {
    return counts[static_cast<size_t>(verdict)];
  }
  bool isSelected(ir::LinkId link) const {
    return findings[indexOf(link)].verdict != Verdict::Excluded;
  }
  bool isClean() const { return repairs.empty(); }
  bool isRead(ir::LinkId link, HealthGauge gauge) const;
};

/// Adds to `fabric` the names of ports that were seen but that no link uses.
/// Reports a list of neighbours whose device is not in the design.
Verification verify(ir::Fabric &fabric, const Survey &survey,
                    const VerifyOptions &options, DiagEngine &diags);

/// Which end of a miswired link is in a wrong port; nothing if both are.
std::optional<ir::Side> wrongSideOf(const ir::Fabric &fabric,
                                    const Finding &finding);

} // namespace fabc::verification
