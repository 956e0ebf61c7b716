// What a spec asks for beyond its links: the work list of lowering and of the
// checks. Only elaboration adds to it; what comes of it is in the Fabric.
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
  enum class Kind : uint8_t {
    Number,
    Truth,
    Text,
    Metric,
    Function,
    Operation
  };
  Kind kind = Kind::Number;
  SourceRange range;
  Number number;
  bool truth = false;
  /// Text, or the name of a metric or function. An argument of a metric that is
  /// a bare word and names no value is Text too.
  llvm::StringRef text;
  /// If that word is a template's role parameter, the role that it stands for.
  llvm::StringRef role;
  Operator op = Operator::Add;
  std::vector<Condition> operands; ///< or the arguments of a call
};

struct Assertion {
  SourceRange range;
  FrameId frame = FrameId::None;
  Condition condition;
  bool isInEveryPhase = false;
};

/// A name that a device had, and no device has now.
struct FormerName {
  llvm::StringRef name;
  DeviceId device = DeviceId::None;
  SourceRange range; ///< of the `rename` statement
};

struct Intent {
  Store<RequestId, PortRequest> requests;
  /// The requests at the two ends of each link; `None` for the next free port.
  /// It ends with the last link that has one. Its memory is freed once ports
  /// are allocated.
  Store<LinkId, std::array<RequestId, 2>> linkRequests;
  static constexpr std::array noRequests = {RequestId::None, RequestId::None};
  std::array<RequestId, 2> requestsOf(LinkId link) const {
    return indexOf(link) < linkRequests.size() ? linkRequests[link]
                                               : noRequests;
  }

  std::vector<PortSelection> reservations;
  std::vector<Move> moves;
  std::vector<FormerName> formerNames;
  std::vector<Spare> spares;
  std::vector<Assertion> assertions;
  /// The `require qualified` statement; invalid if there is none.
  SourceRange requireQualified;
  /// The codes of the `allow` and `deny` statements.
  std::vector<NameAt> allowed, denied;
};

} // namespace fabc::ir
