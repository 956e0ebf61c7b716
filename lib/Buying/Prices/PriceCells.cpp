#include "PriceCells.h"

#include "fabc/Buying/Prices.h"
#include "fabc/Formats/Sheet.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"

namespace fabc::prices {
namespace {

struct Spellings {
  llvm::StringRef code;
  /// The first is the one that other currencies may have too.
  std::array<llvm::StringRef, 3> signs = {};
};

/// The US dollar is first: see `sharedWith`.
constexpr Spellings currencies[] = {
    {"USD", {"$", "US$"}},
    {"CAD", {"$", "C$", "CA$"}},
    {"AUD", {"$", "A$", "AU$"}},
    {"NZD", {"$", "NZ$"}},
    {"SGD", {"$", "S$"}},
    {"HKD", {"$", "HK$"}},
    {"TWD", {"$", "NT$"}},
    {"MXN", {"$", "MX$"}},
    {"BRL", {"R$"}},
    {"EUR", {"€", "euro", "euros"}},
    {"GBP", {"£"}},
    {"JPY", {"¥", "￥", "円"}},
    {"CNY", {"¥", "￥", "RMB"}},
    {"INR", {"₹"}},
    {"KRW", {"₩"}},
    {"ILS", {"₪"}},
    {"TRY", {"₺"}},
    {"PLN", {"zł"}},
    {"CZK", {"Kč"}},
    {"HUF", {"Ft"}},
    {"CHF", {"Fr."}},
    {"SEK", {"kr", "kr."}},
    {"NOK", {"kr", "kr."}},
    {"DKK", {"kr", "kr."}},
    {"ISK", {"kr", "kr."}},
    {"AED"},
    {"SAR"},
    {"QAR"},
    {"ZAR"},
    {"MYR"},
    {"THB"},
    {"IDR"},
    {"VND"},
    {"PHP"},
    {"RON"},
    {"UAH"},
};

bool isAnyOf(llvm::StringRef text, llvm::ArrayRef<llvm::StringRef> words) {
  return llvm::any_of(words, [&](llvm::StringRef word) {
    return text.equals_insensitive(word);
  });
}

/// 0 for any other word.
unsigned daysIn(llvm::StringRef unit) {
  if (isAnyOf(unit, {"d", "day", "days", "calendar day", "calendar days"}))
    return 1;
  return isAnyOf(unit, {"w", "wk", "wks", "week", "weeks"}) ? 7 : 0;
}

bool countsWorkingDays(llvm::StringRef heading) {
  return heading.contains_insensitive("work") ||
         heading.contains_insensitive("business");
}

/// A number of units of time, in days, rounded up.
llvm::Expected<int32_t> daysOf(llvm::StringRef number, unsigned daysInUnit) {
  std::string plain;
  Money units; // any exact decimal
  if (llvm::Error error = plainDecimal(number).moveInto(plain))
    return error;
  if (llvm::Error error = Money::parse(plain).moveInto(units))
    return llvm::createStringError(
        fmt::format("`{}` {}", number, toString(std::move(error))));
  const WideCount days =
      (units.millionths * daysInUnit + Money::perUnit - 1) / Money::perUnit;
  if (days > mostDays)
    return llvm::createStringError(
        fmt::format("a lead time of `{}` is more than ten years", number));
  return static_cast<int32_t>(days);
}

} // namespace

llvm::StringRef trimmed(llvm::StringRef text) {
  for (size_t before = SIZE_MAX; text.size() < before;) {
    before = text.size();
    text = text.trim();
    for (const llvm::StringRef blank : {"\u00A0", "\u202F"}) {
      text.consume_front(blank);
      text.consume_back(blank);
    }
  }
  return text;
}

bool isLeftOpen(llvm::StringRef text) {
  return isAnyOf(text, {"", "-", "–", "—", "?", "n/a", "na", "#n/a", "tbd",
                        "tbc", "tba", "poa", "on request", "unknown"});
}

std::optional<Currency> Currency::named(llvm::StringRef text) {
  Currency found;
  found.candidates = 0;
  for (const auto &[index, currency] : llvm::enumerate(currencies))
    if (text.equals_insensitive(currency.code) || isAnyOf(text, currency.signs))
      found.candidates |= uint64_t{1} << index;
  if (text.empty() || found.candidates == 0)
    return std::nullopt;
  return found;
}

std::optional<Currency> Currency::narrowedBy(Currency other) const {
  other.candidates &= candidates;
  return other.candidates != 0 ? std::optional(other) : std::nullopt;
}

std::optional<Currency> Currency::sharedWith(Currency other) const {
  const bool isUsDollar = (candidates & other.candidates) == 1;
  if (isGiven() && other.isGiven() && candidates != other.candidates &&
      !isUsDollar)
    return std::nullopt;
  return narrowedBy(other);
}

llvm::StringRef Currency::name() const {
  if (!isGiven())
    return {};
  const Spellings &first = currencies[llvm::countr_zero(candidates)];
  return llvm::has_single_bit(candidates) ? first.code : first.signs[0];
}

WithCurrency splitAmount(llvm::StringRef text) {
  // "1.200,-" and "1'200.-" are whole amounts.
  std::string amount = text.str();
  for (const llvm::StringRef whole : {",--", ".--", ",-", ".-", ",–", ".–"})
    if (const size_t at = amount.find(whole);
        at != std::string::npos && at > 0 && llvm::isDigit(amount[at - 1]) &&
        amount.find_last_of("0123456789") < at)
      amount.replace(at + 1, whole.size() - 1, "00");

  text = amount;
  const llvm::StringRef before = text.take_until(llvm::isDigit);
  const llvm::StringRef after =
      text.substr(text.find_last_of("0123456789") + 1);
  Currency currency;
  for (const bool isFront : {true, false}) {
    const llvm::StringRef mark = isFront ? before : after;
    const std::optional<Currency> named = Currency::named(trimmed(mark));
    const std::optional<Currency> both =
        named ? currency.narrowedBy(*named) : std::nullopt;
    if (both && mark.size() <= text.size()) {
      currency = *both;
      text =
          isFront ? text.drop_front(mark.size()) : text.drop_back(mark.size());
    }
  }
  return {trimmed(text).str(), currency};
}

WithCurrency splitHeading(llvm::StringRef text) {
  const llvm::StringRef open = text.rtrim(" )]");
  const size_t start = open.find_last_of(" ([_,/") + 1;
  const std::optional<Currency> currency = Currency::named(open.substr(start));
  if (!currency)
    return {text.str(), {}};
  llvm::StringRef rest = open.take_front(start).rtrim(" ([_,/");
  if (!rest.consume_back_insensitive(" in"))
    rest.consume_back_insensitive("_in");
  return {rest.str(), *currency};
}

unsigned daysInUnitOf(llvm::StringRef heading) {
  if (countsWorkingDays(heading))
    return 0;
  const bool hasDays = heading.contains_insensitive("day");
  const bool hasWeeks = heading.contains_insensitive("week");
  if (hasDays || hasWeeks)
    return hasDays == hasWeeks ? 0 : (hasDays ? 1 : 7);
  heading = heading.rtrim(" )]");
  return daysIn(heading.substr(heading.find_last_of(" ([_") + 1));
}

llvm::Expected<int32_t> readLeadTime(llvm::StringRef text,
                                     llvm::StringRef heading) {
  if (isAnyOf(text, {"stock", "in stock", "ex stock", "0"}))
    return 0;
  const size_t end = text.find_last_of("0123456789") + 1;
  const llvm::StringRef unit = trimmed(text.substr(end)).rtrim('.');
  const unsigned daysInUnit =
      unit.empty() ? daysInUnitOf(heading) : daysIn(unit);
  if (countsWorkingDays(heading) && llvm::isDigit(text.front()) &&
      daysInUnit != 7 && !unit.starts_with_insensitive("calendar"))
    return llvm::createStringError(fmt::format(
        "under `{}`, `{}` is not a number of calendar days or weeks", heading,
        text));
  if (!llvm::isDigit(text.front()) || (!unit.empty() && daysInUnit == 0))
    return llvm::createStringError(
        fmt::format("`{}` is not a number of calendar days or weeks", text));
  if (daysInUnit == 0)
    return llvm::createStringError(
        fmt::format("`{}` can be days or weeks", text));

  const llvm::StringRef numbers = text.take_front(end);
  for (const llvm::StringRef dash : {"-", "–", "to", ".."}) {
    const auto [first, last] = numbers.split(dash);
    if (last.empty())
      continue;
    int32_t least = 0, most = 0;
    if (llvm::Error error = daysOf(trimmed(first), daysInUnit).moveInto(least))
      return error;
    if (llvm::Error error = daysOf(trimmed(last), daysInUnit).moveInto(most))
      return error;
    return std::max(least, most);
  }
  return daysOf(numbers, daysInUnit);
}

} // namespace fabc::prices
