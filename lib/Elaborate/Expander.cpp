#include "Expander.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace fabc::elab {
namespace {

/// Each index is a level of recursion.
constexpr size_t maxIndices = 256;
/// Values out of order are all remembered, to find one that repeats.
constexpr uint64_t maxUnorderedValues = 1'000'000;

/// Adds what `counter` has grown by since `before`, `times` more.
void repeatGrowth(uint64_t &counter, uint64_t before, uint64_t times) {
  Expander::add(counter, llvm::SaturatingMultiply(counter - before, times));
}

} // namespace

std::optional<int64_t> Expander::boundOf(const SpecValue &value,
                                         const ast::Expr &expr, bool isLetter) {
  if (!isLetter)
    return eval.integer(value, expr.range, "a value of a range", -INT32_MAX,
                        INT32_MAX);
  if (value.isText() && value.text.size() == 1 && llvm::isAlpha(value.text[0]))
    return value.text[0];
  if (value)
    eval.report(diag::BadRange, expr.range,
                "a range of text runs between two letters, not {}",
                value.describe());
  return std::nullopt;
}

std::optional<Expander::Sequence>
Expander::sequenceOf(const ast::RangeItem &span) {
  Sequence sequence;
  SpecValue start = eval.evaluate(*span.first);
  if (start.isText() && !span.last && !start.text.empty()) {
    sequence.text = std::move(start.text);
    return sequence;
  }
  sequence.isLetters = start.isText();
  if (const auto *literal = llvm::dyn_cast<ast::NumberExpr>(span.first))
    sequence.paddedWidth = literal->paddedWidth;
  const std::optional<int64_t> first =
      boundOf(start, *span.first, sequence.isLetters);
  if (!first)
    return std::nullopt;
  sequence.first = *first;
  if (!span.last)
    return sequence;

  const SpecValue end = eval.evaluate(*span.last);
  const std::optional<int64_t> last =
      boundOf(end, *span.last, sequence.isLetters);
  const std::optional<int64_t> step =
      span.step ? eval.integer(eval.evaluate(*span.step), span.step->range,
                               "a step", 1, INT32_MAX)
                : 1;
  if (!last || !step)
    return std::nullopt;
  const SourceRange range = span.first->range.through(span.last->range);
  if (sequence.isLetters &&
      llvm::isUpper(start.text[0]) != llvm::isUpper(end.text[0])) {
    eval.report(diag::BadRange, range,
                "this range runs between a capital and a small letter");
    return std::nullopt;
  }
  if (*last < *first - 1) {
    const std::string from =
        sequence.isLetters ? start.text : start.number.str();
    const std::string to = sequence.isLetters ? end.text : end.number.str();
    eval.report(diag::BadRange, range, "this range descends from {} to {}",
                from, to)
        .help("a range ascends; to count down, subtract its index, as in "
              "`<9-I>`");
    return std::nullopt;
  }
  sequence.step = *step;
  sequence.count = *last < *first ? 0 : (*last - *first) / *step + 1;
  return sequence;
}

bool Expander::checkDistinct(llvm::ArrayRef<Sequence> sequences,
                             uint64_t values, const ast::Range &range) {
  const auto overlaps = [](const Sequence &before, const Sequence &after) {
    return !before.text.empty() || !after.text.empty() ||
           before.last() >= after.first;
  };
  if (std::adjacent_find(sequences.begin(), sequences.end(), overlaps) ==
      sequences.end())
    return true;

  if (values > maxUnorderedValues) {
    eval.report(diag::LimitExceeded, range.range,
                "this range has {} values out of order; the limit is {}",
                grouped(values), grouped(maxUnorderedValues))
        .help("list its values in ascending order");
    return false;
  }
  llvm::StringSet<> seen;
  for (const Sequence &sequence : sequences) {
    for (uint64_t i = 0; i < sequence.count; ++i) {
      const int64_t number =
          sequence.first + static_cast<int64_t>(i) * sequence.step;
      std::string value = sequence.text;
      if (value.empty())
        value = sequence.isLetters ? std::string(1, static_cast<char>(number))
                                   : std::to_string(number);
      if (seen.insert(value).second)
        continue;
      eval.report(diag::BadRange, range.range, "this range has {} twice", value)
          .help("for parallel links, use `count`");
      return false;
    }
  }
  return true;
}

/// An enclosing range whose index nothing has read will come to this point
/// again for each of its values. That shows early that nested loops are too
/// big.
Size Expander::certainSize() const {
  Size certain;
  certain.steps = 1;
  for (const uint32_t position : eval.scope.indices())
    if (!eval.scope[position].wasRead)
      certain.steps = llvm::SaturatingMultiply(certain.steps,
                                               eval.scope[position].rangeSize);
  return certain;
}

