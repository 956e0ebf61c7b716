// What a caller can change about elaboration.
#pragma once

#include "fabc/Support/SourceManager.h"
#include "fabc/Support/WarningPolicy.h"

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace fabc {

struct Limits {
  /// The most that a flag can raise `links` and `devices` to; ids have 32 bits.
  static constexpr uint64_t mostRecords = 200'000'000;

  uint64_t links = 16'000'000;
  uint64_t devices = 16'000'000; ///< with adapters
  uint64_t steps = 200'000'000;
};

struct ElaborateOptions {
  /// "name=value", each overriding a `param`.
  std::vector<std::string> defines;
  /// Where imports are looked for, after the importer's folder.
  std::vector<std::string> includeDirs;
  Limits limits;
  /// A code that it names outranks the spec's `allow` and `deny`.
  WarningPolicy warnings;
  /// The name of a part, and of one to take wherever the spec names the first.
  std::vector<std::pair<std::string, std::string>> substitutes;
  /// Stop once the parts and roles are known.
  bool partsOnly = false;
  /// For an editor: go on, in silence, without the statements that do not
  /// parse, the imports that are not found and each faulty `make`. The fabric
  /// is then not to be trusted.
  bool skipsBadSyntax = false;
  /// Is told each value that the `let`, `param` or template's parameter of that
  /// name takes.
  std::function<void(SourceRange name, std::string value)> onValue;
};

} // namespace fabc
