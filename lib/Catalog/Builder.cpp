// Turns definitions into a catalog: `like`, names and references.
#include "Readers.h"

#include "fabc/Catalog/Vocabulary.h"
#include "fabc/Support/Codes/Elaborate.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace fabc {

using namespace parts;

namespace {

constexpr size_t maxLikeDepth = 64;
/// `like` and `lengths` copy values, so a short file could fill any memory.
constexpr uint64_t maxCatalogValues = 2'000'000;
constexpr Vocabulary kindWords =
    "host adapter switch linecard module cable panel rack accessory";

/// A user's part cannot take the name of a part in one of these. Any other
/// built-in name yields, since a spec may have had it first.
constexpr Vocabulary firstCatalogFiles =
    "generic/accessories.fab generic/copper.fab generic/devices.fab "
    "generic/fibre.fab generic/modules.fab generic/racks.fab "
    "nvidia/adapters.fab nvidia/cables.fab nvidia/modules.fab "
    "nvidia/switches.fab nvidia/systems.fab";

/// The lines that replace each other share a key.
llvm::StringRef keyOf(llvm::StringRef word) {
  return word == "length" ? "lengths" : word;
}

/// Its words and values, with those of its block.
uint64_t sizeOf(const Definition &definition) {
  uint64_t size = 1 + definition.head.values.size();
  for (const Field &clause : definition.clauses)
    size += 1 + clause.values.size();
  for (const Definition &line : definition.block)
    size += sizeOf(line);
  return size;
}

std::string withArticle(PartKind kind) {
  return fmt::format("{} {}", spelling(kind)[0] == 'a' ? "an" : "a",
                     spelling(kind));
}

} // namespace

class CatalogBuilder {
public:
  CatalogBuilder(Catalog &target, DiagEngine &engine)
      : catalog(target), storage(*target.storage), diags(engine) {}

  void build(llvm::ArrayRef<Definition> definitions);

private:
  struct Declared {
    const Definition *definition = nullptr;
    PartKind kind = PartKind::Host;
    FieldName name, base;
    bool isBroken = false;

    bool isBuiltIn() const { return !definition->catalogFile.empty(); }
  };
  struct Pending {
    PartId part;
    PhysicalSpec *physical;
    std::vector<PartReference> references;
    std::vector<BuiltInOptics> optics;
    bool isBuiltIn;
  };
  using Entry = Catalog::Storage::Entry;
  using Lines = std::vector<const Definition *>;

  void declare(const Definition &definition);
  bool claim(FieldName name, const Entry &claimant);
  /// The entry of a name that is claimed, as a built-in or a user's part sees
  /// it.
  Entry &entryOf(llvm::StringRef name, bool isBuiltIn);
  const Declared *baseOf(const Declared &part);
  std::optional<std::vector<const Declared *>> ancestry(const Declared &part);
  static void inherit(PartContext &context, Lines &lines, const Declared &heir);
  bool spend(uint64_t values, const Declared &part);
  void define(const Declared &declared);
  Part &add(Part part, llvm::ArrayRef<FieldName> aliases, bool isBuiltIn);
  void addLengths(Part &family, llvm::ArrayRef<SoldLength> lengths,
                  bool isBuiltIn);
  void addOptics(const Part &device, const BuiltInOptics &optics);
  void resolve(const Pending &owner, const PartReference &reference);

  Catalog &catalog;
  Catalog::Storage &storage;
  DiagEngine &diags;
  std::deque<Declared> declarations;
  /// By name or alias, in lower case: the users' parts, and the built-in ones.
  std::array<llvm::StringMap<const Declared *>, 2> declaredByName;
  /// The names that built-in parts have left to users' parts, and still know
  /// each other by.
  llvm::StringMap<Entry> yielded;
  std::vector<Pending> pending;
  uint64_t spent = 0;
  /// Parts whose base has no `part` statement.
  std::vector<const Declared *> orphans;
};

