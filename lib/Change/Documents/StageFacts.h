// What every form of a plan says of a stage, beyond its steps.
#pragma once

#include "fabc/Change/PlanReport.h"
#include "fabc/Support/NaturalOrder.h"

#include "llvm/ADT/DenseSet.h"

#include <set>

namespace fabc::diff {

/// The modules, modes and racks of some steps.
struct StepFacts {
  struct Mode {
    llvm::StringRef device, cage;
    std::string mode;
  };
  using PartTally = std::map<std::string, size_t, NaturalOrder>;

  std::set<llvm::StringRef, NaturalOrder> racks;
  PartTally fitted, takenOut;
  std::vector<Mode> modes;
};

/// Hosts as Slurm knows them: by `hostname`, if they have one.
struct SlurmHosts {
  std::string list;
  /// Left out: Slurm cannot hold the name, or the host name is not known.
  std::vector<llvm::StringRef> unnamed;
};

/// What the owner of an external device has to do.
struct OwnersWork {
  llvm::StringRef verb, device, card;
};

/// "install", "replace".
llvm::StringRef verbOf(DeviceChange::Kind kind);

class StageFacts {
public:
  explicit StageFacts(const PlanReport &source);

  StepFacts of(llvm::ArrayRef<WorkStep> steps) const;
  /// The cables that these `Plug` steps need, but for trunks. One that several
  /// links share counts once.
  StepFacts::PartTally cordsOf(llvm::ArrayRef<WorkStep> plugSteps) const;
  SlurmHosts slurmHostsOf(llvm::ArrayRef<WorkStep> hostSteps) const;
  std::vector<OwnersWork> ownersWorkOf(const PlanStage &stage) const;
  llvm::StringRef hostOf(const WorkStep &step) const;
  /// The version and link that the row of an unplug, plug or reconfigure has.
  std::pair<const ir::Lock *, ir::ConnectionId>
  linkOf(const WorkStep &step) const;
  /// As it is called once the first steps are done.
  llvm::StringRef nameOf(const ir::Lock &lock, ir::Symbol device) const;

  // Commands. Stages count from 1.
  std::vector<std::string> recordCommands() const;
  std::string labelsCommand(size_t stage) const;
  std::string verifyCommand(size_t stage) const;
  std::string wayBackCommand(size_t stage) const;

private:
  void addRack(const ir::Lock &lock, ir::Symbol device, StepFacts &facts) const;
  void addLink(const WorkStep &step, StepFacts &facts) const;

  const PlanReport &report;
  const Changes &changes;
  const ir::Lock &old, &now;
  llvm::DenseSet<ir::Symbol> external;
  /// Before and after, the rack of each device; a rack is its own.
  std::array<Store<ir::Symbol, ir::Symbol>, 2> racks;
  bool hasHostnames = false;
};

} // namespace fabc::diff
