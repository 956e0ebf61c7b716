// The figures by which designs are compared, and the table of them.
#pragma once

#include "fabc/Analysis/Selection.h"
#include "fabc/Buying/Prices.h"

#include <array>

namespace fabc {

enum class Criterion : uint8_t {
  Gpus,
  Switches,
  Links,
  Cables,
  Modules,
  Copper,
  Power,
  Oversubscription,
  Hops,
  TopBandwidth,
  Cost,
  CostPerGpu,
};
inline constexpr size_t criterionCount =
    static_cast<size_t>(Criterion::CostPerGpu) + 1;

/// One figure of one design.
struct Score {
  enum class Kind : uint8_t {
    None, ///< there is nothing to measure
    Exact,
    AtLeast,
    Unknown,
  };
  Kind kind = Kind::None;
  /// What scores are ordered by: millionths of the unit, and zero if unknown.
  WideCount rank = 0;
  /// "1234.5" for a program, and "1.2345kW" for a person; empty with no value.
  std::string plain = {}, text = {};

  bool isOpen() const { return kind >= Kind::AtLeast; }
};

/// It owns all that it says, so that it outlives its fabric.
struct Scorecard {
  std::string design;
  /// Why it does not compile; it then has no scores.
  std::string fault;
  std::array<Score, criterionCount> scores;
  std::string currency;
  /// What leaves some score open, and the design's warnings: a clause each.
  std::vector<std::string> notes;

  Score &operator[](Criterion which) {
    return scores[static_cast<size_t>(which)];
  }
  const Score &operator[](Criterion which) const {
    return scores[static_cast<size_t>(which)];
  }
};

/// `selection` starts at the first phase. With no `prices` there is no cost.
/// `diags` is told of parts with no price.
Scorecard scoreDesign(const ir::Fabric &fabric, const Selection &selection,
                      const PriceList *prices, DiagEngine &diags);

/// A row for each design. These two mark the best of each column.
void writeScoresText(llvm::ArrayRef<Scorecard> cards, llvm::raw_ostream &out);
void writeScoresMarkdown(llvm::ArrayRef<Scorecard> cards,
                         llvm::raw_ostream &out);
void writeScoresCsv(llvm::ArrayRef<Scorecard> cards, llvm::raw_ostream &out);

} // namespace fabc
