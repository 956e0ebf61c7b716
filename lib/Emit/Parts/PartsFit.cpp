// What fits a part, by the same checks that a link gets.
#include "PartsText.h"

#include "fabc/Catalog/Channel.h"
#include "fabc/Catalog/Slots.h"
#include "fabc/Support/NaturalOrder.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace fabc {
namespace {

using PartNames = std::vector<std::string>;

bool isFibre(const Part &part) {
  return part.cable && part.cable->kind <= CableKind::Trunk;
}

bool hasSlotFor(const Part &host, const Part &card) {
  return card.kind == PartKind::Adapter &&
         llvm::any_of(host.slots, [&](const Slot &slot) {
           return suits(slot.pcie, card.pcie);
         });
}

bool hasUnlikeEnds(const CableSpec &cable) {
  const auto key = [](const CableEnd &end) {
    return std::tie(end.plug.form, end.plug.top, end.plug.ports,
                    end.connector.ferrule, end.connector.polish,
                    end.connector.isPinned);
  };
  return cable.legs > 1 || key(cable.head) != key(cable.tail);
}

llvm::StringRef nameOf(const CableSpec &cable, WhichEnd end) {
  if (end == WhichEnd::Head)
    return "head";
  return cable.legs > 1 ? "legs" : "tail";
}

class FitPrinter {
public:
  FitPrinter(const Catalog &parts, PartPage &target)
      : catalog(parts), page(target) {}

  void printDevice(const Part &device);
  void printModule(const Part &module);
  void printCable(const Part &cable);
  void printPanel(const Part &panel);

private:
  PartNames partsWhere(llvm::function_ref<bool(const Part &)> fits) const;
  PartNames
  cablesWhere(llvm::function_ref<bool(const Part &, WhichEnd)> fits) const;
  void listDevices(llvm::function_ref<bool(const CageType &)> fits);
  bool plugsInto(const Part &module, const Part &cord, WhichEnd end) const {
    return !checkCordInModule(module, cord, end,
                              catalog[cord.lengths.front()].grade);
  }

  const Catalog &catalog;
  PartPage &page;
};

void sortNaturally(PartNames &names) { llvm::sort(names, NaturalOrder()); }

PartNames
FitPrinter::partsWhere(llvm::function_ref<bool(const Part &)> fits) const {
  PartNames names;
  for (const Part &part : catalog.all())
    if (fits(part))
      names.push_back(part.name.str());
  sortNaturally(names);
  return names;
}

/// A family of which only one end fits is marked with that end.
PartNames FitPrinter::cablesWhere(
    llvm::function_ref<bool(const Part &, WhichEnd)> fits) const {
  PartNames names;
  for (const Part &part : catalog.all()) {
    if (!part.cable || isLengthOfFamily(part) || part.lengths.empty())
      continue;
    const bool head = fits(part, WhichEnd::Head);
    const bool tail = fits(part, WhichEnd::Tail);
    if (head && tail)
      names.push_back(part.name.str());
    else if (head || tail)
      names.push_back(fmt::format(
          "{} ({})", part.name,
          nameOf(*part.cable, head ? WhichEnd::Head : WhichEnd::Tail)));
  }
  sortNaturally(names);
  return names;
}

void FitPrinter::listDevices(llvm::function_ref<bool(const CageType &)> fits) {
  const std::pair<PartKind, llvm::StringRef> kinds[] = {
      {PartKind::Host, "hosts"},
      {PartKind::Adapter, "adapters"},
      {PartKind::Switch, "switches"}};
  for (const auto &kind : kinds)
    page.list(kind.second, partsWhere([&](const Part &part) {
                return part.kind == kind.first &&
                       llvm::any_of(groupCages(part), [&](const auto &group) {
                         return fits(*group.type);
                       });
              }));
}

void FitPrinter::printDevice(const Part &device) {
  page.section("It fits");
  page.list("hosts", partsWhere([&](const Part &host) {
              return hasSlotFor(host, device);
            }));
  page.section("What fits its slots");
  page.list("adapters", partsWhere([&](const Part &card) {
              return hasSlotFor(device, card);
            }));

  struct Fitting {
    PartNames modules, cables;
    std::vector<unsigned> cages;
  };
  // Cages that take the same parts share a section.
  std::vector<Fitting> fittings;
  for (const CageGroup &group : groupCages(device)) {
    Fitting fitting;
    fitting.modules = partsWhere([&](const Part &part) {
      return part.module && !checkModuleInCage(part, *group.type);
    });
    fitting.cables = cablesWhere([&](const Part &cable, WhichEnd end) {
      return !checkCableInCage(cable, end, *group.type);
    });
    auto same = llvm::find_if(fittings, [&](const Fitting &other) {
      return other.modules == fitting.modules && other.cables == fitting.cables;
    });
    llvm::append_range(same == fittings.end()
                           ? fittings.emplace_back(std::move(fitting)).cages
                           : same->cages,
                       group.cages);
  }
  for (Fitting &fitting : fittings) {
    llvm::sort(fitting.cages);
    page.section("What fits " + nameCages(device, fitting.cages));
    page.list("modules", fitting.modules);
    page.list("cables", fitting.cables);
  }
}

void FitPrinter::printModule(const Part &module) {
  page.section("It fits");
  listDevices(
      [&](const CageType &cage) { return !checkModuleInCage(module, cage); });
  page.section("What fits it");
  page.list("cords", cablesWhere([&](const Part &cord, WhichEnd end) {
              return plugsInto(module, cord, end);
            }));
  page.list("far ends", partsWhere([&](const Part &other) {
              return other.module && !checkInteroperation(module, other);
            }));
}

void FitPrinter::printCable(const Part &cable) {
  const bool isUnlike = hasUnlikeEnds(*cable.cable);
  for (const WhichEnd end : {WhichEnd::Head, WhichEnd::Tail}) {
    page.section(
        isUnlike ? fmt::format("What takes its {}", nameOf(*cable.cable, end))
                 : "It fits");
    if (isFibre(cable)) {
      page.list("modules", partsWhere([&](const Part &part) {
                  return part.module && plugsInto(part, cable, end);
                }));
      page.list("panels", partsWhere([&](const Part &part) {
                  return part.panel && !checkCableInPanel(cable, end, part);
                }));
    } else {
      listDevices([&](const CageType &cage) {
        return !checkCableInCage(cable, end, cage);
      });
    }
    if (!isUnlike)
      break;
  }
}

void FitPrinter::printPanel(const Part &panel) {
  page.section("What fits it");
  for (const CableKind kind : {CableKind::Fibre, CableKind::Trunk})
    page.list(kind == CableKind::Trunk ? "trunks" : "cords",
              cablesWhere([&](const Part &cable, WhichEnd end) {
                return cable.cable->kind == kind &&
                       !checkCableInPanel(cable, end, panel);
              }));
}

} // namespace

void printWhatFits(const Part &part, const Catalog &catalog, PartPage &page) {
  FitPrinter printer(catalog, page);
  if (part.module)
    printer.printModule(part);
  else if (part.cable)
    printer.printCable(part);
  else if (part.panel)
    printer.printPanel(part);
  else
    printer.printDevice(part);
}

} // namespace fabc
