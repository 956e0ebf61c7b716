#include "fabc/Buying/ChooseParts.h"

#include "SizingSteps.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc {
namespace {

using sizing::refuse;

llvm::Expected<const Part *> requirePart(const Catalog &catalog,
                                         llvm::StringRef name, PartKind kind) {
  const Part *part = catalog.find(name);
  if (part && part->kind == kind)
    return part;
  std::string advice =
      fmt::format("`fabc parts {}` lists the choices", spelling(kind));
  if (part)
    return llvm::createStringError(fmt::format(
        "{} is no {}\nhelp: {}", part->name, spelling(kind), advice));
  // A model's name is often one slip from another model's order number.
  Speller speller(name);
  std::vector<std::string> ofModel;
  for (const Part &other : catalog.all()) {
    if (other.kind != kind)
      continue;
    speller.consider(other.name);
    if (llvm::any_of(llvm::split(other.description, ' '),
                     [&](llvm::StringRef word) {
                       return word.equals_insensitive(name);
                     }))
      ofModel.push_back(fmt::format("`{}`", other.name));
  }
  if (!ofModel.empty())
    advice = "give its order number: " + listed(ofModel, "or");
  else if (!speller.best().empty())
    advice = fmt::format("did you mean `{}`?", speller.best());
  return llvm::createStringError(
      fmt::format("unknown {} `{}`\nhelp: {}", spelling(kind), name, advice));
}

/// The named line card, or else the first current one that fits every bay.
llvm::Expected<const Part *>
chooseLineCard(const Catalog &catalog, const Part &chassis,
               const std::optional<std::string> &name) {
  const Part *named = nullptr;
  if (name)
    if (llvm::Error error =
            requirePart(catalog, *name, PartKind::LineCard).moveInto(named))
      return error;
  std::vector<std::string> others;
  for (const Part &card : catalog.all()) {
    if (!llvm::all_of(chassis.bays,
                      [&](const Bay &bay) { return card.fits(bay); }))
      continue;
    if (named ? &card == named : card.lifecycle == Lifecycle::Current)
      return &card;
    others.push_back(card.name.str());
  }
  if (others.empty())
    return refuse("no known line card fits every bay of {}\nhelp: declare one "
                  "in a file for --catalog",
                  chassis.name);
  return refuse("{} every bay of {}\nhelp: --line-card {} would",
                named ? fmt::format("{} does not fit", named->name)
                      : "no current line card fits",
                chassis.name, listed(others, "or", 4));
}

llvm::Expected<const Part *> chooseSwitch(Catalog &catalog,
                                          const NamedParts &names) {
  const Part *part = nullptr, *card = nullptr;
  if (llvm::Error error =
          requirePart(catalog, names.switchPart, PartKind::Switch)
              .moveInto(part))
    return error;
  if (part->bays.empty()) {
    if (names.lineCard)
      return refuse("{} is no chassis, so it takes no --line-card", part->name);
    return part;
  }
  if (llvm::Error error =
          chooseLineCard(catalog, *part, names.lineCard).moveInto(card))
    return error;
  auto bays = part->bays;
  for (Bay &bay : bays)
    bay.card = card->id;
  return &catalog.fitCards(*part, bays);
}

} // namespace

llvm::SmallVector<const Part *, 2> sizing::usualHosts(const Catalog &catalog) {
  llvm::SmallVector<const Part *, 2> hosts;
  for (const llvm::StringRef name : {"HGX-B200-8U", "SERVER-8GPU"})
    if (const Part *usual = catalog.find(name);
        usual && usual->kind == PartKind::Host)
      hosts.push_back(usual);
  return hosts;
}

llvm::Error chooseParts(Catalog &catalog, const NamedParts &names,
                        SizeRequest &request) {
  if (names.host) {
    if (llvm::Error error = requirePart(catalog, *names.host, PartKind::Host)
                                .moveInto(request.hostParts.emplace_back()))
      return error;
  } else {
    request.hostParts = sizing::usualHosts(catalog);
  }
  if (request.hostParts.empty())
    return llvm::createStringError("with these parts, `size` needs --host");
  if (names.card)
    if (llvm::Error error = requirePart(catalog, *names.card, PartKind::Adapter)
                                .moveInto(request.card))
      return error;
  return chooseSwitch(catalog, names).moveInto(request.switchPart);
}

} // namespace fabc