bool Expander::forEachValue(const ast::Range &range, Body body) {
  llvm::SmallVector<Sequence, 1> sequences;
  uint64_t values = 0;
  for (const ast::RangeItem &span : range.spans) {
    std::optional<Sequence> sequence = sequenceOf(span);
    if (!sequence)
      return false;
    values += sequence->count;
    if (sequence->count != 0)
      sequences.push_back(std::move(*sequence));
  }
  if (values == 0)
    return true;
  if (eval.scope.indices().size() >= maxIndices) {
    eval.diags.report(diag::LimitExceeded, range.range,
                      "ranges nest {} deep here; the limit is {}",
                      maxIndices + 1, maxIndices);
    return false;
  }
  if (!isMeasuring && values > limits.steps)
    return reportLimit({0, 0, values}, false);
  if (!isMeasuring && !checkDistinct(sequences, values, range))
    return false;

  const size_t outer = eval.scope.size();
  eval.scope.bind(range.index, {}, values);
  const bool succeeded = iterate(sequences, values, body);
  eval.scope.popTo(outer);
  return succeeded;
}

bool Expander::iterate(llvm::ArrayRef<Sequence> sequences, uint64_t values,
                       Body body) {
  const size_t index = eval.scope.size() - 1;
  const Size before = size;
  const Size certain = isMeasuring ? certainSize() : Size();
  bool isFirst = isMeasuring;
  for (const Sequence &sequence : sequences) {
    for (uint64_t i = 0; i < sequence.count; ++i) {
      const int64_t number =
          sequence.first + static_cast<int64_t>(i) * sequence.step;
      if (sequence.isLetters)
        eval.scope.step(std::string(1, static_cast<char>(number)));
      else if (!sequence.text.empty())
        eval.scope.step(sequence.text);
      else
        eval.scope.step(number, sequence.paddedWidth);
      add(size.steps, 1);
      if (!body())
        return false;

      if (std::exchange(isFirst, false)) {
        if (!eval.scope[index].wasRead) {
          repeatGrowth(size.links, before.links, values - 1);
          repeatGrowth(size.devices, before.devices, values - 1);
          repeatGrowth(size.steps, before.steps, values - 1);
          return true;
        }
        if (certain.steps > limits.steps)
          return reportLimit(certain, false);
      }
      if (!checkLimits())
        return false;
    }
  }
  return true;
}

bool Expander::forEachName(const ast::Name &name, NameBody body) {
  NameText out;
  return expand(name, 0, out, body);
}

bool Expander::forEachListed(const ast::Name &name, NameBody body) {
  constexpr size_t maxListed = 4096;
  size_t elements = 0;
  return forEachName(name, [&](llvm::StringRef element) {
    if (++elements <= maxListed)
      return body(element);
    eval.diags.report(diag::LimitExceeded, name.range,
                      "this stands for more than {} names, which is the limit "
                      "for a list",
                      grouped(maxListed));
    return false;
  });
}

bool Expander::expand(const ast::Name &name, size_t firstPiece, NameText &out,
                      NameBody body) {
  for (size_t i = firstPiece; i < name.pieces.size(); ++i) {
    const ast::NamePiece &piece = name.pieces[i];
    if (!piece.range) {
      if (!isMeasuring && !eval.append(out, name, piece))
        return false;
      continue;
    }
    const size_t stem = out.text.size(), numberEnd = out.numberEnd;
    const bool isLast = i + 1 == name.pieces.size();
    return forEachValue(*piece.range, [&] {
      out.text.truncate(stem);
      out.numberEnd = numberEnd;
      const Binding &index = eval.scope[eval.scope.size() - 1];
      return (isMeasuring || eval.append(out, name, piece.range->range,
                                         index.value, index.paddedWidth)) &&
             (isLast ? body(out.text) : expand(name, i + 1, out, body));
    });
  }
  if (!isMeasuring && out.text.empty()) {
    eval.report(diag::BadName, name.range, "a name cannot be empty");
    return false;
  }
  return body(out.text);
}

bool Expander::reportLimit(const Size &reached, bool isWhole) {
  struct Excess {
    uint64_t count, limit;
    llvm::StringRef what, flag;
  };
  Excess excess{reached.steps, limits.steps, "elaboration steps",
                "--max-steps"};
  if (reached.links > limits.links)
    excess = {reached.links, limits.links, "links", "--max-links"};
  else if (reached.devices > limits.devices)
    excess = {reached.devices, limits.devices, "devices and adapters",
              "--max-devices"};
  if (!std::exchange(isOverLimit, true))
    eval.diags
        .report(diag::LimitExceeded, statement,
                "this statement takes the spec to {}{} {}; the limit is {}",
                isWhole && excess.count != UINT64_MAX ? "" : "at least ",
                grouped(excess.count), excess.what, grouped(excess.limit))
        .help("check its ranges: every element on the left of an arrow is "
              "linked to every element on the right")
        .help("`{}` raises the limit", excess.flag);
  return false;
}

} // namespace fabc::elab
