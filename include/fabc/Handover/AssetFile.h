// The reader of what was collected on site: `--assets FILE.csv`.
#pragma once

#include "fabc/Formats/SheetFile.h"
#include "fabc/IR/Fabric.h"

namespace fabc {

/// Merges serial numbers, GUIDs, slots and names into a lowered fabric. A file
/// may add to the spec and to earlier files, but contradict neither. Every bad
/// row is reported.
void readAssetFiles(llvm::ArrayRef<SheetFile> files,
                    const SourceManager &sources, DiagEngine &diags,
                    ir::Fabric &fabric);

} // namespace fabc
