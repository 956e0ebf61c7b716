// The acceptance record: what each link must meet, and what was found.
#pragma once

#include "fabc/Emit/Backend.h"

#include <optional>
#include <string>

namespace fabc {

/// What a capture of the installed fabric shows of one link. Whatever it does
/// not show stays empty. The physical checks have no member here, because only
/// a person at the rack can make them.
struct Observation {
  std::string wiring; ///< "correct", "miswired", "missing"
  std::string link;   ///< "up", "down"
  std::string speed;  ///< as the plan writes it: "400G"
  std::optional<int64_t> errors;
  std::string notes; ///< where a miswired end leads, say

  // These have columns only in a record `withReadings`.
  std::string ber;
  std::optional<int64_t> linkDowns;
  /// Of what is in the cage at each end.
  std::array<llvm::StringRef, 2> parts, serials;
};

/// It may be called on several threads at once.
using Observer = llvm::function_ref<Observation(ir::LinkId)>;

/// Adds a row for each selected link. With no `observe`, every result is empty.
///
///     writeCsv(out, [&](Table &table) { fillAcceptance(input, table, seen);
///     });
void fillAcceptance(const EmitInput &input, Table &output,
                    Observer observe = nullptr, bool withReadings = false);

} // namespace fabc
