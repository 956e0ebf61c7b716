// The steps of verification, in order.
#pragma once

#include "fabc/Field/Verify.h"

namespace fabc::verification {

/// Tells the ports of a fabric apart.
inline uint64_t keyOf(const ir::Endpoint &end) {
  const uint64_t owner = isSet(end.adapter) ? indexOf(end.adapter) | 1U << 31
                                            : indexOf(end.device);
  return owner << 32 | indexOf(end.port);
}

/// Whether a file of that scope can show a link of that protocol.
inline bool canShow(Capture::Scope scope, std::optional<Protocol> protocol) {
  using Scope = Capture::Scope;
  return scope == Scope::Sheet ||
         protocol != (scope == Scope::Subnet ? Protocol::Ethernet
                                             : Protocol::InfiniBand);
}

/// The survey in the names of the design.
struct Identities {
  Store<SeenNodeId, ir::DeviceId> devices;
  Store<SightingId, std::array<Place, 2>> places;
  Store<ReadingId, Place> readings;
  /// Rings or chains of devices, each of which is cabled as the next should be.
  /// `places` takes each for what it is cabled as.
  std::vector<std::vector<Misnaming>> misnamed;
};

Identities identify(ir::Fabric &fabric, const Survey &survey,
                    std::vector<std::string> &notes);

/// Gives each place on an external device with no part the port that the design
/// has there, whatever the device calls it.
void matchOpenEnds(ir::Fabric &fabric, const Survey &survey,
                   Identities &identities);

/// Finds the devices that are cabled as others should be.
void findMisnamed(const ir::Fabric &fabric, Identities &identities);

/// Puts each reading where a link at its port was put, by a guess or whatever
/// else.
void settleReadings(const Survey &survey, Identities &identities);

/// Gives each link the sighting that stands for it. Links with none are left
/// `Unchecked`.
std::vector<Finding> matchLinks(const ir::Fabric &fabric, const Survey &survey,
                                const Identities &identities,
                                const VerifyOptions &options,
                                std::vector<std::string> &notes);

/// Takes each port that was seen, but that no link has, to be of the likeliest
/// layout of its cage.
void settleLayouts(ir::Fabric &fabric, const Survey &survey,
                   llvm::MutableArrayRef<Finding> findings);

/// The phase that the user names, whether or not any of it is there; else the
/// last of which a device was seen.
ir::PhaseId lastExpectedPhase(const ir::Fabric &fabric,
                              const Identities &identities,
                              const VerifyOptions &options);

/// Decides which of the links that were not seen are missing.
void findMissing(const ir::Fabric &fabric, const Survey &survey,
                 const Identities &identities, const VerifyOptions &options,
                 Verification &result);

std::vector<Repair> planRepairs(const ir::Fabric &fabric, const Survey &survey,
                                const Identities &identities,
                                llvm::ArrayRef<Finding> findings);

/// Makes one repair of those that a switch needs if its A and B are reversed.
void joinReversals(const ir::Fabric &fabric, llvm::ArrayRef<Finding> findings,
                   std::vector<Repair> &repairs);

/// Says so if several BMCs are missing and none was heard over LLDP, which many
/// do not send.
void noteSilentBmcs(const ir::Fabric &fabric, const Survey &survey,
                    Verification &result);

/// Groups the missing links by their likeliest cause.
void planMissing(const ir::Fabric &fabric, const Identities &identities,
                 llvm::ArrayRef<Finding> findings,
                 std::vector<Repair> &repairs);

/// These two add their own repairs and notes to `result`.
void findWrongParts(const ir::Fabric &fabric, const Survey &survey,
                    const Identities &identities, const VerifyOptions &options,
                    Verification &result);
void judgeHealth(const ir::Fabric &fabric, const Survey &survey,
                 const Identities &identities, const VerifyOptions &options,
                 Verification &result);

} // namespace fabc::verification
