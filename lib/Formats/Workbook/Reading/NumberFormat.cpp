#include "NumberFormat.h"

#include "fabc/Support/Format.h"

#include "llvm/ADT/StringExtras.h"

#include <chrono>

namespace fabc::xlsx {
namespace {

/// Days up to the year 9999, where spreadsheets end.
constexpr double mostSerialDays = 2'958'465;

std::string showDate(double days, bool countsFrom1904) {
  using namespace std::chrono;
  if (!(days >= 1 && days <= mostSerialDays))
    return "#TIME!";
  const sys_days start = countsFrom1904 ? sys_days(1904y / January / 1)
                                        : sys_days(1899y / December / 30);
  const year_month_day date(start + std::chrono::days(static_cast<int>(days)));
  return fmt::format("#DATE:{}-{:02}-{:02}!", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()));
}

} // namespace

// The ids are those of ECMA-376, part 1, 18.8.30.
NumberFormat::NumberFormat(unsigned id, llvm::StringRef code) {
  if (!code.empty()) {
    read(code);
    return;
  }
  isPercent = id == 9 || id == 10;
  isDate = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) ||
           (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
}

void NumberFormat::read(llvm::StringRef code) {
  std::string digits;
  const auto takeUpTo = [&](char close) {
    const auto [inside, rest] = code.split(close);
    code = rest;
    return inside;
  };
  // Only the first section, which is for positive numbers, is read.
  while (!code.empty() && code.front() != ';') {
    std::string &literal = digits.empty() ? before : after;
    if (code.consume_front_insensitive("General")) {
      digits += '#';
      continue;
    }
    const char c = code.front();
    code = code.drop_front();
    if (c == '"') {
      literal += takeUpTo('"');
    } else if (c == '[') {
      if (llvm::StringRef inside = takeUpTo(']'); inside.consume_front("$"))
        literal += inside.split('-').first;
    } else if (c == '\\' || c == '_' || c == '*') {
      // After the last two, a character is only padding.
      const size_t size =
          1 + code.substr(1)
                  .take_while([](char byte) { return (byte & 0xC0) == 0x80; })
                  .size();
      if (c == '\\')
        literal += code.take_front(size);
      code = code.substr(size);
    } else if (llvm::StringRef("0#?.,@Ee+/").contains(c)) {
      digits += c;
      after.clear();
    } else if (llvm::StringRef("ymdhs").contains(llvm::toLower(c))) {
      isDate = true;
    } else if (c == '%') {
      isPercent = true;
    } else {
      literal += c;
    }
  }
  if (digits.find_first_not_of('0') == std::string::npos)
    leastDigits = digits.size();
}

std::string NumberFormat::show(double value, bool countsFrom1904) const {
  if (isDate)
    return showDate(value, countsFrom1904);
  // A spreadsheet shows 15 digits, which hides the error of binary fractions.
  std::string number = fmt::format("{:.15g}", isPercent ? 100 * value : value);
  if (number.size() < leastDigits && llvm::all_of(number, llvm::isDigit))
    number.insert(0, leastDigits - number.size(), '0');
  return before + number + (isPercent ? "%" : "") + after;
}

} // namespace fabc::xlsx
