// What a spec asks for beyond its links: the work list of lowering and of the
// checks.
#pragma once

#include "fabc/IR/Records.h"
#include "fabc/Support/Arithmetic.h"

namespace fabc::ir {

/// What follows the dot of an end. Lowering tells pools, cages and ports apart,
/// since that takes the device's part.
struct PortRequest {
  /// One name, or the set of cages that a range stands for.
  llvm::SmallVector<llvm::StringRef, 1> names;
  bool isSet = false;
  /// The S of `down(S)`, from 1; 0 if there is none.
  uint32_t position = 0;
};

/// Ports of one device or adapter, named by a `reserve` or `move` statement.
struct PortSelection {
  DeviceId device = DeviceId::None;
  AdapterId adapter = AdapterId::None;
  RequestId ports = RequestId::None;
  SourceRange range;
  FrameId frame = FrameId::None;
};

struct Move {
  PortSelection source;
  RequestId target = RequestId::None;
  SourceRange targetRange;
};

/// An end that a `move` has put where it is.
struct MovedEnd {
  Endpoint now;
  PortId from = PortId::None; ///< where it was allocated
  SourceRange range;          ///< of the last `move`
};

/// `panel PA -> panel PB count 64 via TRUNK`: not a link, but positions for
/// links to pass through. Its statement has the count and the part.
struct Trunk {
  std::array<DeviceId, 2> panels = {DeviceId::None, DeviceId::None};
  StatementId statement = StatementId::None;
  FrameId frame = FrameId::None;
  Length route; ///< zero if there is none
  /// Where a lock has it start in each panel, from 1; 0 for the next free.
  std::array<uint32_t, 2> firstPositions = {};
  bool isLocked = false; ///< its statement's `via` is a row of the lock
};

/// A panel that a link's `through` clause names. They are in the order of
/// links, and for one link in the order written.
struct Patch {
  static constexpr uint32_t noTrunk = UINT32_MAX;

  LinkId link = LinkId::None;
  DeviceId panel = DeviceId::None;
  /// Where a lock has each channel go in, from 1; 0 for the next free position.
  std::array<uint32_t, 2> positions = {};
  /// The index of the trunk that it takes from there; lowering fills it in.
  uint32_t trunk = noTrunk;
};

struct Spare {
  enum class Subject : uint8_t { Role, Part, Cables, Modules };
  Subject subject = Subject::Role;
  RoleId role = RoleId::None;
  PartId part = PartId::None; ///< may be a cable family
  /// One of these two is given.
  uint32_t count = 0;
  Percent share;
  SourceRange range;
};

/// The condition of an assertion, with all but its metrics worked out.
struct Condition {
  enum class Kind : uint8_t { Number, Truth, Text, Metric, Operation };
  Kind kind = Kind::Number;
  SourceRange range;
  Number number;
  bool truth = false;
  /// Text, or the name of a metric. An argument of a metric that is a bare word
  /// and names no value is Text too.
  llvm::StringRef text;
  Operator op = Operator::Add;
  std::vector<Condition> operands; ///< or a metric's arguments
};

struct Assertion {
  SourceRange range;
  FrameId frame = FrameId::None;
  Condition condition;
};

struct Intent {
  Store<RequestId, PortRequest> requests;
  /// The requests at the two ends of each link; `None` for the next free port.
  /// It ends with the last link that has one, and is emptied once ports are
  /// allocated.
  Store<LinkId, std::array<RequestId, 2>> linkRequests;
  static constexpr std::array noRequests = {RequestId::None, RequestId::None};
  std::array<RequestId, 2> requestsOf(LinkId link) const {
    return indexOf(link) < linkRequests.size() ? linkRequests[link]
                                               : noRequests;
  }

  std::vector<PortSelection> reservations;
  std::vector<Move> moves;
  std::vector<Trunk> trunks;
  std::vector<Patch> patches;
  /// The installed parts of links, written as a `via` of exact lengths; `None`
  /// or past the end for a link that is free. They overrule the `use` list of
  /// every link that shares them, and must agree with any `via`.
  Store<LinkId, PartListId> pinnedParts;
  /// The start of the row of the lock that each link has claimed; invalid if it
  /// has none. Empty with no lock.
  Store<LinkId, SourceRange> lockRows;
  std::vector<MovedEnd> movedEnds; ///< filled in by lowering
  std::vector<Spare> spares;
  std::vector<Assertion> assertions;
  /// The `require qualified` statement; invalid if there is none.
  SourceRange requireQualified;
};

} // namespace fabc::ir
