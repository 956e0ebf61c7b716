#include "fabc/Buying/ChooseParts.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc {
namespace {

constexpr llvm::StringLiteral usualHosts[] = {"HGX-B200-8U", "SERVER-8GPU"};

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

} // namespace

llvm::Error chooseParts(const Catalog &catalog, const NamedParts &names,
                        SizeRequest &request) {
  if (names.host) {
    if (llvm::Error error = requirePart(catalog, *names.host, PartKind::Host)
                                .moveInto(request.hostParts.emplace_back()))
      return error;
  } else {
    for (const llvm::StringRef name : usualHosts)
      if (const Part *usual = catalog.find(name);
          usual && usual->kind == PartKind::Host)
        request.hostParts.push_back(usual);
  }
  if (request.hostParts.empty())
    return llvm::createStringError("with these parts, `size` needs --host");
  if (names.card)
    if (llvm::Error error = requirePart(catalog, *names.card, PartKind::Adapter)
                                .moveInto(request.card))
      return error;
  return requirePart(catalog, names.switchPart, PartKind::Switch)
      .moveInto(request.switchPart);
}

} // namespace fabc
