#include "fabc/Driver/Size.h"

#include "fabc/Buying/SizedSpec.h"
#include "fabc/Syntax/Formatter.h"

namespace fabc {
namespace {

constexpr llvm::StringLiteral specName = "<sized>";

/// Its first diagnostic, as an Error.
llvm::Error tryOut(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files,
                   CompileOptions options, llvm::StringRef text) {
  const auto memory =
      llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  llvm::vfs::OverlayFileSystem overlay(std::move(files));
  overlay.pushOverlay(memory);
  memory->addFile(specName, 0, llvm::MemoryBuffer::getMemBufferCopy(text));
  options.spec = specName.str();
  auto compiled = compile(overlay, options);
  if (!compiled)
    return compiled.takeError();
  const auto &found = (*compiled)->diags.diagnostics();
  if (found.empty())
    return llvm::Error::success();
  return llvm::createStringError(fmt::format(
      "these parts make no sound fabric: {}", found.front().message));
}

std::string laidOut(const std::string &text) {
  SourceManager sources;
  DiagEngine diags;
  const FileId file =
      sources.add(specName.str(), llvm::MemoryBuffer::getMemBuffer(text));
  return formatSpec(file, sources, diags).value_or(text);
}

} // namespace

llvm::Expected<std::string>
sizeSpec(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files,
         const CompileOptions &options, const Compilation &parts,
         const SizeRequest &request) {
  std::string spec;
  const auto tryIn = [&](MediaStyle style, const Sizing &sizing) {
    spec = laidOut(writeSizedSpec(request, sizing, parts.fabric.catalog,
                                  parts.sources, options.spec, style));
    return tryOut(files, options, spec);
  };
  llvm::Expected<Sizing> sized = sizeFabric(
      parts.fabric.catalog, request, [&](const Sizing &sizing) -> llvm::Error {
        if (!llvm::errorToBool(tryIn(MediaStyle::Use, sizing)))
          return llvm::Error::success();
        return tryIn(MediaStyle::Via, sizing);
      });
  if (!sized)
    return sized.takeError();
  return spec;
}

} // namespace fabc
