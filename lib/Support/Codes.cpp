#include "fabc/Support/Diagnostics.h"

namespace fabc {

namespace diag {
#define DIAG FABC_DECLARE_DIAG
#include "fabc/Support/Codes/All.def"
#undef DIAG
} // namespace diag

llvm::ArrayRef<const DiagCode *> allDiagCodes() {
  static const std::vector<const DiagCode *> codes = [] {
    std::vector<const DiagCode *> all = {
#define DIAG(Id, Level, name, summary) &diag::Id,
#include "fabc/Support/Codes/All.def"
#undef DIAG
    };
    llvm::sort(all, [](const DiagCode *left, const DiagCode *right) {
      return left->name < right->name;
    });
    return all;
  }();
  return codes;
}

const DiagCode *findDiagCode(llvm::StringRef name) {
  for (const DiagCode *code : allDiagCodes())
    if (code->name == name)
      return code;
  return nullptr;
}

} // namespace fabc
