#include "fabc/Support/NamePattern.h"

#include "fabc/Support/Digits.h"
#include "fabc/Support/Format.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

namespace fabc {
namespace {

/// The first `mark` that is in no brackets and no string.
size_t findOutside(llvm::StringRef text, char mark) {
  bool isInRange = false, isInString = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"')
      isInString = !isInString;
    else if (!isInString && !isInRange && c == mark)
      return at;
    else if (!isInString && (c == '[' || c == ']'))
      isInRange = c == '[';
  }
  return llvm::StringRef::npos;
}

bool isQuoted(llvm::StringRef text) {
  return text.size() >= 2 && text.front() == '"' && text.back() == '"';
}

llvm::StringRef unquoted(llvm::StringRef text) {
  return isQuoted(text) ? text.drop_front().drop_back() : text;
}

bool isLetter(llvm::StringRef text) {
  return text.size() == 1 && llvm::isAlpha(text.front());
}

llvm::Error badSpan(llvm::StringRef span) {
  if (const auto [low, high] = span.split('-');
      (isDigits(low) && isDigits(high)) || (isLetter(low) && isLetter(high)))
    return llvm::createStringError(
        fmt::format("a range is written `{}..{}`, not `{}`", low, high, span));
  if (span.empty())
    return llvm::createStringError("a value is missing between its brackets");
  return llvm::createStringError(fmt::format(
      "`{}` is no number, word or range, such as `01..08` or `A..D`", span));
}

} // namespace

llvm::SmallVector<llvm::StringRef, 2> NamePattern::split(llvm::StringRef text) {
  llvm::SmallVector<llvm::StringRef, 2> items;
  for (size_t comma = 0; comma != llvm::StringRef::npos;) {
    comma = findOutside(text, ',');
    items.push_back(text.take_front(comma).trim());
    text = text.substr(comma).substr(1);
  }
  return items;
}

llvm::Error NamePattern::Piece::addValues(llvm::StringRef span) {
  if (span.count('"') == 2 && isQuoted(span)) {
    texts.push_back(unquoted(span).str());
    return llvm::Error::success();
  }
  const auto [bounds, stepText] = span.split(" by ");
  const llvm::StringRef low = bounds.split("..").first.trim();
  const llvm::StringRef high =
      bounds.contains("..") ? bounds.split("..").second.trim() : low;
  Numbers values;
  if (!stepText.empty() &&
      (stepText.trim().getAsInteger(10, values.step) || values.step == 0))
    return badSpan(span);

  const bool isOfLetters =
      isLetter(unquoted(low)) && isLetter(unquoted(high)) &&
      llvm::isUpper(unquoted(low)[0]) == llvm::isUpper(unquoted(high)[0]);
  if (isOfLetters) {
    values.first = *unquoted(low).bytes_begin();
    values.last = *unquoted(high).bytes_begin();
  } else if (low.getAsInteger(10, values.first) ||
             high.getAsInteger(10, values.last)) {
    if (span.empty() || !llvm::all_of(span, llvm::isAlnum))
      return badSpan(span);
    texts.push_back(span.str());
    return llvm::Error::success();
  }
  if (values.first > values.last)
    return llvm::createStringError(
        fmt::format("the range `{}` descends", span));

  if (isOfLetters) {
    for (uint64_t letter = values.first; letter <= values.last; ++letter)
      if ((letter - values.first) % values.step == 0)
        texts.emplace_back(1, static_cast<char>(letter));
  } else {
    values.width = low.size() > 1 && low.front() == '0' ? low.size() : 0;
    numbers.push_back(values);
  }
  return llvm::Error::success();
}

llvm::Expected<NamePattern> NamePattern::parse(llvm::StringRef text) {
  NamePattern pattern;
  while (!text.empty()) {
    Piece &piece = pattern.pieces.emplace_back();
    if (text.consume_front("*")) {
      piece.kind = Piece::AnyText;
    } else if (text.consume_front("?")) {
      piece.kind = Piece::AnyCharacter;
    } else if (text.consume_front("[")) {
      piece.kind = Piece::Range;
      const size_t end = findOutside(text, ']');
      if (end == llvm::StringRef::npos)
        return llvm::createStringError("a `[` is not closed");
      for (const llvm::StringRef span : split(text.take_front(end)))
        if (llvm::Error error = piece.addValues(span))
          return error;
      text = text.drop_front(end + 1);
    } else {
      piece.texts.push_back(text.take_front(text.find_first_of("*?[")).str());
      text = text.drop_front(piece.texts.front().size());
    }
  }
  return pattern;
}

bool NamePattern::isPlain() const {
  return llvm::all_of(
      pieces, [](const Piece &piece) { return piece.kind == Piece::Plain; });
}

llvm::SmallVector<size_t, 4>
NamePattern::Piece::lengthsIn(llvm::StringRef rest) const {
  llvm::SmallVector<size_t, 4> lengths;
  if (kind == AnyCharacter && !rest.empty())
    lengths.push_back(std::min<size_t>(
        llvm::getNumBytesForUTF8(*rest.bytes_begin()), rest.size()));
  for (const std::string &text : texts)
    if (rest.starts_with(text))
      lengths.push_back(text.size());
  uint64_t value = 0;
  for (size_t digits = 1; !numbers.empty() && digits <= rest.size() &&
                          !rest.take_front(digits).getAsInteger(10, value);
       ++digits)
    if (llvm::any_of(numbers, [&](const Numbers &range) {
          return value >= range.first && value <= range.last &&
                 (value - range.first) % range.step == 0 &&
                 (range.width == 0 || digits == range.width ||
                  (digits > range.width && rest.front() != '0'));
        }))
      lengths.push_back(digits);
  return lengths;
}

bool NamePattern::matches(llvm::StringRef name) const {
  // The places in the name at which the pieces so far can end.
  llvm::BitVector ends(name.size() + 1);
  ends.set(0);
  for (const Piece &piece : pieces) {
    llvm::BitVector next(ends.size());
    if (piece.kind == Piece::AnyText) {
      for (size_t at = ends.find_first(); at <= name.size(); ++at)
        // Not inside a character.
        next[at] = at == name.size() || (name.bytes_begin()[at] & 0xC0) != 0x80;
    } else {
      for (const unsigned at : ends.set_bits())
        for (const size_t length : piece.lengthsIn(name.drop_front(at)))
          next.set(at + length);
    }
    if (next.none())
      return false;
    ends = std::move(next);
  }
  return ends.test(name.size());
}

} // namespace fabc
