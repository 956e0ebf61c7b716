#include "SpecOptions.h"
#include "DepfileOptions.h"
#include "Messages.h"

#include "llvm/Support/BuryPointer.h"

namespace fabc::tool {

llvm::Expected<CompileOptions>
SpecOptions::compileOptions(llvm::StringRef spec) const {
  CompileOptions options;
  options.spec = spec.str();
  options.assets.assign(assets.begin(), assets.end());
  options.lock.path = valueOf(lockPath);
  options.lock.isIgnored = noLock;
  options.lock.mustBeCurrent = locked;
  if (noLock && (locked || options.lock.path))
    return wrongCall("--no-lock and --{} exclude each other",
                     locked ? "locked" : "lock");
  if (auto error = elaboration.read().moveInto(options.elaboration))
    return error;
  return options;
}

llvm::Expected<Compilation *>
SpecOptions::compileAndReport(llvm::StringRef spec, Step further) const {
  llvm::Expected<CompileOptions> options = compileOptions(spec);
  if (!options)
    return options.takeError();
  return finishAndReport(compile(disk(), *options), further);
}

llvm::Expected<Compilation *> SpecOptions::finishAndReport(
    llvm::Expected<std::unique_ptr<Compilation>> compiled, Step further) const {
  if (!compiled)
    return compiled.takeError();
  Compilation *result = compiled->get();
  llvm::BuryPointer(std::move(*compiled));

  llvm::Error failure = further && !result->diags.hasErrors()
                            ? further(*result)
                            : llvm::Error::success();
  report(result->diags, result->sources);
  if (failure)
    return failure;
  return result->diags.hasErrors() ? nullptr : result;
}

void SpecOptions::report(const DiagEngine &diags,
                         const SourceManager &sources) const {
  reportDiagnostics(diags, sources);
}

} // namespace fabc::tool
