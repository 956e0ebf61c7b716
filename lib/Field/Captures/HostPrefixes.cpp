#include "HostPrefixes.h"

#include "CaptureReaders.h"

#include "llvm/ADT/MapVector.h"

namespace fabc::capture {
namespace {

/// A file shows in so many lines whether it is of either kind.
constexpr unsigned firstLines = 20;

bool isHostCharacter(char c) {
  return llvm::isAlnum(c) || c == '-' || c == '_' || c == '.';
}

/// Takes `host: ` off a line; empty if it has none.
llvm::StringRef takeHost(llvm::StringRef &line) {
  const llvm::StringRef host = line.take_while(isHostCharacter);
  llvm::StringRef rest = line.substr(host.size());
  if (host.empty() || !rest.consume_front(":") ||
      !(rest.empty() || rest.consume_front(" ")))
    return {};
  line = rest;
  return host;
}

/// Takes a block's heading off `rest`; empty if it starts with none. Hosts that
/// have printed the same are named together: "gpu[1-4] (4)".
llvm::StringRef takeHeading(llvm::StringRef &rest) {
  llvm::StringRef ahead = rest;
  const llvm::StringRef rule = takeFullLine(ahead);
  // Any other rule is a banner's.
  constexpr llvm::StringLiteral ofClush = "---------------",
                                ofDshbak = "----------------";
  if (rule != ofClush && rule != ofDshbak)
    return {};
  const llvm::StringRef host = takeFullLine(ahead).split(" (").first;
  if (takeFullLine(ahead) != rule || llvm::none_of(host, llvm::isAlpha) ||
      !llvm::all_of(host, [](char c) {
        return isHostCharacter(c) || llvm::StringRef("[,]").contains(c);
      }))
    return {};
  rest = ahead;
  return host;
}

} // namespace

std::vector<HostOutput> splitByHost(llvm::StringRef text) {
  unsigned lines = 0, prefixed = 0;
  bool hasBlocks = false;
  for (llvm::StringRef rest = text; lines < firstLines && !rest.trim().empty();
       ++lines) {
    hasBlocks |= !takeHeading(rest).empty();
    llvm::StringRef line = takeFullLine(rest);
    prefixed += takeHost(line).empty() ? 0 : 1;
  }
  if (!hasBlocks && 2 * prefixed <= lines)
    return {};

  llvm::MapVector<llvm::StringRef, HostOutput> outputs;
  llvm::StringRef host;
  for (llvm::StringRef rest = text; !(rest = rest.ltrim("\r\n")).empty();) {
    const auto offset = static_cast<uint32_t>(rest.data() - text.data());
    if (const llvm::StringRef heading = hasBlocks ? takeHeading(rest) : "";
        !heading.empty()) {
      host = heading;
      continue;
    }
    llvm::StringRef line = takeLine(rest);
    if (!hasBlocks)
      host = takeHost(line);
    std::string &own = outputs.try_emplace(host, HostOutput{host, {}, offset})
                           .first->second.text;
    own.append(line).push_back('\n');
  }
  std::vector<HostOutput> all;
  for (auto &[name, output] : outputs)
    all.push_back(std::move(output));
  return all;
}

} // namespace fabc::capture