/// Enters a name in the index, unless another part has it.
bool CatalogBuilder::claim(FieldName name, const Entry &claimant) {
  const auto [entry, isNew] =
      storage.byName.try_emplace(name.text.lower(), claimant);
  if (isNew)
    return true;
  Entry &holder = entry->second;
  if (holder.isBuiltIn != claimant.isBuiltIn &&
      (holder.yields || claimant.yields)) {
    yielded[entry->getKey()] =
        holder.yields ? std::exchange(holder, claimant) : claimant;
    return true;
  }
  diags
      .report(diag::DuplicatePart, name.range,
              "there is already a part named `{}`", name.text)
      .note(holder.range, "the name is taken here")
      .help("choose another name; letter case does not tell parts apart");
  return false;
}

CatalogBuilder::Entry &CatalogBuilder::entryOf(llvm::StringRef name,
                                               bool isBuiltIn) {
  const std::string key = name.lower();
  return (isBuiltIn && yielded.contains(key) ? yielded : storage.byName)[key];
}

void CatalogBuilder::declare(const Definition &definition) {
  PartContext context(diags, storage.arena);
  const Field &head = definition.head;
  const FieldLine line(context, &definition, "like", true);
  Declared declared;
  declared.definition = &definition;
  if (isAmong(head.word, kindWords)) {
    while (spelling(declared.kind) != head.word)
      declared.kind =
          static_cast<PartKind>(static_cast<int>(declared.kind) + 1);
  } else {
    DiagBuilder report = context.error(diag::UnknownPartKind, head.range,
                                       "`{}` is not a kind of part", head.word);
    offerWords(report, {head.word, head.range}, kindWords);
    if (head.values.size() != 1)
      return;
  }
  declared.name = line.head().name();
  declared.base = line["like"].name();
  declared.isBroken = context.hasFailed();
  const bool isBuiltIn = declared.isBuiltIn();
  if (declared.name.text.empty() ||
      !claim(declared.name, {PartId::None, declared.name.range, isBuiltIn,
                             isBuiltIn && !isAmong(definition.catalogFile,
                                                   firstCatalogFiles)}))
    return;

  const Declared *stored = &declarations.emplace_back(declared);
  auto &byName = declaredByName[isBuiltIn ? 1 : 0];
  byName[declared.name.text.lower()] = stored;
  for (const Definition &property : definition.block)
    if (property.head.word == "alias")
      for (const FieldValue &alias : property.head.values)
        byName.try_emplace(alias.text.lower(), stored);
}

const CatalogBuilder::Declared *CatalogBuilder::baseOf(const Declared &part) {
  const std::string key = part.base.text.lower();
  const Declared *base =
      part.isBuiltIn() ? nullptr : declaredByName[0].lookup(key);
  // A user's part may be like the built-in one whose name it takes.
  if (const Declared *builtIn = declaredByName[1].lookup(key);
      builtIn && (!base || base == &part))
    base = builtIn;
  if (!base) {
    orphans.push_back(&part);
    return nullptr;
  }
  if (base->isBroken)
    return nullptr;
  if (base->kind == part.kind)
    return base;
  diags
      .report(diag::BadPartBase, part.base.range,
              "{} cannot be like `{}`, which is {}", withArticle(part.kind),
              base->name.text, withArticle(base->kind))
      .note(base->name.range, "`{}` is declared here", base->name.text)
      .help("a part can be like only one of its own kind");
  return nullptr;
}

/// The part, the one that it is like, and so on; nothing after a fault.
std::optional<std::vector<const CatalogBuilder::Declared *>>
CatalogBuilder::ancestry(const Declared &part) {
  std::vector<const Declared *> chain{&part};
  while (!chain.back()->base.text.empty()) {
    const Declared *base = baseOf(*chain.back());
    if (!base)
      return std::nullopt;
    if (const auto start = llvm::find(chain, base); start != chain.end()) {
      // The same member speaks for the cycle, whichever part leads into it.
      const Declared *first = *std::min_element(
          start, chain.end(), [](const Declared *a, const Declared *b) {
            return a->name.range < b->name.range;
          });
      DiagBuilder report =
          diags.report(diag::BadPartBase, first->base.range,
                       "`{}` is like itself", first->name.text);
      for (const Declared *member : llvm::make_range(start, chain.end()))
        if (member != first)
          report.note(member->base.range, "`{}` is like `{}`",
                      member->name.text, member->base.text);
      return std::nullopt;
    }
    if (chain.size() > maxLikeDepth) {
      diags.report(diag::BadPartBase, part.base.range,
                   "`like` leads through more than {} parts", maxLikeDepth);
      return std::nullopt;
    }
    chain.push_back(base);
  }
  return chain;
}

