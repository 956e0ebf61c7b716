// Numbers as spreadsheets show them in different countries.
#include "fabc/Formats/Sheet.h"

#include "fabc/Support/Digits.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc {
namespace {

/// The length of the mark between groups of digits that starts `text`, or 0.
size_t groupMarkLength(llvm::StringRef text, char decimalMark) {
  // After the space: no-break, narrow no-break, and the Swiss apostrophes.
  for (const llvm::StringRef mark :
       {decimalMark == '.' ? "," : ".", " ", "\u00A0", "\u202F", "'", "\u2019"})
    if (text.starts_with(mark))
      return mark.size();
  return 0;
}

/// The plain form of `text`, if it is a number with that decimal mark.
std::optional<std::string> readWith(llvm::StringRef text, char decimalMark) {
  std::string plain = text.consume_front("-") ? "-" : "";
  if (plain.empty())
    text.consume_front("+");
  auto [whole, fraction] = text.split(decimalMark);
  if (text.empty() || (text.contains(decimalMark) && !isDigits(fraction)))
    return std::nullopt;

  const llvm::StringRef first = whole.take_while(llvm::isDigit);
  whole = whole.drop_front(first.size());
  if (!whole.empty() && (first.empty() || first.size() > 3 || first[0] == '0'))
    return std::nullopt;
  plain += first.empty() ? "0" : first;
  while (!whole.empty()) {
    const size_t mark = groupMarkLength(whole, decimalMark);
    const llvm::StringRef group = whole.substr(mark).take_while(llvm::isDigit);
    if (mark == 0 || group.size() != 3)
      return std::nullopt;
    plain += group;
    whole = whole.drop_front(mark + group.size());
  }
  return fraction.empty() ? plain : fmt::format("{}.{}", plain, fraction);
}

} // namespace

char decimalMarkOf(llvm::StringRef text) {
  const bool withPoint = readWith(text, '.').has_value();
  if (withPoint == readWith(text, ',').has_value())
    return 0;
  return withPoint ? '.' : ',';
}

llvm::Expected<std::string> plainDecimal(llvm::StringRef text,
                                         char decimalMark) {
  const std::optional<std::string> withPoint = readWith(text, '.'),
                                   withComma = readWith(text, ',');
  if (!withPoint && !withComma)
    return llvm::createStringError(fmt::format("`{}` is not a number", text));
  if (!withPoint || !withComma || withPoint == withComma)
    return withPoint ? *withPoint : *withComma;
  if (decimalMark)
    return decimalMark == '.' ? *withPoint : *withComma;
  return llvm::createStringError(
      fmt::format("`{}` can mean {} or {}", text, *withPoint, *withComma));
}

} // namespace fabc
