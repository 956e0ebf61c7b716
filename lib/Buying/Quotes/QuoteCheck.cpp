// Gives each line of a quote to a line of the order.
#include "MediaTrials.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

namespace fabc {
namespace {

using namespace quotes;

/// Takes so many pieces off `whole`, with their share of its cost.
QuotedPart splitOff(QuotedPart &whole, int64_t pieces) {
  QuotedPart share = whole;
  if (pieces < whole.pieces) {
    share.pieces = pieces;
    share.cost = std::min(whole.cost, whole.cost.scaled(pieces, whole.pieces));
  }
  whole.pieces -= share.pieces;
  whole.cost.millionths -= share.cost.millionths;
  return share;
}

void addTo(QuotedPart &sum, const QuotedPart &more) {
  sum.pieces += more.pieces;
  sum.cost += more.cost;
  sum.leadDays = std::max(sum.leadDays, more.leadDays);
}

/// What is neither quoted nor has a substitute yet, be it one that fits or not.
int64_t openPiecesOf(const QuoteItem &item) {
  int64_t open = item.need.toOrder() - item.own.pieces;
  for (const QuotedPart &other : item.substitutes)
    open -= other.pieces;
  return std::max<int64_t>(open, 0);
}

class QuoteMatcher {
public:
  QuoteMatcher(const EmitInput &input, PartLookup &parts, HardwareJudge judge,
               CheckedQuote &checked)
      : order(input), finder(parts), judgeHardware(judge), result(checked) {
    for (const PartTotal &need : takeFromStock(
             totalParts(order.fabric, order.selection), order.options.stock))
      result.items.push_back({need, {need.part->name.str()}});
    for (QuoteItem &item : result.items) {
      const Part &part = *item.need.part;
      llvm::SmallVector<llvm::StringRef> names = {part.name, part.orderNumber};
      llvm::append_range(names, part.aliases);
      for (const llvm::StringRef name : names)
        if (auto &items = byName[name.lower()];
            !llvm::is_contained(items, &item))
          items.push_back(&item);
    }
  }

  void run() {
    for (const QuoteLine &line : result.quote.lines)
      sort(line);
    for (auto &[key, offer] : offers)
      if (key.second)
        substitute(*key.second, offer);
    for (const bool mustFit : {true, false}) {
      for (auto &[key, offer] : offers)
        if (!key.second && offer.part)
          place(offer, mustFit);
      // More of one part of the order may be meant for another.
      for (QuoteItem &item : result.items)
        if (mustFit && item.surplus() > 0 && isMedium(*item.need.part)) {
          QuotedPart spare = splitOff(item.own, item.surplus());
          spare.part = {item.need.part, &order.fabric.catalog};
          place(spare, true);
          addTo(item.own, spare);
        }
    }
    for (auto &[key, offer] : offers)
      if (offer.pieces > 0)
        result.extras.push_back(std::move(offer));
    if (trials)
      trials->judgeTogether(result.items);
  }

private:
  QuoteItem *itemCalled(llvm::StringRef name) const {
    const auto items = byName.find(name.lower());
    return items == byName.end() ? nullptr : items->second.front();
  }

  /// "MMA4Z00-NS compatible" is another maker's part in place of that one.
  QuoteItem *itemMentionedIn(llvm::StringRef text) const {
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(text, words, " ,;:()");
    for (const llvm::StringRef word : words)
      if (QuoteItem *item = itemCalled(word);
          item && llvm::any_of(word, llvm::isDigit))
        return item;
    return nullptr;
  }

  void sort(const QuoteLine &line) {
    QuotedPart offer{line.name, finder.find(line.name), line.pieces,
                     line.cost.value_or(Money()), line.leadDays};
    const auto named = byName.find(llvm::StringRef(line.name).lower());
    QuoteItem *replaced = itemCalled(line.replaces);
    if (named != byName.end() &&
        (!replaced || llvm::is_contained(named->second, replaced))) {
      // Several parts may have one order number.
      for (QuoteItem *item : named->second) {
        addTo(item->own, splitOff(offer, item == named->second.back()
                                             ? offer.pieces
                                             : openPiecesOf(*item)));
        item->packSize = std::max(item->packSize, line.packSize);
      }
      return;
    }
    if (!replaced && !offer.part)
      replaced = itemMentionedIn(line.name + ' ' + line.description);
    const std::string key = offer.part ? offer.part->name.str() : line.name;
    if (const auto [entry, isNew] = offers.try_emplace({key, replaced}, offer);
        !isNew)
      addTo(entry->second, offer);
  }

