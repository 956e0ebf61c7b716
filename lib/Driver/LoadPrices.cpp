#include "fabc/Driver/LoadPrices.h"

#include "fabc/Buying/PriceFile.h"
#include "fabc/Support/Codes/Buying.h"

namespace fabc {

llvm::Expected<PriceList> loadPrices(llvm::vfs::FileSystem &files,
                                     const std::string &path,
                                     Compilation &compilation) {
  llvm::Expected<SheetFile> file =
      loadSheetFile(files, path, compilation.sources, compilation.diags);
  if (!file)
    return file.takeError();
  return readPriceFile(*file, compilation.sources, compilation.fabric.catalog,
                       compilation.diags);
}

llvm::Expected<Stock> loadStock(llvm::vfs::FileSystem &files,
                                const std::string &path,
                                const Selection &selection,
                                Compilation &compilation) {
  llvm::Expected<SheetFile> file =
      loadSheetFile(files, path, compilation.sources, compilation.diags);
  if (!file)
    return file.takeError();
  return readStockFile(*file, compilation.sources, compilation.fabric.catalog,
                       totalParts(compilation.fabric, selection),
                       compilation.diags);
}

ChangeCost priceChange(llvm::ArrayRef<PartChange> parts,
                       const PriceList &prices, Compilation &compilation) {
  ChangeCost cost;
  Money total;
  std::vector<std::string> unpriced;
  for (const PartChange &change : parts) {
    if (change.after <= change.before)
      continue;
    ChangeCost::Line &line = cost.lines.emplace_back(
        ChangeCost::Line{change.part, change.after - change.before, {}, {}});
    const Part *part = compilation.fabric.catalog.find(change.part);
    const std::optional<Money> price =
        part ? prices.offerFor(part->id).price : std::nullopt;
    if (!price) {
      unpriced.push_back(change.part);
      continue;
    }
    const Money sum = *price * static_cast<uint64_t>(line.quantity);
    line.price = price->str();
    line.cost = sum.str();
    total += sum;
  }
  cost.currency = prices.currency;
  cost.total = total.str();
  cost.isComplete = unpriced.empty();
  if (!cost.isComplete)
    compilation.diags
        .report(diag::UnpricedPart, prices.header,
                "the cost is incomplete: there is no price for {}",
                listed(unpriced, "or"))
        .help("give each a price in the list; a cable needs a row for each "
              "length");
  return cost;
}

} // namespace fabc
