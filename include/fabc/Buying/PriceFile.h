// The readers of price lists and of stock lists: `--prices` and `--stock`.
#pragma once

#include "fabc/Analysis/Totals.h"
#include "fabc/Buying/Prices.h"
#include "fabc/Formats/SheetFile.h"

namespace fabc {

/// Every bad row is reported. A supplier's list has many parts that the catalog
/// lacks, so those are no fault.
PriceList readPriceFile(const SheetFile &file, const SourceManager &sources,
                        const Catalog &catalog, DiagEngine &diags);

/// Rows of one part add up. `order` settles whose an order number is that
/// several parts have.
Stock readStockFile(const SheetFile &file, const SourceManager &sources,
                    const Catalog &catalog, llvm::ArrayRef<PartTotal> order,
                    DiagEngine &diags);

} // namespace fabc
