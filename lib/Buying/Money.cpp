#include "fabc/Buying/Money.h"

#include "fabc/Support/Format.h"

#include "llvm/ADT/StringExtras.h"

#include <chrono>

namespace fabc {

llvm::Expected<Money> Money::parse(llvm::StringRef plain) {
  if (plain.starts_with("-"))
    return llvm::createStringError("is negative");
  auto [whole, fraction] = plain.split('.');
  if (whole.empty() || !llvm::all_of(whole, llvm::isDigit) ||
      !llvm::all_of(fraction, llvm::isDigit))
    return llvm::createStringError("is not a number");
  whole = whole.ltrim('0');
  fraction = fraction.rtrim('0');
  if (whole.size() > mostWholeDigits)
    return llvm::createStringError("is too large");
  if (fraction.size() > mostDecimals)
    return llvm::createStringError(
        fmt::format("has more than {} decimals", mostDecimals));
  Money amount;
  for (const char digit :
       fmt::format("{}{:0<{}}", whole, fraction, mostDecimals))
    amount.millionths = amount.millionths * 10 + llvm::hexDigitValue(digit);
  return amount;
}

std::string Money::str() const {
  std::string text = fmt::format("{}.{:06}", millionths / perUnit,
                                 static_cast<uint64_t>(millionths % perUnit));
  while (text.back() == '0' && text[text.size() - 3] != '.')
    text.pop_back();
  return text;
}

std::string Money::grouped() const {
  std::string text = str();
  for (size_t end = text.find('.'); end > 3; end -= 3)
    text.insert(end - 3, 1, ',');
  return text;
}

std::optional<Date> Date::parse(llvm::StringRef text) {
  uint16_t year = 0;
  unsigned month = 0, day = 0;
  if (text.size() != 10 || text[4] != '-' || text[7] != '-' ||
      text.substr(0, 4).getAsInteger(10, year) ||
      text.substr(5, 2).getAsInteger(10, month) ||
      text.substr(8).getAsInteger(10, day) || year < 1970)
    return std::nullopt;
  const std::chrono::year_month_day date = std::chrono::year(year) /
                                           std::chrono::month(month) /
                                           std::chrono::day(day);
  if (!date.ok())
    return std::nullopt;
  return Date{static_cast<int32_t>(
      std::chrono::sys_days(date).time_since_epoch().count())};
}

std::string Date::str() const {
  const std::chrono::year_month_day date{
      std::chrono::sys_days(std::chrono::days(daysSince1970))};
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()));
}

} // namespace fabc
