// Figures of merit, for assertions, `emit stats` and `diff`. A network of
// `None` means the worst of all networks. docs/rules.md defines each figure.
#pragma once

#include "fabc/Analysis/Nodes.h"

namespace fabc {

struct Measure {
  /// In the order of `exceeds`.
  enum class Kind : uint8_t {
    None, ///< there is nothing to measure; `reason` says why
    Known,
    TooCostly, ///< the search was given up
    Unbounded, ///< greater than any number: nothing leaves, or there is no path
  };
  Kind kind = Kind::None;
  Number value;
  /// What is responsible, in a clause: "L1-1 has 12800G arriving and ...".
  std::string reason;
  /// Where the device or link responsible stands in the spec, if one does.
  SourceRange range;
  /// Of a `Known` value that lacks a figure; `reason` says which.
  bool isLowerBound = false;

  static Measure of(Number value, std::string reason = {},
                    SourceRange range = {}) {
    return {Kind::Known, value, std::move(reason), range};
  }
  static Measure atLeast(Number value, std::string reason, SourceRange range) {
    return {Kind::Known, value, std::move(reason), range, true};
  }
  static Measure none(std::string reason) {
    return {Kind::None, {}, std::move(reason), {}};
  }
  /// "1.5", "12.5%", "at least 9W", "unbounded", "unknown" or "n/a".
  std::string str() const;
  /// Likewise, but a large power is in kW and a large speed in T.
  std::string brief() const;
  /// Whether it is greater; anything is greater than `None`.
  bool exceeds(const Measure &other) const;
};

enum class Counted : uint8_t { Links, Cables, Modules, Gpus };

/// Modules include converters, and leave out those of external devices.
uint64_t count(const Nodes &nodes, Counted what, ir::NetworkId network);
/// The devices and adapters of a role; with a network, those linked in it.
uint64_t count(const Nodes &nodes, ir::RoleId role, ir::NetworkId network);

/// For the worst switch of the role, the bandwidth of its downlinks over that
/// of its uplinks. With no role, for the worst switch that has uplinks.
Measure oversubscription(const Nodes &nodes, ir::RoleId role,
                         ir::NetworkId network);

/// The free data ports of the device of the role that has fewest; of one of the
/// role's pools, if that is given. Those of an external device are not known.
Measure freePorts(const Nodes &nodes, ir::RoleId role, const ir::Pool *pool);

/// The links from adapters of hosts of the role (or of any) that are not on
/// their switch's rail, which is the adapter name that most of its links have.
Measure misalignedLinks(const Nodes &nodes, ir::RoleId role,
                        ir::NetworkId network);

Measure longestRoute(const Nodes &nodes, ir::NetworkId network);

/// The links on the longest of the shortest paths between two hosts.
Measure worstHops(const Nodes &nodes, ir::NetworkId network);

/// The most that any rack draws after `lastPhase`; nothing to measure if that
/// of some rack is only a lower bound.
Measure rackPower(const ir::Fabric &fabric, ir::PhaseId lastPhase);

/// The most that a network's switches and line cards draw, with the modules and
/// active cables at both ends of its links; for `None`, all networks together.
/// What networks share counts once, as in Ownership.h.
Measure networkPower(const Nodes &nodes, ir::NetworkId network);
/// The most that the devices or cards of a role draw, with all that is in them.
Measure rolePower(const Nodes &nodes, ir::RoleId role);
/// The roles that have hosts, switches or adapters.
std::vector<ir::RoleId> poweredRoles(const Nodes &nodes);

/// The speeds of the links into the top tier of a tree, added up over its
/// planes. The worst network is that with least.
Measure topBandwidth(const Nodes &nodes, ir::NetworkId network);

/// `Card` is a line card of a chassis.
enum class Failure : uint8_t { Switch, Cable, Card };

/// The most hosts that one failure cuts off from the largest piece that is left
/// of every plane that they are on.
Measure hostsLost(const Nodes &nodes, Failure failure, ir::NetworkId network);

/// The greatest share of the bandwidth of one device's uplinks, peer links
/// aside, that one failure takes from it.
Measure bandwidthLost(const Nodes &nodes, Failure failure,
                      ir::NetworkId network);

struct Losses {
  Measure hostsBySwitch, hostsByCable, bandwidthBySwitch, bandwidthByCable;
  /// Whether some link is on a line card, without which these are not measured.
  bool hasLineCards = false;
  Measure hostsByCard = {}, bandwidthByCard = {};
};
/// All those of one network, for less than they take one by one.
Losses measureLosses(const Nodes &nodes, ir::NetworkId network);

} // namespace fabc
