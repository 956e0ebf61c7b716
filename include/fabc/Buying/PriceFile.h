// The reader of price lists: `--prices FILE.csv`.
#pragma once

#include "fabc/Buying/Prices.h"
#include "fabc/Catalog/Catalog.h"

namespace fabc {

/// Every bad row is reported. A supplier's list has many parts that the catalog
/// lacks, so those are no fault.
PriceList readPriceFile(FileId file, const SourceManager &sources,
                        const Catalog &catalog, DiagEngine &diags);

} // namespace fabc
