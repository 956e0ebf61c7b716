#include "fabc/Support/Version.h"

llvm::StringRef fabc::version() { return FABC_VERSION; }
