#include "fabc/Catalog/Slots.h"

namespace fabc {

bool suits(const Pcie &slot, const Pcie &card) {
  const auto covers = [](unsigned has, unsigned needs) {
    return has == 0 || has >= needs;
  };
  return slot.form == card.form && slot.size >= card.size &&
         covers(slot.generation, card.generation) &&
         covers(slot.lanes, card.lanes);
}

std::string describe(const Pcie &pcie) {
  static constexpr llvm::StringLiteral sizes[] = {"HHHL", "FHHL", "FHFL"};
  std::string text = pcie.form.str();
  if (pcie.generation != 0)
    text += fmt::format(" {}.0", pcie.generation);
  if (pcie.lanes != 0)
    text += fmt::format(" x{}", pcie.lanes);
  return fmt::format("{} {}", text, sizes[static_cast<size_t>(pcie.size)]);
}

} // namespace fabc
