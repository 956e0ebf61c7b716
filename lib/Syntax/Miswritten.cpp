#include "Miswritten.h"

#include "fabc/Support/Units.h"

#include "llvm/ADT/StringSwitch.h"

#include "Tokens.h"

namespace fabc::syntax {

llvm::StringRef unitMeant(llvm::StringRef written) {
  if (written.empty() || !(isWordStart(written[0]) || written == "%"))
    return {};
  if (!llvm::errorToBool(parseNumber("1" + written.str()).takeError()))
    return written;
  // `GB` could be bytes and `mW` is not `MW`, so neither is guessed at.
  if (written.ends_with("B") && written.size() == 2 && written != "DB")
    return {};
  return llvm::StringSwitch<llvm::StringRef>(written.lower())
      .Cases({"gb", "gbps", "gbe", "gbit", "gbs", "gig"}, "G")
      .Cases({"mb", "mbps", "mbit"}, "M")
      .Cases({"tb", "tbps", "tbit"}, "T")
      .Cases({"meter", "meters", "metre", "metres"}, "m")
      .Cases({"ft", "foot", "feet"}, "ft")
      .Cases({"u", "ru"}, "U")
      .Cases({"w", "watt", "watts"}, "W")
      .Case("kw", "kW")
      .Case("db", "dB")
      .Case("km", "km")
      .Case("kg", "kg")
      .Case("percent", "%")
      .Default({});
}

std::string excerpt(llvm::StringRef text) {
  size_t size = std::min({text.size(), text.find_first_of("\r\n"), size_t{60}});
  if (size == text.size())
    return text.str();
  while (size > 0 && (text[size] & 0xC0) == 0x80)
    --size;
  return text.take_front(size).str() + "...";
}

} // namespace fabc::syntax
