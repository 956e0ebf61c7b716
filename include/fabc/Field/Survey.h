// What discovery dumps and cut sheets say is installed, in their own names.
#pragma once

#include "fabc/IR/Symbols.h"
#include "fabc/Support/SourceManager.h"
#include "fabc/Support/Units.h"

#include <array>
#include <vector>

namespace fabc {

enum class CaptureId : uint32_t { None = UINT32_MAX };
enum class SeenNodeId : uint32_t { None = UINT32_MAX };
enum class SightingId : uint32_t { None = UINT32_MAX };

/// One file.
struct Capture {
  /// What a file can see: a whole InfiniBand subnet, the neighbours of a
  /// device, or whatever its author chose to list.
  enum class Scope : uint8_t { Subnet, Neighbours, Sheet };

  FileId file = FileId::None;
  llvm::StringRef format; ///< "ibnetdiscover -p"
  Scope scope = Scope::Sheet;
  /// It lacks some of its subnet, and was accepted all the same.
  bool isPartial = false;
  /// A sheet of the Cable Validation Tool, whose "3/2" is leg 2 of port 3.
  bool numbersLegs = false;
  uint32_t links = 0;
  /// Those to aggregation nodes: no cables, and not among `links`.
  uint32_t internalLinks = 0;
};

/// Something with ports, as one file knows it.
struct SeenNode {
  /// On InfiniBand each adapter is a node, and a host is only a name.
  enum class Kind : uint8_t { Unknown, Switch, Host, Adapter };

  CaptureId capture = CaptureId::None;
  Kind kind = Kind::Unknown;
  /// Whether the file lists all of its links, rather than naming it as a peer.
  bool isListed = false;
  /// Of the switch or host; `None` if it gives none, or only a factory's.
  ir::Symbol name = ir::Symbol::None;
  ir::Symbol adapter = ir::Symbol::None; ///< "mlx5_4", "HCA-1"
  /// The text that names a switch's model; `None` for a module of a chassis.
  ir::Symbol model = ir::Symbol::None;
  ir::Symbol description = ir::Symbol::None; ///< all that it calls itself
  /// Its highest InfiniBand port number, in use or not; 0 if not known.
  uint32_t highestPort = 0;
  /// All are 0 if not known. A dump may give an adapter's port GUID for its
  /// node GUID or the reverse: `likelyGuid` is the one that `guid` is not.
  uint64_t guid = 0, likelyGuid = 0, systemGuid = 0;
};

struct SeenEnd {
  SeenNodeId node = SeenNodeId::None;
  ir::Symbol port = ir::Symbol::None;
  /// LLDP's other name for the port, which may be free text.
  ir::Symbol otherPort = ir::Symbol::None;
};

/// A link. One file may list it from both ends, but has one Sighting of it.
struct Sighting {
  std::array<SeenEnd, 2> ends;
  SourceRange range;
  Speed speed;                        ///< zero if not known
  ir::Symbol rate = ir::Symbol::None; ///< as InfiniBand spells it: "4xHDR"
  /// It runs on a single lane, or the tool says that it could run faster.
  bool isBelowPar = false;
  /// From a cut sheet.
  ir::Symbol label = ir::Symbol::None;
  Length length;
};

struct Survey {
  struct SkippedRow {
    SourceRange range;
    std::string reason;
    llvm::StringRef help;
  };

  ir::Symbols names;
  Store<CaptureId, Capture> captures;
  Store<SeenNodeId, SeenNode> nodes;
  Store<SightingId, Sighting> sightings;
  std::vector<SkippedRow> skipped;

  const Capture &captureOf(const Sighting &sighting) const {
    return captures[nodes[sighting.ends[0].node].capture];
  }
};

/// One spelling for the many that a port has: lower case, with no blanks,
/// leading zeros, `Port` or `IB`. "Et3/1" is "ethernet3/1", "Port 07" is "7".
std::string foldPortName(llvm::StringRef name);

} // namespace fabc
