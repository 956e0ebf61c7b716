#include "Folding.h"

#include "fabc/Support/Format.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

namespace fabc::site {
namespace {

using Position = Pattern::Position;
using Steps = std::vector<int64_t>;

constexpr llvm::StringLiteral indexNames = "IJKM";
/// A longer string of digits is a serial number or the like.
constexpr size_t maxDigits = 8;

struct Axis {
  size_t count = 0;
  Steps steps; ///< of each number
  auto operator<=>(const Axis &) const = default;
};

/// Patterns whose numbers are those of the first plus whole steps.
struct Fold {
  size_t first = 0;
  llvm::SmallVector<Pattern::Number, 0> numbers;
  std::vector<Axis> dimensions;
};

Steps stepsBetween(const Fold &from, const Fold &to) {
  Steps steps;
  for (const auto &[a, b] : llvm::zip(from.numbers, to.numbers))
    steps.push_back(b.value - a.value);
  return steps;
}

/// Narrows the paddings of `fold` to those that also suit `next`, if any do.
bool absorbWidths(Fold &fold, const Fold &next) {
  for (const auto &[a, b] : llvm::zip(fold.numbers, next.numbers))
    if (a.minWidth > b.maxWidth || b.minWidth > a.maxWidth)
      return false;
  for (const auto &[a, b] : llvm::zip(fold.numbers, next.numbers)) {
    a.minWidth = std::max(a.minWidth, b.minWidth);
    a.maxWidth = std::min(a.maxWidth, b.maxWidth);
  }
  return true;
}

/// Moves the longest fold that starts `rest` to `folded`; returns its length.
size_t takeFold(llvm::ArrayRef<const Fold *> rest, std::vector<Fold> &folded) {
  Fold fold = *rest.front();
  Axis dimension{1, rest.size() > 1 ? stepsBetween(fold, *rest[1]) : Steps()};
  size_t &count = dimension.count;
  while (count < rest.size() &&
         stepsBetween(*rest[count - 1], *rest[count]) == dimension.steps &&
         absorbWidths(fold, *rest[count]))
    ++count;
  // Any two statements would fold, so two must look like one.
  if (count == 1 ||
      (count == 2 && !llvm::all_of(dimension.steps, [](int64_t step) {
         return step == 0 || step == 1;
       }))) {
    folded.push_back(*rest.front());
    return 1;
  }
  fold.dimensions.push_back(dimension);
  folded.push_back(std::move(fold));
  return count;
}

std::vector<Fold> foldOnce(llvm::ArrayRef<Pattern> patterns,
                           llvm::ArrayRef<Fold> folds) {
  std::map<std::pair<llvm::StringRef, std::vector<Axis>>,
           std::vector<const Fold *>>
      alike;
  for (const Fold &fold : folds)
    alike[{patterns[fold.first].shape, fold.dimensions}].push_back(&fold);
  std::vector<Fold> folded;
  for (const auto &[key, members] : alike)
    for (llvm::ArrayRef<const Fold *> rest = members; !rest.empty();)
      rest = rest.drop_front(takeFold(rest, folded));
  llvm::sort(folded,
             [](const Fold &a, const Fold &b) { return a.first < b.first; });
  return folded;
}

/// Writes one fold as a statement.
class FoldWriter {
public:
  FoldWriter(const Pattern &source, const Fold &folded)
      : pattern(source), fold(folded) {
    for (const char c : pattern.shape)
      if (isNumber(c))
        positions.push_back(static_cast<Position>(c));
    for (const Axis &dimension : llvm::reverse(fold.dimensions))
      indices.push_back(indexFor(dimension));
  }

  std::string str() const {
    std::string text, closing;
    for (const Index &index : indices)
      if (!index.isInName) {
        text += fmt::format("for {} in {} < ", index.name, spanOf(index));
        closing += " >";
      }
    size_t number = 0;
    for (const char c : pattern.shape)
      if (isNumber(c))
        text += spell(number++);
      else
        text += c;
    return text + closing;
  }

private:
  struct Index {
    const Axis *dimension = nullptr;
    char name = 'I';
    int64_t start = 1, step = 1;
    unsigned width = 1;
    /// The number whose values it takes, if there is one.
    size_t pivot = SIZE_MAX;
    bool isInName = false;
  };

  static bool isNumber(char c) {
    return c >= static_cast<char>(Position::Subject) &&
           c <= static_cast<char>(Position::PortNumber);
  }

