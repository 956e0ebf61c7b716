// A price list or a stock list, read beside a compiled spec.
#pragma once

#include "fabc/Analysis/Totals.h"
#include "fabc/Buying/Prices.h"
#include "fabc/Change/DiffReport.h"
#include "fabc/Driver/Compile.h"

namespace fabc {

/// Adds the file to the compilation's sources, and its faults to the
/// diagnostics. An Error is a file that cannot be read.
llvm::Expected<PriceList> loadPrices(llvm::vfs::FileSystem &files,
                                     const std::string &path,
                                     Compilation &compilation);

/// Likewise, for the order of that selection.
llvm::Expected<Stock> loadStock(llvm::vfs::FileSystem &files,
                                const std::string &path,
                                const Selection &selection,
                                Compilation &compilation);

/// Prices the parts of which there are more, and warns of those with no price.
ChangeCost priceChange(llvm::ArrayRef<PartChange> parts,
                       const PriceList &prices, Compilation &compilation);

} // namespace fabc
