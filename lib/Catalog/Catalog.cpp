// Looking parts up.
#include "Storage.h"
#include "fabc/Support/Codes/Parts.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace fabc {
namespace {

/// Whether `word` stands in `text` with no character for which `continues`
/// holds on either side of it.
bool hasWord(llvm::StringRef text, llvm::StringRef word,
             llvm::function_ref<bool(char)> continues) {
  for (size_t at = text.find_insensitive(word);
       at != llvm::StringRef::npos && !word.empty();
       at = text.find_insensitive(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || !continues(text[at - 1])) &&
        (end == text.size() || !continues(text[end])))
      return true;
  }
  return false;
}

void offerLengths(DiagBuilder &report, const Catalog &catalog,
                  const Part &family) {
  std::vector<std::string> lengths;
  for (const PartId id : family.lengths)
    lengths.push_back(catalog[id].length.str());
  report.help("`{}` is sold in {}; name the family to get the shortest that "
              "covers the route, or one length such as `{}`",
              family.name, listed(lengths, "and", 24),
              catalog[family.lengths.front()].name);
}

/// Advises on a name that is, or starts with, that of a part which was not
/// imported or of a cable family. Returns whether it did.
bool offerByPrefix(DiagBuilder &report, const Catalog &catalog,
                   llvm::StringRef name) {
  // The longest order number in the built-in catalogs has fewer pieces.
  constexpr size_t maxHyphens = 8;
  if (name.count('-') > maxHyphens)
    return false;
  for (llvm::StringRef prefix = name;; prefix = prefix.rsplit('-').first) {
    if (const Part *part = catalog.find(prefix)) {
      if (part->lengths.empty() || part->length)
        return false;
      offerLengths(report, catalog, *part);
      return true;
    }
    if (const llvm::StringRef home = catalogDeclaring(prefix); !home.empty()) {
      report.help("`{}` is in a built-in catalog: add `import {}`", prefix,
                  home);
      return true;
    }
    if (!prefix.contains('-'))
      return false;
  }
}

void offerNearest(DiagBuilder &report, const Catalog &catalog,
                  llvm::StringRef name, SourceRange where) {
  Speller speller(name);
  std::vector<std::string> longer, ofModel;
  const bool couldBeModel = llvm::any_of(name, llvm::isDigit);
  for (const Part &part : catalog.all()) {
    speller.consider(part.name);
    for (const llvm::StringRef alias : part.aliases)
      speller.consider(alias);
    if (name.size() > 3 && part.name.contains_insensitive(name) &&
        (!part.cable || part.family == part.id))
      longer.push_back(fmt::format("`{}`", part.name));
    if (couldBeModel && !part.cable &&
        llvm::is_contained(llvm::split(part.description, ' '), name))
      ofModel.push_back(fmt::format("`{}`", part.name));
  }
  // A model's name is often one slip from another model's order number.
  if (longer.empty())
    longer = std::move(ofModel);
  // Order numbers are dense: three slips away is another kind of part.
  constexpr unsigned mostSlips = 2;
  const llvm::StringRef best =
      name.edit_distance_insensitive(speller.best()) <= mostSlips
          ? speller.best()
          : "";
  if (!longer.empty())
    report.help("did you mean {}?", listed(longer, "or"));
  else if (!best.empty())
    report.suggest(best, llvm::isAlpha(best[0]) && !best.contains('.')
                             ? where
                             : SourceRange());
  else
    report.help("`fabc parts WORDS` searches the built-in catalogs, and a "
                "`part` statement declares a new part");
}

} // namespace

std::vector<std::string> builtInCatalogNames() {
  std::vector<std::string> names;
  for (const EmbeddedFile &file : embeddedCatalogFiles())
    if (llvm::StringRef name = file.name; !name.contains('/') &&
                                          name.consume_back(".fab") &&
                                          name != topologyLibrary)
      names.push_back(name.str());
  return names;
}

llvm::StringRef catalogDeclaring(llvm::StringRef name) {
  const auto isInName = [](char c) { return c != ' ' && c != '"' && c != ','; };
  for (const EmbeddedFile &file : embeddedCatalogFiles()) {
    if (!file.text.contains_insensitive(name))
      continue;
    for (llvm::StringRef line : llvm::split(file.text, '\n')) {
      const auto isListedAfter = [&](llvm::StringRef word) {
        return hasWord(line.split(word).second.split(';').first, name,
                       isInName);
      };
      if (isListedAfter(" alias ") || isListedAfter(" order ") ||
          (line.consume_front("part ") &&
           hasWord(line.split(' ').second.split(' ').first, name, isInName)))
        return file.name.take_while(llvm::isAlpha);
    }
  }
  return {};
}

Catalog::Catalog() : storage(std::make_unique<Storage>()) {}
Catalog::Catalog(Catalog &&) noexcept = default;
Catalog &Catalog::operator=(Catalog &&) noexcept = default;
Catalog::~Catalog() = default;

Part &Catalog::add(Part part) {
  return *parts.emplace_back(&storage->parts.emplace_back(std::move(part)));
}

const Part *Catalog::find(llvm::StringRef name) const {
  const PartId id = storage->byName.lookup(name.lower()).part;
  return isSet(id) ? &(*this)[id] : nullptr;
}

void Catalog::substitute(const Part &designed, const Part &other) {
  for (auto &entry : storage->byName)
    if (entry.second.part == designed.id)
      entry.second.part = other.id;
}

const Part *Catalog::require(llvm::StringRef name, SourceRange where,
                             DiagEngine &diags) const {
  // A part that is left out has had its errors reported.
  if (storage->byName.contains(name.lower()))
    return find(name);
  DiagBuilder report =
      diags.report(diag::UnknownPart, where, "unknown part `{}`", name);
  if (report && !offerByPrefix(report, *this, name))
    offerNearest(report, *this, name, where);
  return nullptr;
}

const Part *Catalog::findByModel(llvm::StringRef description) const {
  const Part *found = nullptr;
  size_t longest = 0;
  for (const Part &part : all())
    if (part.vendorNaming)
      for (const llvm::StringRef model : part.vendorNaming->models)
        if (model.size() > longest &&
            hasWord(description, model, llvm::isAlnum)) {
          found = &part;
          longest = model.size();
        }
  return found;
}

} // namespace fabc
