// The parts that can be looked up, without compiling a fabric.
#pragma once

#include "fabc/Driver/Compile.h"

namespace fabc {

struct KnownParts {
  /// Of its fabric, only the catalog and the roles are filled.
  std::unique_ptr<Compilation> compilation;
  /// False if it has only what the spec imports, as it has when the spec
  /// declares a part with a name from another built-in catalog.
  bool hasAllCatalogs = false;
};

/// Reads every built-in catalog and, unless `options.spec` is empty, the parts
/// of that spec. Its links are not checked. Errors are as for `compile`.
llvm::Expected<KnownParts>
loadParts(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files,
          const CompileOptions &options);

/// Every built-in catalog, which is read when it is first asked for.
class BuiltInParts {
public:
  const Catalog *get();

private:
  std::unique_ptr<Compilation> compilation;
};

} // namespace fabc
