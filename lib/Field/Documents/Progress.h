// How far each link and each rack has come.
#pragma once

#include "fabc/Field/VerifyReport.h"

namespace fabc::verification {

Store<ir::LinkId, LinkStanding> standingsOf(const Report &report);

/// The racks that have a selected link, in the order of the floor.
std::vector<RackProgress> progressByRack(const Report &report);

/// A line for each rack with work left, and one for them all. Empty if no rack
/// has any.
std::vector<std::string> describeProgress(const Report &report);

/// A line that counts the changes, and one that names those of each kind.
std::vector<std::string> describe(const ChangesSince &since,
                                  const Verification &result);

} // namespace fabc::verification
