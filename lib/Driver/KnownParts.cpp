#include "fabc/Driver/KnownParts.h"

#include "fabc/Elaborate/Elaborate.h"

namespace fabc {
namespace {

llvm::Expected<std::unique_ptr<Compilation>>
readParts(llvm::vfs::FileSystem &files, llvm::StringRef path,
          ElaborateOptions options) {
  options.partsOnly = true;
  auto result = std::make_unique<Compilation>();
  if (llvm::Error error = elaborate(files, path, options, result->sources,
                                    result->diags, result->fabric))
    return error;
  return result;
}

/// A spec that imports every built-in catalog, and then `spec` if there is one.
std::string importsOf(llvm::StringRef spec) {
  // Of parts that serve equally well the first is taken, so a further catalog
  // must not come before these.
  std::string text = "import generic\nimport nvidia\n";
  for (const std::string &name : builtInCatalogNames())
    if (name != "generic" && name != "nvidia")
      text += fmt::format("import {}\n", name);
  if (spec.empty())
    return text;
  text += "import \"";
  for (const char c : spec) {
    if (c == '"' || c == '\\' || c == '<')
      text += '\\';
    text += c;
  }
  return text + "\"\n";
}

} // namespace

llvm::Expected<KnownParts>
loadParts(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files,
          const CompileOptions &options) {
  // The spec is first read alone, so that its faults are told as `check` tells
  // them.
  std::unique_ptr<Compilation> alone;
  if (!options.spec.empty()) {
    if (llvm::Error error = readParts(*files, options.spec, options.elaboration)
                                .moveInto(alone))
      return error;
    if (alone->diags.hasErrors())
      return KnownParts{std::move(alone), false};
  }

  constexpr llvm::StringLiteral name = "<all catalogs>";
  const auto memory =
      llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  llvm::vfs::OverlayFileSystem overlay(std::move(files));
  overlay.pushOverlay(memory);
  memory->addFile(
      name, 0, llvm::MemoryBuffer::getMemBufferCopy(importsOf(options.spec)));
  std::unique_ptr<Compilation> all;
  llvm::Error error =
      readParts(overlay, name, options.elaboration).moveInto(all);
  if (alone && (error || all->diags.hasErrors())) {
    llvm::consumeError(std::move(error));
    return KnownParts{std::move(alone), false};
  }
  if (error)
    return error;
  return KnownParts{std::move(all), true};
}

const Catalog *BuiltInParts::get() {
  if (!compilation)
    compilation =
        llvm::cantFail(
            loadParts(
                llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>(), {}))
            .compilation;
  return &compilation->fabric.catalog;
}

} // namespace fabc