  Index indexFor(const Axis &dimension) const {
    Index index{&dimension, indexNames[indices.size()]};
    size_t subjects = 0;
    for (const auto &[number, step] : llvm::enumerate(dimension.steps)) {
      subjects += step != 0 && positions[number] <= Position::QuotedSubject;
      const bool isOwn =
          llvm::count_if(fold.dimensions, [at = number](const Axis &other) {
            return other.steps[at] != 0;
          }) == 1;
      if (step > 0 && isOwn && index.pivot == SIZE_MAX)
        index.pivot = number;
    }
    if (index.pivot == SIZE_MAX)
      return index;
    index.start = fold.numbers[index.pivot].value;
    index.step = dimension.steps[index.pivot];
    index.isInName =
        subjects == 1 && positions[index.pivot] == Position::Subject;
    if (index.isInName)
      index.width = fold.numbers[index.pivot].minWidth;
    return index;
  }

  static std::string spanOf(const Index &index) {
    const int64_t last =
        index.start +
        index.step * static_cast<int64_t>(index.dimension->count - 1);
    return fmt::format(
        "{:0{}}..{:0{}}{}", index.start, index.width, last, index.width,
        index.step == 1 ? "" : fmt::format(" by {}", index.step));
  }

  /// "2*I-1": the number in terms of the indices.
  std::string formulaOf(size_t number) const {
    int64_t constant = fold.numbers[number].value;
    std::vector<std::pair<int64_t, std::string>> terms;
    for (const Index &index : indices) {
      const int64_t step = index.dimension->steps[number];
      if (step % index.step == 0) {
        terms.emplace_back(step / index.step, std::string(1, index.name));
        constant -= step / index.step * index.start;
      } else {
        // Division rounds down, so the remainder of the start drops out.
        terms.emplace_back(step, fmt::format("{}/{}", index.name, index.step));
        constant -= step * (index.start / index.step);
      }
    }
    std::string formula;
    for (const auto &[factor, term] : terms)
      if (factor != 0)
        formula += fmt::format(
            "{}{}{}", factor < 0 ? '-' : '+', term,
            std::abs(factor) == 1 ? "" : fmt::format("*{}", std::abs(factor)));
    if (formula.starts_with('-'))
      return fmt::format("{}{}", constant, formula);
    return formula.substr(1) + (constant ? fmt::format("{:+}", constant) : "");
  }

  std::string spell(size_t number) const {
    const auto &[value, minWidth, maxWidth] = fold.numbers[number];
    if (llvm::all_of(fold.dimensions, [&](const Axis &dimension) {
          return dimension.steps[number] == 0;
        }))
      return fmt::format("{:0{}}", value, minWidth);

    std::string formula = formulaOf(number);
    unsigned width = 1;
    for (const Index &index : indices) {
      if (index.isInName && index.pivot == number)
        return fmt::format("[{}={}]", index.name, spanOf(index));
      // An index on its own prints as its range does.
      if (formula == llvm::StringRef(&index.name, 1))
        width = index.width;
    }
    if (width < minWidth || width > maxWidth)
      formula += minWidth > 1 ? fmt::format(":0{}", minWidth) : "+0";
    return positions[number] == Position::PortNumber
               ? fmt::format("\"<{}>\"", formula)
               : fmt::format("<{}>", formula);
  }

  const Pattern &pattern;
  const Fold &fold;
  std::vector<Position> positions;
  std::vector<Index> indices;
};

} // namespace

Pattern &Pattern::name(llvm::StringRef spelt, Position position) {
  if (position == Position::Subject && spelt.starts_with("\""))
    position = Position::QuotedSubject;
  while (!spelt.empty()) {
    const llvm::StringRef words = spelt.take_until(llvm::isDigit);
    const llvm::StringRef digits =
        spelt.drop_front(words.size()).take_while(llvm::isDigit);
    spelt = spelt.drop_front(words.size() + digits.size());
    shape += words;
    Number number;
    if (digits.size() > maxDigits || digits.getAsInteger(10, number.value)) {
      shape += digits;
      continue;
    }
    number.maxWidth = digits.size();
    number.minWidth = digits.starts_with("0") ? digits.size() : 1;
    numbers.push_back(number);
    shape += static_cast<char>(position);
  }
  return *this;
}

std::vector<std::string> fold(llvm::ArrayRef<Pattern> patterns) {
  std::vector<Fold> folds;
  for (const auto &[index, pattern] : llvm::enumerate(patterns))
    folds.push_back({index, pattern.numbers, {}});
  for (size_t depth = 0; depth < indexNames.size(); ++depth)
    folds = foldOnce(patterns, folds);
  std::vector<std::string> statements;
  statements.reserve(folds.size());
  for (const Fold &fold : folds)
    statements.push_back(FoldWriter(patterns[fold.first], fold).str());
  return statements;
}

} // namespace fabc::site
