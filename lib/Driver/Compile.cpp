#include "fabc/Driver/Compile.h"

#include "Locking.h"

#include "fabc/Check/Check.h"
#include "fabc/Elaborate/Elaborate.h"
#include "fabc/Import/AssetFile.h"
#include "fabc/Lower/Lower.h"
#include "fabc/Support/InputFile.h"

namespace fabc {
namespace {

llvm::Error mergeAssets(llvm::vfs::FileSystem &files,
                        llvm::ArrayRef<std::string> paths,
                        Compilation &result) {
  std::vector<FileId> sheets;
  for (const std::string &path : paths) {
    InputFile text = readInputFile(files, path);
    if (!text)
      return text.takeError();
    sheets.push_back(result.sources.add(path, std::move(*text)));
  }
  if (!result.diags.hasErrors())
    readAssetFiles(sheets, result.sources, result.diags, result.fabric);
  return llvm::Error::success();
}

} // namespace

llvm::Expected<std::unique_ptr<Compilation>>
compile(llvm::vfs::FileSystem &files, const CompileOptions &options) {
  auto result = std::make_unique<Compilation>();
  if (llvm::Error error =
          elaborate(files, options.spec, options.elaboration, result->sources,
                    result->diags, result->fabric))
    return error;
  if (!result->diags.hasErrors())
    if (llvm::Error error = loadLock(files, options, *result))
      return error;
  if (!result->diags.hasErrors())
    lowerFabric(result->fabric, result->diags, result->lock.get(),
                options.mediaLog);
  if (llvm::Error error = mergeAssets(files, options.assets, *result))
    return error;
  if (!result->diags.hasErrors())
    checkFabric(result->fabric, result->diags);
  if (!result->diags.hasErrors() && options.lock.mustBeCurrent)
    checkLockIsCurrent(options, *result);
  return result;
}

} // namespace fabc
