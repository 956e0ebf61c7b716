// The parts that were found, while they are compared with the design's.
#pragma once

#include "VerifySteps.h"

namespace fabc::verification {

/// A part that is not the designed one. It is no fault if that one is generic,
/// and this one does its work.
struct OtherPart {
  WrongPart wrong;
  CatalogPart part = {}; ///< empty if no catalog has it
  /// The cage of a module, or the cable.
  ir::CageId cage = ir::CageId::None;
  ir::CableId cable = ir::CableId::None;
  /// The file's words fit several parts, the designed one perhaps among them.
  bool isVague = false;
};

/// Adds the modules and cables that differ, and fills `result.contents`.
void compareMedia(const ir::Fabric &fabric, const Survey &survey,
                  const Identities &identities, const VerifyOptions &options,
                  PartLookup &finder, Verification &result,
                  std::vector<OtherPart> &others);

} // namespace fabc::verification
