// The language server.
#pragma once

#include "llvm/Support/raw_ostream.h"

#include <cstdio>
#include <string>
#include <vector>

namespace fabc {

struct ServerOptions {
  /// The largest spec that is checked while typing. The limits on devices,
  /// steps and bytes are in proportion.
  static constexpr uint64_t defaultLinks = 200'000;
  uint64_t maxLinks = defaultLinks;
  std::vector<std::string> includeDirs;
};

/// Serves one client until it says `exit` or closes `in`, from which nothing
/// has been read yet. Returns whether it asked to shut down first.
bool runServer(std::FILE *in, llvm::raw_ostream &out,
               const ServerOptions &options);

} // namespace fabc
