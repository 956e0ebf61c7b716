// How media were chosen. Lowering keeps this record only on request.
#pragma once

#include "fabc/IR/Ids.h"
#include "fabc/Support/SourceManager.h"

#include <string>
#include <vector>

namespace fabc::ir {

enum class DecisionId : uint32_t { None = UINT32_MAX };

/// The choice of one medium for a media group: links that share cages.
struct MediaDecision {
  enum class Source : uint8_t { Use, Via, Lock };
  struct RuledOut {
    std::string medium;
    std::string link; ///< the one responsible, which may be omitted
    std::string reason;
  };

  size_t links = 0;
  std::string medium;
  /// The list that gave the media, and the link that has it.
  Source source = Source::Use;
  SourceRange list;
  std::string leader;
  std::vector<RuledOut> earlier;
};

struct MediaLog {
  Store<DecisionId, MediaDecision> decisions;
  /// By the cage of a link's end A; `None` or past the end if it has no media.
  Store<CageId, DecisionId> ofCage;

  const MediaDecision *find(CageId cage) const {
    return indexOf(cage) < ofCage.size() && isSet(ofCage[cage])
               ? &decisions[ofCage[cage]]
               : nullptr;
  }
};

} // namespace fabc::ir
