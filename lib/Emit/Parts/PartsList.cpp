// Searching and listing parts.
#include "PartsText.h"

#include "fabc/Catalog/Cage.h"
#include "fabc/Emit/PartsPages.h"
#include "fabc/Support/Codes/Parts.h"
#include "fabc/Support/DiagPrinter.h"
#include "fabc/Support/NaturalOrder.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace fabc {
namespace {

bool mentions(const Part &part, llvm::StringRef word) {
  const auto hasWord = [&](llvm::StringRef text) {
    return text.contains_insensitive(word);
  };
  const auto runsProtocol = [&](const CageSpec &cage) {
    return !cage.type->isManagement &&
           llvm::any_of(cage.type->modes, [&](const PortMode &mode) {
             return spelling(mode.protocol).equals_insensitive(word);
           });
  };
  return spelling(part.kind).equals_insensitive(word) ||
         llvm::any_of(part.cages, runsProtocol) || hasWord(part.name) ||
         hasWord(part.orderNumber) || llvm::any_of(part.aliases, hasWord) ||
         hasWord(part.vendor) || hasWord(part.description);
}

llvm::StringRef remarkOn(const Part &part) {
  if (part.lifecycle == Lifecycle::Discontinued)
    return " (discontinued)";
  return part.provenance.isNominal ? " (nominal)" : "";
}

} // namespace

std::vector<const Part *> searchParts(const Catalog &catalog,
                                      llvm::ArrayRef<std::string> words) {
  const auto matches = [&](const Part &part) {
    return llvm::all_of(
        words, [&](llvm::StringRef word) { return mentions(part, word); });
  };
  std::vector<const Part *> found;
  // A built-in part whose name a user's has taken cannot be named.
  for (const Part &part : catalog.all())
    if (matches(part) && catalog.find(part.name) == &part &&
        !(isLengthOfFamily(part) && matches(catalog[part.family])))
      found.push_back(&part);
  llvm::stable_sort(found, [](const Part *left, const Part *right) {
    return left->kind != right->kind
               ? left->kind < right->kind
               : isNaturallyBefore(left->name, right->name);
  });
  return found;
}

void printPartList(llvm::ArrayRef<const Part *> parts, llvm::raw_ostream &out) {
  constexpr size_t widestName = 32;
  size_t width = 0;
  for (const Part *part : parts)
    width = std::max(width, std::min(part->name.size(), widestName));
  for (const Part *part : parts) {
    const std::string line = fmt::format(
        "{:9}  {:{}}  {}{}", spelling(part->kind), printable(part->name), width,
        printable(part->description), remarkOn(*part));
    out << llvm::StringRef(line).rtrim() << '\n';
  }
}

bool lookUpParts(const Catalog &catalog, llvm::ArrayRef<std::string> words,
                 bool alwaysSearches, DiagEngine &diags,
                 llvm::raw_ostream &out) {
  const std::string phrase = llvm::join(words, " ");
  if (const Part *part = alwaysSearches ? nullptr : catalog.find(phrase)) {
    printPart(*part, catalog, out);
    return true;
  }
  const std::vector<const Part *> found = searchParts(catalog, words);
  printPartList(found, out);
  if (found.empty() && words.size() == 1)
    catalog.require(phrase, {}, diags);
  else if (found.empty())
    diags.report(diag::UnknownPart, {}, "no part mentions all of `{}`", phrase)
        .help("try fewer words");
  return !found.empty();
}

} // namespace fabc
