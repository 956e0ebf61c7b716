// What discovery dumps and cut sheets say is installed, in their own names.
#pragma once

#include "fabc/IR/Symbols.h"
#include "fabc/Support/SourceManager.h"
#include "fabc/Support/Units.h"

#include "llvm/ADT/SmallVector.h"

#include <array>
#include <optional>
#include <vector>

namespace fabc {

enum class CaptureId : uint32_t { None = UINT32_MAX };
enum class SeenNodeId : uint32_t { None = UINT32_MAX };
enum class SightingId : uint32_t { None = UINT32_MAX };
enum class ReadingId : uint32_t { None = UINT32_MAX };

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
  /// Those to aggregation nodes, and between the chips of one switch: no
  /// cables, and not among `links`.
  uint32_t internalLinks = 0;
  /// The ports that it has readings of, and those of them that hold a part.
  uint32_t ports = 0, modules = 0;
};

/// Something with ports, as one file knows it.
struct SeenNode {
  /// On InfiniBand each adapter is a node, and a host is only a name.
  enum class Kind : uint8_t { Unknown, Switch, Host, Adapter };

  CaptureId capture = CaptureId::None;
  Kind kind = Kind::Unknown;
  /// Whether the file lists all of its links, rather than naming it as a peer.
  bool isListed = false;
  /// All that is known of it is that it keeps a port up. It has no name or
  /// port, and is the second end of just one sighting.
  bool isUnreached = false;
  /// Its `Ethernet8` is named after a lane, as in SONiC, and is not port 8.
  bool countsLanes = false;
  /// Of the switch or host; `None` if it gives none, or only a factory's.
  ir::Symbol name = ir::Symbol::None;
  /// With no `name`: the start of it, which is all that the file has room for.
  ir::Symbol startOfName = ir::Symbol::None;
  ir::Symbol adapter = ir::Symbol::None; ///< "mlx5_4", "HCA-1"
  /// The text that names a switch's model: from LLDP, the system description.
  /// `None` for a chassis that is shown chip by chip, or one of its chips.
  ir::Symbol model = ir::Symbol::None;
  ir::Symbol description = ir::Symbol::None; ///< all that it calls itself
  ir::Symbol role = ir::Symbol::None;        ///< as a sheet words it
  /// From the device's own inventory.
  ir::Symbol partNumber = ir::Symbol::None, serial = ir::Symbol::None;
  /// Its highest InfiniBand port number, in use or not; 0 if not known.
  uint32_t highestPort = 0;
  /// All are 0 if not known. A dump may give an adapter's port GUID for its
  /// node GUID or the reverse: `likelyGuid` is the one that `guid` is not.
  uint64_t guid = 0, likelyGuid = 0, systemGuid = 0;
  /// Of a switch of several chips, which is one node: the GUIDs of the others.
  llvm::SmallVector<uint64_t, 0> chipGuids;
};

struct SeenEnd {
  SeenNodeId node = SeenNodeId::None;
  ir::Symbol port = ir::Symbol::None;
  /// Another name for the port. From LLDP it may be free text.
  ir::Symbol otherPort = ir::Symbol::None;
};

/// How far a link has come up; `Unknown` where a file says only that a cable is
/// there. `Initialize` and `Armed` are a sound cable that carries no data,
/// since no subnet manager has finished with it.
enum class LinkState : uint8_t { Unknown, Initialize, Armed, Up };

/// "up", "initialize"; empty for `Unknown`.
llvm::StringRef spelling(LinkState state);

/// What a cut sheet calls a module or a cable.
struct PartMention {
  ir::Symbol name = ir::Symbol::None;
  /// Its column is one of part numbers. Another may hold ids or descriptions.
  bool isPartNumber = false;
};

/// A link. One file may list it from both ends, but has one Sighting of it.
struct Sighting {
  /// A row of an acceptance record has the planned ends, whatever was found.
  /// Unless it is `Seen`, it is no evidence of a cable between them.
  enum class Recorded : uint8_t {
    Seen,
    Missing, ///< or down
    Miswired,
    Unidentified,
    Unchecked
  };

  std::array<SeenEnd, 2> ends;
  SourceRange range;
  Speed speed;                        ///< zero if not known
  ir::Symbol rate = ir::Symbol::None; ///< as InfiniBand spells it: "4xHDR"
  /// It runs on a single lane, lacks a plane, or the tool says that it could
  /// run faster.
  bool isBelowPar = false;
  /// It is inside a chassis, and is listed only because the design makes each
  /// module a device.
  bool isBackplane = false;
  LinkState state = LinkState::Unknown;
  Recorded recorded = Recorded::Seen;
  /// Those that an acceptance record counts on it.
  uint32_t errors = 0;
  /// From a cut sheet.
  ir::Symbol label = ir::Symbol::None;
  Length length;
  std::array<PartMention, 2> modules;
  PartMention cable;
};

/// How well a port or a link has carried data, as far as the files say.
struct Health {
  /// What the tool itself has found, from the least grave.
  enum class Complaint : uint8_t { None, BadSignal, HighBer, PortDown };

  std::optional<uint64_t> symbolErrors, linkDowns;
  /// Before any correction, and after all: a file's symbol rate, or else its
  /// effective rate.
  std::optional<double> rawBer, ber;
  Complaint complaint = Complaint::None;

  bool isKnown() const {
    return symbolErrors || linkDowns || rawBer || ber ||
           complaint != Complaint::None;
  }
  /// Takes the worse of each figure.
  void include(const Health &other);
};

/// What a file says of one port, other than where its cable leads.
struct PortReading {
  SeenEnd at;
  SourceRange range;
  /// Of the module, or the end of a copper or active cable, that is in it.
  ir::Symbol part = ir::Symbol::None, serial = ir::Symbol::None;
  bool isEmpty = false;
  /// It holds something that gives no part number.
  bool isUnreadable = false;
  Health health = {};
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
  Store<ReadingId, PortReading> readings;
  std::vector<SkippedRow> skipped;
  /// What the readers did not use, or found amiss. Each names its file.
  std::vector<std::string> notes;
  const SourceManager *sources = nullptr;

  /// "leaf1.txt:12".
  std::string lineOf(SourceRange range) const;

  const Capture &captureOf(const Sighting &sighting) const {
    return captures[nodes[sighting.ends[0].node].capture];
  }
};

/// Whether two sightings of one link are two rows of one sheet or list. A link
/// that two files or two devices have seen is no repeat.
bool isRepeat(const Survey &survey, const Sighting &first,
              const Sighting &second);

struct Repeat {
  SourceRange first, second;
};
/// The note that such rows count once. There is at least one.
std::string describeRepeats(const Survey &survey,
                            llvm::ArrayRef<Repeat> repeats);

/// One spelling for the many that a port has: lower case, with no blanks,
/// leading zeros, VLAN, `Port` or `IB`. "Et3/1" is "ethernet3/1", "Port 07" is
/// "7", "etp3a" is "swp3s0", "eth0.100" is "ethernet0", and "Blade 2_Port 1/5"
/// is "l2/u1/5".
std::string foldPortName(llvm::StringRef name);

/// Where on the PCI bus a folded Linux name puts a port, which is the same for
/// "ibp41s0f1" and "enp41s0f1np1"; empty for any other name.
std::string busPlaceOf(llvm::StringRef folded);

} // namespace fabc
