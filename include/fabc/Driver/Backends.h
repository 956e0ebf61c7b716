// The backends of every library.
#pragma once

#include "fabc/Emit/Backend.h"

namespace fabc {

/// In the order that `--help` lists them.
llvm::ArrayRef<const Backend *> allBackends();
/// The backend of that name, or null.
const Backend *findBackend(llvm::StringRef name);

/// "labour does", "cost and cost-lines do": the backends that take an option.
std::string describeTakers(bool Backend::*takes);

} // namespace fabc
