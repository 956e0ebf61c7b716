// Wrong parts in an installer's words.
#include "Wording.h"

namespace fabc::verification {

llvm::StringRef spelling(WrongPart::Kind kind) {
  static constexpr llvm::StringLiteral words[] = {"switch", "module", "cable"};
  return words[static_cast<size_t>(kind)];
}

std::string cageNameOf(const ir::Fabric &fabric, const ir::Endpoint &at) {
  if (!isSet(at.port))
    return {};
  const ir::Port &port = fabric.ports[at.port];
  if (!port.type)
    return fabric.portNameOf(at);
  const Part &owner = fabric.catalog[port.part];
  const llvm::StringRef cage = owner.cages[port.cage].name;
  if (owner.kind != PartKind::Adapter)
    return cage.str();
  return owner.cages.size() == 1
             ? fabric.nameOf(at.adapter).str()
             : fmt::format("{}-{}", fabric.nameOf(at.adapter), cage);
}

std::string describeCage(const ir::Fabric &fabric, const ir::Endpoint &at) {
  const std::string cage = cageNameOf(fabric, at);
  return fmt::format("{}{}{}", fabric.nameOf(at.device),
                     cage.empty() ? "" : " ", cage);
}

std::string describeReplacing(const Report &report, const Repair &repair) {
  const WrongPart &first = report.result.wrongParts[repair.parts.front()];
  const size_t count = repair.parts.size();
  const bool isSwitch = first.kind == WrongPart::Kind::Switch;
  const std::string place = describeCage(report.fabric, first.at) +
                            racksOf(report.fabric, {first.at.device});
  if (first.found.empty())
    return fmt::format("{} empty: fit {}",
                       count == 1 ? place + " is"
                                  : counted(count, "cage") + " are",
                       first.designed->name);

  const std::string subject =
      count > 1
          ? counted(count, spelling(first.kind), isSwitch ? "switches" : "") +
                " are"
      : isSwitch ? place + " is"
                 : fmt::format("the {} in {} is", spelling(first.kind), place);
  const llvm::StringRef it = count == 1 ? "it" : "they";
  const Fitness &fitness = first.fitness;
  return fmt::format(
      "{} {}, not {}; {}", subject, first.found, first.designed->name,
      fitness.isYes() ? fmt::format("{} would work, so change the design or "
                                    "fit the designed part",
                                    it)
      : fitness.isNo()
          ? fmt::format("{} would not work, since {}", it, fitness.reason)
          : fmt::format("whether {} would work is not known, since {}", it,
                        fitness.reason));
}

} // namespace fabc::verification
