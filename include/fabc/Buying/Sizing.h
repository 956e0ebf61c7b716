// From a number of hosts to a rail-optimised fat tree, and the parts for it.
#pragma once

#include "fabc/Catalog/Catalog.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace fabc {

struct SizeRequest {
  static constexpr uint32_t mostHosts = 16'000'000, mostPorts = 4096;
  static constexpr uint32_t mostPlanes = 26; ///< each has a letter

  uint32_t hosts = 0;
  uint32_t rails = 0; ///< 0 for as many as the host is made for
  /// Separate copies of the tree. Each adapter has a port in every one.
  uint32_t planes = 1;
  /// Of a chassis, the part that has a line card in each bay.
  const Part *switchPart = nullptr;
  /// The first of those that allow the fastest link is taken.
  llvm::SmallVector<const Part *, 2> hostParts;
  const Part *card = nullptr; ///< null for built-in adapters, or any that suits
  std::optional<Protocol> protocol;
  Speed speed; ///< zero for the fastest
  Length length = Length::of(30);
  /// The most that a leaf may have.
  Number oversubscription = Number::integer(1);
  /// Of each leaf's ports for hosts; at most one of the two is given.
  uint32_t heldPorts = 0;
  Percent heldShare;
};

/// How one kind of link is cabled.
struct Cabling {
  /// From left to right: module, cable family and module, or one DAC, AOC or
  /// twisted pair. Built-in optics stand as a module.
  llvm::SmallVector<const Part *, 3> parts;
  Speed speed;
  unsigned portsPerCage = 1; ///< at the switch
  Speed laneRate;            ///< at the switch
};

struct Hardware {
  const Part *host = nullptr, *card = nullptr;
  llvm::StringRef adapterLetters; ///< "N", of N1 to N8
  uint32_t rails = 0;
  Protocol protocol = Protocol::InfiniBand;
  /// The switch's cages that are used, which are alike.
  llvm::ArrayRef<CageSpec> cages;
  Cabling down;
  /// Between switches; nothing if the catalog has no parts for that.
  std::optional<Cabling> up;
};

/// The switches of one tier that each switch below them is linked to.
struct UpperTier {
  uint32_t switches = 0, linksEach = 0;
};

/// That of one plane.
struct Topology {
  unsigned tiers = 1;
  /// Of a leaf. A cage that a neighbour puts out of use is in neither.
  std::vector<CageSpec> downCages, upCages;
  uint32_t downPorts = 0, upPorts = 0, heldPorts = 0;
  /// A group has a leaf for each rail, unless rails share them.
  uint32_t groups = 1, hostsPerGroup = 0, leavesPerGroup = 1;
  UpperTier spines;
  /// With three tiers, each pod has its own `spines`, and the n-th spines of
  /// all pods share their `cores`.
  uint32_t pods = 1, groupsPerPod = 0, spineDownCages = 0;
  UpperTier cores;
};

struct Sizing {
  Hardware hardware;
  Topology shape;
};

/// The first sizing that `tryOut` has no objection to. A line of the error may
/// start with "help: ".
llvm::Expected<Sizing>
sizeFabric(const Catalog &catalog, const SizeRequest &request,
           llvm::function_ref<llvm::Error(const Sizing &)> tryOut);

} // namespace fabc
