#include "fabc/Buying/Cost.h"

#include "fabc/Support/Codes/Buying.h"

namespace fabc {
namespace {

void noteLikelyRow(DiagBuilder &diag, const Catalog &catalog,
                   const PriceList &prices, const Part &part) {
  if (const Offer own = prices.offerFor(part.id); own.range.isValid()) {
    diag.note(own.range, "the row of {} gives no price", part.name);
    return;
  }
  if (const Offer family = prices.offerFor(part.family);
      family.range.isValid()) {
    diag.note(family.range, "{} is a family; each length needs a row: {}",
              catalog[part.family].name, part.name);
    return;
  }
  Speller speller(part.name);
  for (const PriceList::Stranger &row : prices.strangers)
    speller.consider(row.name);
  for (const PriceList::Stranger &row : prices.strangers)
    if (row.name == speller.best())
      diag.note(row.range, "no part is called `{}`; is it {}?", row.name,
                part.name);
}

} // namespace

void Subtotal::add(const CostLine &line) {
  if (const std::optional<Money> cost = line.cost())
    priced += *cost;
  else if (line.quantity.toOrder() > 0)
    unpriced.insert(line.quantity.part->id);
}

Cost costOf(const ir::Fabric &fabric, const Selection &selection,
            const PriceList &prices, const Stock *stock) {
  const auto priced = [&](const PartTotal &quantity) {
    return CostLine{quantity, prices.offerFor(quantity.part->id)};
  };
  Cost cost;
  for (const PartTotal &quantity :
       takeFromStock(totalParts(fabric, selection), stock)) {
    const CostLine &line = cost.lines.emplace_back(priced(quantity));
    cost.total.add(line);
    cost.byKind[quantity.part->kind].add(line);
  }
  for (const BatchTotals &batch :
       takeFromStock(totalBatches(fabric, selection), stock))
    for (const PartTotal &quantity : batch.lines) {
      cost.byPhase[batch.phase].add(priced(quantity));
      cost.byNetwork[batch.network].add(priced(quantity));
    }
  for (const ir::Device &device : fabric.devices)
    if (isSet(device.part) && !device.isExternal &&
        selection.has(device.phase)) {
      cost.gpus += fabric.catalog[device.part].gpus;
      cost.gpusByPhase[device.phase] += fabric.catalog[device.part].gpus;
    }
  for (const ir::Link &link : fabric.links)
    cost.linksWithoutMedia +=
        link.segmentCount == 0 && selection.has(fabric, link);
  return cost;
}

void checkPrices(const ir::Fabric &fabric, const Selection &selection,
                 const PriceList &prices, DiagEngine &diags,
                 const Stock *stock) {
  constexpr size_t mostNamed = 8;
  std::vector<const Part *> unpriced;
  std::vector<std::string> names;
  for (const PartTotal &line :
       takeFromStock(totalParts(fabric, selection), stock))
    if (line.toOrder() > 0 && !prices.offerFor(line.part->id).price) {
      unpriced.push_back(line.part);
      names.push_back(line.part->name.str());
    }
  if (unpriced.empty())
    return;
  DiagBuilder diag =
      diags.report(diag::UnpricedPart, prices.header,
                   "the cost is incomplete: there is no price for {}",
                   listed(names, "or", mostNamed));
  for (const Part *part : llvm::ArrayRef(unpriced).take_front(mostNamed))
    noteLikelyRow(diag, fabric.catalog, prices, *part);
  diag.help(
      "give each a price in the list; a cable needs a row for each length");
}

} // namespace fabc
