// A price list, read beside a compiled spec.
#pragma once

#include "fabc/Buying/Prices.h"
#include "fabc/Change/DiffReport.h"
#include "fabc/Driver/Compile.h"

namespace fabc {

/// Adds the file to the compilation's sources, and its faults to the
/// diagnostics. An Error is a file that cannot be read.
llvm::Expected<PriceList> loadPrices(llvm::vfs::FileSystem &files,
                                     const std::string &path,
                                     Compilation &compilation);

/// Prices the parts of which there are more, and warns of those with no price.
ChangeCost priceChange(llvm::ArrayRef<PartChange> parts,
                       const PriceList &prices, Compilation &compilation);

} // namespace fabc
