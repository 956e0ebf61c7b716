#include "fabc/Support/Format.h"

#include <algorithm>

namespace fabc {

std::string grouped(uint64_t number) {
  std::string text = std::to_string(number);
  for (size_t end = text.size(); end > 3; end -= 3)
    text.insert(end - 3, ",");
  return text;
}

std::string counted(uint64_t number, llvm::StringRef noun,
                    llvm::StringRef plural) {
  if (number == 1)
    return fmt::format("1 {}", noun);
  if (plural.empty())
    return fmt::format("{} {}s", grouped(number), noun);
  return fmt::format("{} {}", grouped(number), plural);
}

std::string listed(llvm::ArrayRef<std::string> items,
                   llvm::StringRef conjunction, size_t most) {
  std::string text;
  for (size_t i = 0; i < std::min(items.size(), most); ++i) {
    if (i > 0)
      text += i + 1 == items.size() ? fmt::format(" {} ", conjunction) : ", ";
    text += items[i];
  }
  if (items.size() > most)
    text +=
        fmt::format(" {} {} more", conjunction, grouped(items.size() - most));
  return text;
}

Speller::Speller(llvm::StringRef written)
    : misspelt(written),
      distanceToBeat(std::clamp<size_t>((written.size() + 2) / 3, 1, 4) + 1) {}

void Speller::consider(llvm::StringRef candidate) {
  if (distanceToBeat == 0 || candidate == misspelt)
    return;
  const unsigned distance =
      misspelt.edit_distance_insensitive(candidate, true, distanceToBeat);
  if (distance < distanceToBeat) {
    distanceToBeat = distance;
    nearest = candidate;
  }
}

} // namespace fabc
