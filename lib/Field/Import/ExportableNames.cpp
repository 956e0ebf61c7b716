// Names that other programs' formats can hold. The limits are those of ibsim,
// the strictest.
#include "Site.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace fabc::site {
namespace {

constexpr size_t mostDeviceBytes = 47, mostAdapterBytes = 15;

bool isPlain(char c) {
  return llvm::isAlnum(c) || c == '-' || c == '_' || c == '.';
}

/// "Voltaire-4036-8C9E" for "Voltaire 4036 # 8C9E"; of a long name, its first
/// label.
std::string plainNameOf(llvm::StringRef name, size_t mostBytes) {
  if (name.size() > mostDeviceBytes)
    name = name.split('.').first;
  std::string plain;
  for (const char c : name.drop_until(llvm::isAlnum))
    if (isPlain(c))
      plain += c;
    else if (plain.back() != '-')
      plain += '-';
  const llvm::StringRef kept =
      llvm::StringRef(plain).take_front(mostBytes).rtrim("-.");
  return kept.empty() ? "device" : kept.str();
}

} // namespace

bool isExportable(llvm::StringRef name, bool isAdapter) {
  return !name.empty() && llvm::isAlnum(name.front()) &&
         llvm::all_of(name, isPlain) &&
         name.size() <= (isAdapter ? mostAdapterBytes : mostDeviceBytes);
}

std::string exportablePort(std::string name) {
  if (!llvm::StringRef(name).contains(' '))
    return name;
  // "Port 23" is 23, and "Blade 1_Port 1/5" is L1/U1/5.
  if (const std::string folded = foldPortName(name);
      llvm::all_of(folded, llvm::isDigit) ||
      (llvm::StringRef(name).starts_with_insensitive("blade") &&
       folded.starts_with('l')))
    return llvm::StringRef(folded).upper();
  llvm::erase(name, ' ');
  return name;
}

void nameForExports(Site &site) {
  constexpr size_t roomForNumber = 10;
  llvm::StringSet<> taken;
  for (const SiteDevice &device : site.devices)
    taken.insert(llvm::StringRef(device.name).lower());
  llvm::StringMap<unsigned> copies;
  for (SiteDevice &device : site.devices) {
    if (isExportable(device.name))
      continue;
    device.hostname = plainNameOf(device.name, mostDeviceBytes);
    const std::string stem =
        plainNameOf(device.name, mostDeviceBytes - roomForNumber);
    while (!taken.insert(llvm::StringRef(device.hostname).lower()).second)
      device.hostname = fmt::format("{}-{}", stem, ++copies[stem] + 1);
  }
}

} // namespace fabc::site