  Fitness judgeAlone(const Part &designed, const QuotedPart &offer) {
    if (!offer.part)
      return Fitness::notKnown(
          "no catalog has it; declare it with `part` in the spec");
    if (offer.part->kind != designed.kind)
      return Fitness::no(fmt::format("it is no {}", spelling(designed.kind)));
    const auto [entry, isNew] =
        judged.try_emplace({&designed, offer.part.part});
    if (isNew && isMedium(designed) && !trials)
      trials.emplace(order);
    if (isNew)
      entry->second = isMedium(designed)
                          ? trials->judgeAlone(designed, offer.part)
                          : judgeHardware(designed, *offer.part.part);
    return entry->second;
  }

  void substitute(QuoteItem &item, QuotedPart &offer) {
    if (const int64_t open = openPiecesOf(item); open > 0 && offer.pieces > 0) {
      Fitness fitness = judgeAlone(*item.need.part, offer);
      item.substitutes.push_back(splitOff(offer, open));
      item.substitutes.back().fitness = std::move(fitness);
    }
  }

  /// The supplier does not say what it is in place of, so it goes to the lines
  /// of its kind that are short, from the likeliest.
  void place(QuotedPart &offer, bool mustFit) {
    std::vector<QuoteItem *> candidates;
    for (QuoteItem &item : result.items)
      if (item.need.part->kind == offer.part->kind && openPiecesOf(item) > 0 &&
          offer.part->kind != PartKind::Accessory)
        candidates.push_back(&item);
    const auto likenessOf = [&](const QuoteItem *item) {
      const Part &designed = *item->need.part;
      const llvm::StringRef name = offer.part->name;
      return std::tuple(
          openPiecesOf(*item) == offer.pieces,
          -std::abs((designed.length - offer.part->length).thousandths),
          std::ranges::mismatch(name, designed.name).in1 - name.begin());
    };
    llvm::stable_sort(candidates,
                      [&](const QuoteItem *one, const QuoteItem *other) {
                        return likenessOf(one) > likenessOf(other);
                      });
    for (QuoteItem *item : candidates)
      if (offer.pieces > 0 &&
          (!mustFit || judgeAlone(*item->need.part, offer).isYes()))
        substitute(*item, offer);
  }

  const EmitInput &order;
  PartLookup &finder;
  HardwareJudge judgeHardware;
  CheckedQuote &result;
  llvm::StringMap<llvm::SmallVector<QuoteItem *, 1>> byName;
  /// What is no part of the order: by its name, and what it is said to replace.
  using OfferKey = std::pair<std::string, QuoteItem *>;
  llvm::MapVector<OfferKey, QuotedPart, std::map<OfferKey, unsigned>> offers;
  std::optional<MediaTrials> trials;
  std::map<std::pair<const Part *, const Part *>, Fitness> judged;
};

} // namespace

int64_t QuoteItem::shortfall() const {
  int64_t lacking = need.toOrder() - own.pieces;
  for (const QuotedPart &other : substitutes)
    lacking -= other.fitness.isYes() ? other.pieces : 0;
  return std::max<int64_t>(lacking, 0);
}

Money QuoteItem::cost() const {
  Money sum = own.cost;
  for (const QuotedPart &other : substitutes)
    sum += other.cost;
  return sum;
}

std::optional<int32_t> QuoteItem::leadDays() const {
  std::optional<int32_t> days = own.leadDays;
  for (const QuotedPart &other : substitutes)
    days = std::max(days, other.leadDays);
  return days;
}

CheckedQuote checkQuote(Quote quote, const EmitInput &order, PartLookup &finder,
                        HardwareJudge judgeHardware) {
  CheckedQuote result{std::move(quote), {}, {}};
  QuoteMatcher(order, finder, judgeHardware, result).run();
  return result;
}

} // namespace fabc
