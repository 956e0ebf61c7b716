// Runs ranges, and keeps count of the work against the limits.
#pragma once

#include "Evaluator.h"

#include "fabc/Elaborate/Options.h"

namespace fabc::elab {

/// How much a spec makes. The counts stop at their greatest value.
struct Size {
  uint64_t links = 0, devices = 0, steps = 0;
};

/// A body returns false to stop after a fault; so then does its caller.
class Expander {
public:
  using Body = llvm::function_ref<bool()>;
  using NameBody = llvm::function_ref<bool(llvm::StringRef)>;

  Expander(Evaluator &evaluator, const Limits &allowed)
      : eval(evaluator), limits(allowed) {}

  /// Starts the counts afresh. While measuring, names are not spelled, and a
  /// body that does not look at its index runs once and counts for every
  /// value; so a spec is sized without being expanded.
  void startPass(bool measures) {
    size = {};
    isMeasuring = measures;
  }

  /// Runs `body` with the index bound to each value in turn.
  bool forEachValue(const ast::Range &range, Body body);
  /// Runs `body` for each element of `name`, with its indices bound.
  bool forEachName(const ast::Name &name, NameBody body);

  /// The elements of a name that stands for a short list, such as of cages.
  bool forEachListed(const ast::Name &name, NameBody body);

  /// Counts what is made: `add(size.links, 1)`.
  static void add(uint64_t &counter, uint64_t more) {
    counter = llvm::SaturatingAdd(counter, more);
  }
  /// Reports, at the current statement, a count that is past its limit.
  /// `isWhole` says that the statement has been counted to its end.
  bool checkLimits(bool isWhole = false) {
    return hasRoomFor(size) || reportLimit(size, isWhole);
  }
  bool hasRoomFor(const Size &total) const {
    return total.links <= limits.links && total.devices <= limits.devices &&
           total.steps <= limits.steps;
  }

  Size size;
  SourceRange statement;
  /// Set once a limit is passed; nothing more should run.
  bool isOverLimit = false;

private:
  /// Evenly spaced numbers or letters, or one text.
  struct Sequence {
    int64_t first = 0, step = 1;
    uint64_t count = 1;
    unsigned paddedWidth = 0;
    bool isLetters = false;
    std::string text;

    int64_t last() const {
      return first + static_cast<int64_t>(count - 1) * step;
    }
  };

  std::optional<Sequence> sequenceOf(const ast::RangeItem &span);
  std::optional<int64_t> boundOf(const SpecValue &value, const ast::Expr &expr,
                                 bool isLetter);
  bool checkDistinct(llvm::ArrayRef<Sequence> sequences, uint64_t values,
                     const ast::Range &range);
  Size certainSize() const;
  bool iterate(llvm::ArrayRef<Sequence> sequences, uint64_t values, Body body);
  bool expand(const ast::Name &name, size_t firstPiece, NameText &out,
              NameBody body);
  bool reportLimit(const Size &reached, bool isWhole);

  Evaluator &eval;
  const Limits &limits;
  bool isMeasuring = false;
};

} // namespace fabc::elab
