// The reader of lock files.
#pragma once

#include "fabc/IR/Lock.h"
#include "fabc/Support/Diagnostics.h"

#include <future>

namespace fabc {

/// Starts on a large lock at once, on a thread that shares nothing, so that the
/// caller can do other work before `finish`.
class LockReading {
public:
  LockReading(std::string path, std::unique_ptr<llvm::MemoryBuffer> bytes);

  /// Adds the file to `sources`, whose text the result refers to. Null after
  /// errors: a damaged lock is never used in part. Call it once.
  std::unique_ptr<ir::Lock> finish(SourceManager &sources, DiagEngine &diags);

private:
  std::string name;
  std::unique_ptr<llvm::MemoryBuffer> contents;
  /// After `contents`, since it reads them until it is destroyed.
  std::future<std::unique_ptr<ir::Lock>> trial;
};

/// Reports a port that two rows have, as after a merge of two branches that
/// each added a link. Compiling a spec with the lock finds that by itself.
bool requireDistinctPorts(const ir::Lock &lock, DiagEngine &diags);

} // namespace fabc
