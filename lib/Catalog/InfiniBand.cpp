#include "fabc/Catalog/InfiniBand.h"

namespace fabc {

llvm::ArrayRef<Generation> allGenerations() {
  static constexpr Generation generations[] = {
      {"SDR", {2500}, 2},          {"DDR", Speed::of(5), 5},
      {"QDR", Speed::of(10), 10},  {"FDR10", Speed::of(10), 10},
      {"FDR", Speed::of(14), 14},  {"EDR", Speed::of(25), 25},
      {"HDR", Speed::of(50), 53},  {"NDR", Speed::of(100), 106},
      {"XDR", Speed::of(200), 212}};
  return generations;
}

const Generation *findGeneration(llvm::StringRef name) {
  for (const Generation &generation : allGenerations())
    if (name.equals_insensitive(generation.name))
      return &generation;
  return nullptr;
}

const Generation &generationOf(Speed speed, unsigned lanes) {
  const Generation *fastest = &allGenerations().front();
  for (const Generation &generation : allGenerations())
    if (generation.laneRate > fastest->laneRate &&
        generation.laneRate * lanes <= speed)
      fastest = &generation;
  return *fastest;
}

} // namespace fabc
