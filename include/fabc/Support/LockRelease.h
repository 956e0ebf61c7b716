// What `fabc lock` can be told to forget, and diagnostics advise it to.
#pragma once

#include <cstdint>
#include <string>

namespace fabc {

/// What to forget of the locked links whose label or device fits a glob.
struct LockRelease {
  enum class What : uint8_t { Row, Parts, Positions, Label };

  What what = What::Row;
  std::string pattern;

  auto operator<=>(const LockRelease &) const = default;
};

} // namespace fabc
