// Names the work in hand, for whoever shows progress or measures time.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace fabc {

class StageObserver {
public:
  virtual ~StageObserver() = default;
  /// The stages of a thread nest; those of several overlap. `name` lives until
  /// the stage ends.
  virtual void begin(llvm::StringRef name) = 0;
  virtual void end() = 0;
};

/// Lasts as long as its scope. With no observer it does nothing.
class Stage {
public:
  explicit Stage(llvm::StringRef name) {
    if (observer)
      observer->begin(name);
  }
  ~Stage() {
    if (observer)
      observer->end();
  }
  Stage(const Stage &) = delete;
  Stage &operator=(const Stage &) = delete;

  /// Of this thread's stages, and of the jobs that it shares. Change it only
  /// while there are none.
  static inline thread_local StageObserver *observer = nullptr;
};

} // namespace fabc
