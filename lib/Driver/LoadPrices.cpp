#include "fabc/Driver/LoadPrices.h"

#include "fabc/Buying/PriceFile.h"
#include "fabc/Support/InputFile.h"

namespace fabc {

llvm::Expected<PriceList> loadPrices(llvm::vfs::FileSystem &files,
                                     const std::string &path,
                                     Compilation &compilation) {
  InputFile text = readInputFile(files, path);
  if (!text)
    return text.takeError();
  const FileId file = compilation.sources.add(path, std::move(*text));
  return readPriceFile(file, compilation.sources, compilation.fabric.catalog,
                       compilation.diags);
}

} // namespace fabc
