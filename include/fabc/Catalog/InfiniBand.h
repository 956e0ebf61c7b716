// The generations of InfiniBand.
#pragma once

#include "fabc/Support/Units.h"

#include "llvm/ADT/ArrayRef.h"

namespace fabc {

struct Generation {
  llvm::StringLiteral name;
  /// The speed by which one lane is sold: four of NDR's make a 400G port.
  Speed laneRate;
  /// The whole Gb/s at which a lane signals, by which `iblinkinfo` names it.
  unsigned signalRate;
};

/// From the slowest. Of two with one rate, the standard one comes first.
llvm::ArrayRef<Generation> allGenerations();

/// In any letter case; null if there is none.
const Generation *findGeneration(llvm::StringRef name);

/// The fastest whose `lanes` lanes do not exceed `speed`; else the slowest.
const Generation &generationOf(Speed speed, unsigned lanes);

} // namespace fabc
