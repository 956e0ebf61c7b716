#include "Quantities.h"

#include "SubnetDump.h"

#include "fabc/Formats/Sheet.h"

#include "llvm/ADT/StringSwitch.h"

namespace fabc::capture {
namespace {

/// Takes the number that starts `text`, in thousandths, and leaves its unit.
std::optional<int64_t> takeAmount(llvm::StringRef &text, char decimalMark = 0) {
  const llvm::StringRef digits = text.take_until(llvm::isAlpha);
  text = text.drop_front(digits.size());
  const std::optional<std::string> plain =
      llvm::expectedToOptional(plainDecimal(digits.trim(), decimalMark));
  const std::optional<Number> number =
      plain ? llvm::expectedToOptional(parseNumber(*plain)) : std::nullopt;
  const std::optional<int64_t> amount =
      number ? number->thousandths() : std::nullopt;
  return amount > 0 && amount <= maxThousandths ? amount : std::nullopt;
}

/// Zero for what is no unit of length.
int64_t micronsIn(llvm::StringRef unit) {
  return llvm::StringSwitch<int64_t>(unit)
      .CasesLower({"m", "metre", "metres", "meter", "meters"}, 1'000'000)
      .CasesLower({"ft", "foot", "feet"}, 304'800)
      .CasesLower({"in", "inch", "inches"}, 25'400)
      .CasesLower({"km", "kilometres", "kilometers"}, 1'000'000'000)
      .CasesLower({"cm", "centimetres", "centimeters"}, 10'000)
      .CaseLower("mm", 1'000)
      .Default(0);
}

} // namespace

Speed speedOf(llvm::StringRef text) {
  if (const Speed lane = laneSpeedOf(text))
    return lane * 4;
  const int64_t amount = takeAmount(text).value_or(0);
  if (text.starts_with_insensitive("M") ||
      (text.empty() && amount >= 1'000'000))
    return {amount / 1000};
  if (text.starts_with_insensitive("T"))
    return {std::min(amount * 1000, maxThousandths)};
  return {text.empty() || text.starts_with_insensitive("G") ? amount : 0};
}

Length lengthOf(llvm::StringRef text, char decimalMark) {
  const int64_t amount = takeAmount(text, decimalMark).value_or(0);
  if (text.empty())
    return {amount};
  const int64_t microns = micronsIn(text);
  if (microns == 0 || amount > INT64_MAX / microns)
    return {};
  return {amount * microns / 1'000'000};
}

bool isNoValue(llvm::StringRef text) {
  return llvm::is_contained({"", "-", "-1", "n/a", "na", "err"},
                            llvm::StringRef(text.lower()));
}

bool readFigure(llvm::StringRef text, std::optional<uint64_t> &count) {
  if (isNoValue(text))
    return true;
  uint64_t number = 0;
  const unsigned base = text.consume_front_insensitive("0x") ? 16 : 10;
  if (text.getAsInteger(base, number))
    return false;
  // ibdiagnet gives -2 for a counter that the device lacks.
  if (number < UINT64_MAX - 1)
    count = number;
  return true;
}

bool readFigure(llvm::StringRef text, std::optional<double> &rate) {
  if (isNoValue(text))
    return true;
  double number = 0;
  if (text.getAsDouble(number) || !(number >= 0 && number <= 1))
    return false;
  // NVIDIA's tools print 15E-255 for no errors.
  constexpr double asGoodAsNone = 1e-200;
  rate = number < asGoodAsNone ? 0 : number;
  return true;
}

llvm::StringRef unitOf(llvm::StringRef heading) {
  const llvm::StringRef open = heading.rtrim(" )]");
  if (const size_t start = open.find_last_of("([");
      start != llvm::StringRef::npos)
    return open.substr(start + 1).trim();
  const llvm::StringRef word = open.substr(open.find_last_of(" _") + 1);
  return micronsIn(word) != 0 || word.ends_with_insensitive("bps") ||
                 word.ends_with_insensitive("b/s")
             ? word
             : "";
}

} // namespace fabc::capture
