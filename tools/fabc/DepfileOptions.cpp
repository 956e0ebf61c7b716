#include "DepfileOptions.h"

namespace fabc::tool {

WatchedDisk &disk() {
  static const auto watched = llvm::makeIntrusiveRefCnt<WatchedDisk>();
  return *watched;
}

llvm::Error DepfileOptions::stage(Sources sources,
                                  llvm::ArrayRef<std::string> outputs,
                                  OutputFiles &files) const {
  if (!isWanted())
    return valueOf(target) ? wrongCall("--depfile-target needs --depfile")
                           : llvm::Error::success();
  const std::string name = valueOf(target).value_or(
      outputs.empty() ? "" : llvm::StringRef(outputs[0]).rtrim('/').str());
  if (name.empty() || name == "-")
    return wrongCall("--depfile needs a file that depends on the inputs\n"
                     "help: add {}--depfile-target FILE",
                     outputs.empty() ? "" : "-o FILE or ");
  llvm::Expected<Depfile> depfile =
      makeDepfile({path, name, outputs.vec(), sources.vec()}, disk());
  if (!depfile)
    return depfile.takeError();
  if (!depfile->unwatched.empty())
    printNote(fmt::format("the depfile cannot tell if {} appears, since this "
                          "command writes into the same folder",
                          listed(depfile->unwatched, "or")));
  return files.stage(path,
                     [&](llvm::raw_ostream &out) { out << depfile->text; });
}

llvm::Error DepfileOptions::writeWith(Sources sources,
                                      const std::string &output,
                                      Writer write) const {
  OutputFiles files;
  if (llvm::Error error = stage(sources, output, files))
    return error;
  if (llvm::Error error = files.stage(output, write))
    return error;
  return files.commit();
}

} // namespace fabc::tool
