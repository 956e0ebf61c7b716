#include "fabc/Driver/Compile.h"

#include "Locking.h"
#include "Remedies.h"

#include "fabc/Change/Successors.h"
#include "fabc/Check/Check.h"
#include "fabc/Elaborate/Elaborate.h"
#include "fabc/Handover/AssetFile.h"
#include "fabc/IR/Verifier.h"
#include "fabc/Lower/Lower.h"

namespace fabc {
namespace {

/// Reads both at once, but tells of the lock only if the spec is sound.
llvm::Error readSpecAndLock(llvm::vfs::FileSystem &files,
                            const CompileOptions &options,
                            Compilation &result) {
  std::unique_ptr<LockReading> lock;
  std::string lockFault;
  if (llvm::Error error =
          elaborate(files, options.spec, options.elaboration, result.sources,
                    result.diags, result.fabric,
                    [&] {
                      lockFault = llvm::toString(
                          startLock(files, options).moveInto(lock));
                    });
      error || result.diags.hasErrors())
    return error;
  if (!lockFault.empty())
    return llvm::createStringError(lockFault);
  return lock ? finishLock(*lock, options.lock, result)
              : llvm::Error::success();
}

llvm::Error readAndLower(llvm::vfs::FileSystem &files,
                         const CompileOptions &options, Compilation &result) {
  if (llvm::Error error = readSpecAndLock(files, options, result))
    return error;
  ir::assertSound(result.fabric, ir::Progress::Elaborated, "elaboration",
                  result.diags);
  if (!result.diags.hasErrors())
    lowerFabric(result.fabric, result.diags, result.lock.get(),
                options.mediaLog);
  if (result.lock && !result.diags.hasErrors())
    requireDeclaredRenames(*result.lock, result.fabric, result.diags);
  return llvm::Error::success();
}

} // namespace

llvm::Error mergeAssets(llvm::vfs::FileSystem &files,
                        llvm::ArrayRef<std::string> paths,
                        Compilation &result) {
  std::vector<SheetFile> sheets;
  for (const std::string &path : paths)
    if (llvm::Error error =
            loadSheetFile(files, path, result.sources, result.diags)
                .moveInto(sheets.emplace_back()))
      return error;
  if (!result.diags.hasErrors())
    readAssetFiles(sheets, result.sources, result.diags, result.fabric);
  return llvm::Error::success();
}

llvm::Expected<std::unique_ptr<Compilation>>
compile(llvm::vfs::FileSystem &files, const CompileOptions &options) {
  auto result = std::make_unique<Compilation>();
  if (llvm::Error error = readAndLower(files, options, *result))
    return error;
  adviseLockCommand(options, *result, [&](const CompileOptions &mended) {
    Compilation trial;
    llvm::consumeError(readAndLower(files, mended, trial));
    return trial.diags.remedies();
  });
  if (llvm::Error error = mergeAssets(files, options.assets, *result))
    return error;
  if (!result->diags.hasErrors())
    checkFabric(result->fabric, result->diags);
  if (!result->diags.hasErrors() && options.lock.mustBeCurrent)
    checkLockIsCurrent(options, *result);
  return result;
}

} // namespace fabc