/// Replaces the lines of a base with those of a part that is like it.
void CatalogBuilder::inherit(PartContext &context, Lines &lines,
                             const Declared &heir) {
  llvm::SmallDenseSet<llvm::StringRef, 32> dropped;
  if (!lines.empty())
    dropped = {"alias", "description", "without", "discontinued"};
  for (const Definition &own : heir.definition->block) {
    const llvm::StringRef word = own.head.word;
    if (!lines.empty() && !isAmong(word, "source secondhand unconfirmed note"))
      dropped.insert(keyOf(word));
    if (word != "without")
      continue;
    for (const FieldName &name :
         FieldLine(context, &own, {}).head().names(64)) {
      dropped.insert(keyOf(name.text));
      if (llvm::none_of(lines, [&](const Definition *line) {
            return line->head.word == name.text;
          }))
        context.conflict(name.range, "`{}` inherits no `{}` to go without",
                         heir.name.text, name.text);
    }
  }
  llvm::erase_if(lines, [&](const Definition *line) {
    return dropped.contains(keyOf(line->head.word));
  });
  for (const Definition &own : heir.definition->block)
    lines.push_back(&own);
}

/// Stores a part whose own name is claimed.
Part &CatalogBuilder::add(Part part, llvm::ArrayRef<FieldName> aliases,
                          bool isBuiltIn) {
  part.id = part.orderedAs = static_cast<PartId>(catalog.parts.size());
  entryOf(part.name, isBuiltIn).part = part.id;
  for (const FieldName &alias : aliases)
    if (!alias.text.empty() &&
        claim(alias, {part.id, alias.range, isBuiltIn, isBuiltIn}))
      part.aliases.push_back(alias.text);
  return catalog.add(std::move(part));
}

void CatalogBuilder::addLengths(Part &family,
                                llvm::ArrayRef<SoldLength> lengths,
                                bool isBuiltIn) {
  family.family = family.id;
  if (family.length)
    family.lengths = {family.id};
  for (const SoldLength &sold : lengths) {
    if (!claim(sold.name,
               {PartId::None, sold.name.range, isBuiltIn, isBuiltIn}))
      continue;
    Part part = family;
    part.name = sold.name.text;
    part.orderNumber = sold.orderNumber.empty() ? part.name : sold.orderNumber;
    part.aliases.clear();
    part.length = sold.length;
    part.grade = sold.grade;
    if (sold.diameterMicrons > 0)
      part.diameterMicrons = sold.diameterMicrons;
    part.description = storage.arena.save(fmt::format(
        "{}{}{} m", family.description, family.description.empty() ? "" : ", ",
        sold.length.decimal()));
    Part &added = add(std::move(part), sold.alias, isBuiltIn);
    added.lengths = {added.id};
    family.lengths.push_back(added.id);
  }
}

void CatalogBuilder::addOptics(const Part &device,
                               const BuiltInOptics &optics) {
  Part &part = catalog.add({});
  part.id = part.orderedAs = static_cast<PartId>(catalog.parts.size() - 1);
  part.kind = PartKind::Module;
  part.name = part.orderNumber = device.name;
  part.vendor = device.vendor;
  part.range = device.range;
  part.module = optics.spec;
  for (CageType *cage : optics.cages)
    cage->optics = &part;
}

/// False once the catalog is past its limit, which is reported once.
bool CatalogBuilder::spend(uint64_t values, const Declared &part) {
  const bool wasWithin = spent <= maxCatalogValues;
  spent += values;
  if (wasWithin && spent > maxCatalogValues)
    diags.report(
        diag::LimitExceeded, part.name.range,
        "with `{}` the parts hold more than {} values, which is the limit",
        part.name.text, grouped(maxCatalogValues));
  return spent <= maxCatalogValues;
}

