// Files that must not outlive the program, even if a signal ends it.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

#include <string>
#include <system_error>

namespace fabc {

/// The name of a file, which is removed when this is destroyed or a signal ends
/// the program. LLVM's list of such files takes a pass for each one added, and
/// `wiring-by-rack` adds one for each rack.
class Temporary {
public:
  explicit Temporary(std::string path);
  Temporary(const Temporary &) = delete;
  Temporary &operator=(const Temporary &) = delete;
  ~Temporary();

  const std::string &path() const;
  /// Has `open` make the file. No signal on another thread leaves it behind.
  static std::error_code create(llvm::function_ref<std::error_code()> open);

  /// For a program that is about to end without running its destructors.
  static void removeAll();

private:
  struct Entry;
  Entry *entry;
};

/// While one of these lives, a signal that would end the program waits.
class Uninterrupted {
public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted &) = delete;
  Uninterrupted &operator=(const Uninterrupted &) = delete;
  ~Uninterrupted();
};

} // namespace fabc
