#include "WarningOptions.h"

namespace fabc::tool {
namespace {

llvm::Error addWarning(llvm::StringRef name,
                       std::vector<const DiagCode *> &codes) {
  const DiagCode *code = findDiagCode(name);
  if (!code)
    return unknownName("warning", name, warningCodes());
  if (code->severity != Severity::Warning)
    return wrongCall(
        "`{}` is an error, and only a warning can be allowed or denied", name);
  codes.push_back(code);
  return llvm::Error::success();
}

} // namespace

std::vector<llvm::StringRef> warningCodes() {
  std::vector<llvm::StringRef> names;
  for (const DiagCode *code : allDiagCodes())
    if (code->severity == Severity::Warning)
      names.push_back(code->name);
  return names;
}

llvm::Expected<WarningPolicy> WarningOptions::policy() const {
  WarningPolicy result;
  for (const std::string &name : allowed) {
    if (llvm::Error error = addWarning(name, result.allowed))
      return error;
    if (llvm::is_contained(denied, name))
      return wrongCall("`{}` is both allowed and denied", name);
  }
  for (const std::string &name : denied)
    if (name == "all")
      result.deniesOthers = true;
    else if (llvm::Error error = addWarning(name, result.denied))
      return error;
  return result;
}

} // namespace fabc::tool
