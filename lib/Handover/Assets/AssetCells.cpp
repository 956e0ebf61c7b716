#include "AssetCells.h"

#include "fabc/Formats/Sheet.h"
#include "fabc/Support/Digits.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc::assets {
namespace {

/// As for a name in a spec.
constexpr size_t mostBytes = 1024;
constexpr size_t guidDigits = 16;

bool isScientific(llvm::StringRef text) {
  llvm::StringRef rest = text.drop_while(llvm::isDigit);
  if (rest.size() == text.size())
    return false;
  const bool hasFraction = rest.consume_front(".") || rest.consume_front(",");
  rest = rest.drop_while(llvm::isDigit);
  if (!rest.consume_front_insensitive("e"))
    return false;
  // "12E45" and "12E-45" can be serial numbers; "1E-05" is how a number looks.
  const bool hasOneDigit = text.size() - rest.size() == 2;
  const bool hasSign =
      rest.consume_front("+") ||
      ((hasFraction || hasOneDigit) && rest.consume_front("-"));
  return (hasSign || hasFraction) && isDigits(rest);
}

bool hasZeroFraction(llvm::StringRef text) {
  const llvm::StringRef whole = text.take_while(llvm::isDigit),
                        rest = text.drop_front(whole.size());
  return !whole.empty() && llvm::is_contained({".0", ".00", ",0", ",00"}, rest);
}

bool hasThousands(llvm::StringRef text) {
  const auto [first, rest] = text.split(',');
  return isDigits(first) && first.size() <= 3 && !rest.empty() &&
         llvm::all_of(llvm::split(rest, ','), [](llvm::StringRef group) {
           return group.size() == 3 && isDigits(group);
         });
}

} // namespace

bool isBlank(llvm::StringRef text) {
  return text.empty() || text == "-" || text.equals_insensitive("n/a") ||
         text.equals_insensitive("tbd");
}

bool isMangled(llvm::StringRef text) {
  return isScientific(text) || hasZeroFraction(text) || hasThousands(text) ||
         isSpreadsheetError(text);
}

llvm::Error checkIdentifier(llvm::StringRef text) {
  if (text.size() > mostBytes)
    return llvm::createStringError(
        fmt::format("this cell has {}; the limit is {}",
                    counted(text.size(), "byte"), grouped(mostBytes)));
  if (llvm::any_of(
          text, [](char c) { return llvm::isASCII(c) && !llvm::isPrint(c); }))
    return llvm::createStringError(
        "this cell holds a line break or another control character");
  return llvm::Error::success();
}

llvm::Expected<uint64_t> parseGuid(llvm::StringRef text) {
  llvm::StringRef rest = text;
  const bool hasPrefix = rest.consume_front_insensitive("0x");
  std::string digits = rest.str();
  llvm::erase_if(digits,
                 [](char c) { return c == ':' || c == '-' || c == ' '; });
  uint64_t guid = 0;
  if (llvm::StringRef(digits).getAsInteger(16, guid) || guid == 0 ||
      digits.size() > guidDigits)
    return llvm::createStringError(fmt::format("`{}` is not a GUID", text));
  // Otherwise it could be a MAC address, or a number that has lost its zeros.
  if (!hasPrefix && digits.size() != guidDigits)
    return llvm::createStringError(
        fmt::format("`{}` has {}, but a GUID has {}", text,
                    counted(digits.size(), "digit"), guidDigits));
  return guid;
}

} // namespace fabc::assets
