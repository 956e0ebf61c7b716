#include "fabc/Field/Survey.h"

#include "fabc/Support/Digits.h"
#include "fabc/Support/Format.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace fabc {
namespace {

/// Without the ".100" of a Linux VLAN, or the ".0" of a Junos unit. Elsewhere a
/// dot may number the legs of a port.
llvm::StringRef withoutVlan(llvm::StringRef name) {
  const auto [port, unit] = name.rsplit('.');
  const bool isLinux = name.starts_with("en") || name.starts_with("swp") ||
                       name.starts_with("bond") || name.starts_with("ibp") ||
                       name.take_until(llvm::isDigit) == "eth";
  const bool isJunos = unit == "0" && port.contains('-') && port.contains('/');
  return isDigits(unit) && (isJunos || (isLinux && !port.contains('/'))) ? port
                                                                         : name;
}

/// SONiC's "3a" is Cumulus's "3s0".
std::string foldFrontPanel(llvm::StringRef number) {
  const char leg = number.back();
  if (leg < 'a' || leg > 'h')
    return "swp" + number.str();
  return fmt::format("swp{}s{}", number.drop_back(), leg - 'a');
}

} // namespace

llvm::StringRef spelling(LinkState state) {
  static constexpr llvm::StringLiteral words[] = {"", "initialize", "armed",
                                                  "up"};
  return words[static_cast<size_t>(state)];
}

void Health::include(const Health &other) {
  symbolErrors = std::max(symbolErrors, other.symbolErrors);
  linkDowns = std::max(linkDowns, other.linkDowns);
  rawBer = std::max(rawBer, other.rawBer);
  ber = std::max(ber, other.ber);
  complaint = std::max(complaint, other.complaint);
}

std::string Survey::lineOf(SourceRange range) const {
  return fmt::format("{}:{}", sources->nameOf(range.file),
                     sources->locate(range.file, range.begin).line);
}

bool isRepeat(const Survey &survey, const Sighting &first,
              const Sighting &second) {
  const Capture &capture = survey.captureOf(first);
  return &capture == &survey.captureOf(second) &&
         (capture.scope == Capture::Scope::Sheet ||
          first.ends[0].node == second.ends[0].node);
}

std::string describeRepeats(const Survey &survey,
                            llvm::ArrayRef<Repeat> repeats) {
  return fmt::format(
      "{}: this link was seen twice, also at {}, and counts once{}",
      survey.lineOf(repeats.front().second),
      survey.lineOf(repeats.front().first),
      repeats.size() == 1 ? ""
                          : fmt::format(" (and {} like it)",
                                        counted(repeats.size() - 1, "other")));
}

std::string foldPortName(llvm::StringRef name) {
  std::string folded;
  for (const auto &[index, c] : llvm::enumerate(name)) {
    const bool isLeadingZero =
        c == '0' && index + 1 < name.size() && llvm::isDigit(name[index + 1]) &&
        (folded.empty() || !llvm::isDigit(folded.back()));
    if (c != ' ' && !isLeadingZero)
      folded += llvm::toLower(c);
  }
  const llvm::StringRef whole = withoutVlan(folded),
                        word = whole.take_until(llvm::isDigit),
                        rest = whole.drop_front(word.size());
  if (rest.empty())
    return folded;
  if (word == "etp")
    return foldFrontPanel(rest);
  if (const auto [blade, port] = rest.split("_port");
      word == "blade" && !port.empty())
    return fmt::format("l{}/u{}", blade, port);
  const llvm::StringRef meant = llvm::StringSwitch<llvm::StringRef>(word)
                                    .Cases({"port", "ib", "ibport"}, "")
                                    .Cases({"et", "eth"}, "ethernet")
                                    .Case("ma", "management")
                                    .Default(word);
  return meant.str() + rest.str();
}

std::string busPlaceOf(llvm::StringRef folded) {
  if ((!folded.consume_front("en") && !folded.consume_front("ib") &&
       !folded.consume_front("roce")) ||
      !folded.starts_with("p") || !folded.contains('s'))
    return {};
  // A card with one function tells its ports apart by `np` alone.
  const auto [place, port] = folded.split("np");
  if (place.contains('f'))
    return place.str();
  return port.empty() || port == "0" ? place.str() + "f0" : folded.str();
}

} // namespace fabc
