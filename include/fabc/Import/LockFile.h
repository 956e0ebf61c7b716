// The reader of lock files.
#pragma once

#include "fabc/IR/Lock.h"
#include "fabc/Support/Diagnostics.h"

namespace fabc {

/// Null after errors: a damaged lock is never used in part. The result refers
/// to the text in `sources`.
std::unique_ptr<ir::Lock> readLock(FileId file, const SourceManager &sources,
                                   DiagEngine &diags);

/// Reports a port that two rows have, as after a merge of two branches that
/// each added a link. Compiling a spec with the lock finds that by itself.
bool requireDistinctPorts(const ir::Lock &lock, DiagEngine &diags);

} // namespace fabc