void CatalogBuilder::define(const Declared &declared) {
  if (spent > maxCatalogValues)
    return;
  const auto chain = declared.isBroken ? std::nullopt : ancestry(declared);
  if (!chain)
    return;
  PartContext context(diags, storage.arena);
  Lines lines;
  uint64_t size = 0;
  for (const Declared *heir : *chain)
    size += sizeOf(*heir->definition);
  if (!spend(size, declared))
    return;
  for (const Declared *heir : llvm::reverse(*chain))
    inherit(context, lines, *heir);

  Draft draft;
  draft.part.kind = declared.kind;
  draft.part.name = declared.name.text;
  draft.part.range = declared.name.range;
  readPart(FieldBlock(context, declared.definition->head, std::move(lines),
                      vocabularyOf(declared.kind)),
           draft);
  if (context.hasFailed() || !spend(size * draft.lengths.size(), declared)) {
    // Its other names stay known, so that using them is no further error.
    for (const FieldName &alias : draft.aliases)
      storage.byName.try_emplace(alias.text.lower(),
                                 Entry{PartId::None, alias.range});
    return;
  }
  Part &part = add(std::move(draft.part), draft.aliases, declared.isBuiltIn());
  if (part.cable)
    addLengths(part, draft.lengths, declared.isBuiltIn());
  pending.push_back({part.id, draft.physical, std::move(draft.references),
                     std::move(draft.optics), declared.isBuiltIn()});
}

void CatalogBuilder::resolve(const Pending &owner,
                             const PartReference &reference) {
  const FieldName &name = reference.name;
  const PartId own = owner.isBuiltIn && !yielded.empty()
                         ? yielded.lookup(name.text.lower()).part
                         : PartId::None;
  const Part *target = isSet(own)
                           ? &catalog[own]
                           : catalog.require(name.text, name.range, diags);
  if (!target)
    return;
  Part &part = *catalog.parts[indexOf(owner.part)];
  const auto refuse = [&](llvm::StringRef wanted) {
    diags
        .report(diag::BadPartReference, name.range, "`{}` is not {}",
                target->name, wanted)
        .note(target->range, "it is {}, declared here",
              withArticle(target->kind));
  };
  switch (reference.use) {
  case PartReference::Use::Qualified:
    if (target->kind != PartKind::Module && !target->cable)
      return refuse("a module or a cable");
    part.qualified.push_back(target->cable ? target->family : target->id);
    return;
  case PartReference::Use::Accessory:
    if (target->kind != PartKind::Accessory)
      return refuse("an accessory");
    part.accessories.push_back({target->id, reference.count});
    return;
  case PartReference::Use::SoldIn:
    if (target->kind != PartKind::Rack && target->kind != PartKind::Accessory)
      return refuse("a rack, or an accessory such as a chassis");
    part.soldIn = {target->id, reference.count};
    return;
  case PartReference::Use::OppositeAirflow:
    if (target->kind != part.kind || !target->physical ||
        target->physical->airflow == Airflow::Unknown ||
        target->physical->airflow == owner.physical->airflow)
      return refuse(withArticle(part.kind) + " with the opposite airflow");
    owner.physical->oppositeAirflow = target->id;
    return;
  }
}

void CatalogBuilder::build(llvm::ArrayRef<Definition> definitions) {
  for (const Definition &definition : definitions)
    declare(definition);
  for (const Declared &declared : declarations)
    define(declared);
  catalog.declared = catalog.parts.size();
  // An order number names the first part that has it, unless it is a name.
  for (const Part &part : catalog.all())
    if (part.orderNumber != part.name)
      storage.byName.try_emplace(part.orderNumber.lower(),
                                 Entry{part.id, part.range});
  for (const Declared *orphan : orphans)
    if (const Part *length =
            catalog.require(orphan->base.text, orphan->base.range, diags))
      diags
          .report(
              diag::BadPartBase, orphan->base.range,
              "`{}` is one length of a cable, and has no properties to copy",
              length->name)
          .suggest(length->cable ? catalog[length->family].name : "",
                   orphan->base.range);
  for (const Pending &owner : pending) {
    for (const PartReference &reference : owner.references)
      resolve(owner, reference);
    for (const BuiltInOptics &optics : owner.optics)
      addOptics(catalog[owner.part], optics);
  }
}

Catalog Catalog::build(llvm::ArrayRef<Definition> definitions,
                       DiagEngine &diags) {
  Catalog catalog;
  CatalogBuilder(catalog, diags).build(definitions);
  return catalog;
}

} // namespace fabc
