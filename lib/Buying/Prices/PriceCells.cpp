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
  // "Ex works" says where, not which days.
  return (heading.contains_insensitive("work") &&
          !heading.contains_insensitive("works")) ||
         heading.contains_insensitive("business");
}

/// 7 for "Lead time (weeks)"; 0 if it names neither days nor weeks.
unsigned daysInUnitOf(llvm::StringRef heading) {
  const bool hasDays = heading.contains_insensitive("day");
  const bool hasWeeks = heading.contains_insensitive("week");
  if (hasDays || hasWeeks)
    return hasDays == hasWeeks ? 0 : (hasDays ? 1 : 7);
  heading = heading.rtrim(" )]");
  return daysIn(heading.substr(heading.find_last_of(" ([_") + 1));
}

/// A number of units of time, in calendar days, rounded up. Five working days,
/// or what is left of five, may span a weekend.
llvm::Expected<int32_t> daysOf(llvm::StringRef number, unsigned daysInUnit,
                               bool isWorking) {
  std::string plain;
  Money units; // any exact decimal
  if (llvm::Error error = plainDecimal(number).moveInto(plain))
    return error;
  if (llvm::Error error = Money::parse(plain).moveInto(units))
    return llvm::createStringError(
        fmt::format("`{}` {}", number, toString(std::move(error))));
  WideCount days =
      (units.millionths * daysInUnit + Money::perUnit - 1) / Money::perUnit;
  if (isWorking)
    days += (days + 4) / 5 * 2;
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

bool isDeclined(llvm::StringRef text) {
  return isOneOfHeadings(text,
                         "no bid|no quote|not quoted|nq|not available|eol");
}

bool isNegative(llvm::StringRef amount) {
  const size_t last = amount.find_last_of("0123456789");
  return last != llvm::StringRef::npos &&
         (amount.take_until(llvm::isDigit).find_first_of("(-") !=
              llvm::StringRef::npos ||
          amount.substr(last + 1).starts_with("-"));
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

bool isLeadTimeHeading(llvm::StringRef heading) {
  return heading.starts_with_insensitive("lead") &&
         (heading.size() == 4 || heading.contains_insensitive("time") ||
          daysInUnitOf(heading) != 0);
}

std::optional<int64_t> piecesIn(llvm::StringRef unit) {
  unit = unit.rtrim('.');
  if (isAnyOf(unit, {"1.0", "1.00", "no", "nos", "st", "stk", "single"}))
    return 1;
  if (isAnyOf(unit, {"pair", "pairs"}))
    return 2;
  constexpr int64_t mostPieces = 1'000'000;
  std::optional<int64_t> count;
  bool isPack = false;
  while (!(unit = unit.ltrim(" -/()")).empty()) {
    if (int64_t number = 0; !unit.consumeInteger(10, number)) {
      if (count || number == 0 || number > mostPieces)
        return std::nullopt;
      count = number;
      continue;
    }
    const llvm::StringRef word = unit.take_while(llvm::isAlpha);
    unit = unit.drop_front(word.size());
    if (isAnyOf(word, {"pk", "pack", "packs", "pkg", "box", "boxes", "bx",
                       "bag", "carton", "ctn", "case", "set"}))
      isPack = true;
    else if (!isAnyOf(word,
                      {"ea", "each", "pc", "pcs", "pce", "piece", "pieces",
                       "unit", "units", "item", "per", "of", "x"}))
      return std::nullopt;
  }
  return count.value_or(isPack ? 0 : 1);
}

llvm::Expected<int32_t> readLeadTime(llvm::StringRef text,
                                     llvm::StringRef heading) {
  if (isAnyOf(text, {"stock", "in stock", "ex stock", "0"}))
    return 0;
  const size_t end = text.find_last_of("0123456789") + 1;
  llvm::StringRef unit = trimmed(text.substr(end)).rtrim('.');
  for (const llvm::StringRef start :
       {"aro", "a.r.o", "(aro)", "after receipt of order", "after order",
        "from order"})
    if (unit.consume_back_insensitive(start))
      unit = unit.rtrim(" .,");
  const bool saysWorking = isAnyOf(unit, {"bd", "wd"}) ||
                           unit.consume_front_insensitive("business ") ||
                           unit.consume_front_insensitive("working ") ||
                           unit.consume_front_insensitive("work ");
  const unsigned daysInUnit = unit.empty() ? daysInUnitOf(heading)
                              : isAnyOf(unit, {"bd", "wd"}) ? 1
                                                            : daysIn(unit);
  if (!llvm::isDigit(text.front()) || (!unit.empty() && daysInUnit == 0))
    return llvm::createStringError(
        fmt::format("`{}` is not a number of days or weeks", text));
  if (daysInUnit == 0)
    return llvm::createStringError(
        fmt::format("`{}` can be days or weeks", text));
  const bool isWorking =
      daysInUnit == 1 &&
      (saysWorking || (countsWorkingDays(heading) &&
                       !unit.starts_with_insensitive("calendar")));

  const llvm::StringRef numbers = text.take_front(end);
  for (const llvm::StringRef dash : {"-", "–", "to", ".."}) {
    const auto [first, last] = numbers.split(dash);
    if (last.empty())
      continue;
    int32_t least = 0, most = 0;
    if (llvm::Error error =
            daysOf(trimmed(first), daysInUnit, isWorking).moveInto(least))
      return error;
    if (llvm::Error error =
            daysOf(trimmed(last), daysInUnit, isWorking).moveInto(most))
      return error;
    return std::max(least, most);
  }
  return daysOf(numbers, daysInUnit, isWorking);
}

} // namespace fabc::prices
