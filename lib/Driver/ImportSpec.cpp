#include "fabc/Driver/ImportSpec.h"

#include "fabc/Driver/Compile.h"
#include "fabc/Field/SiteSpec.h"
#include "fabc/Support/Codes/Inputs.h"

namespace fabc {
namespace {

/// A spec that has every part of the built-in catalogs.
std::string importOfAll() {
  std::string text;
  for (const std::string &name : builtInCatalogNames())
    text += fmt::format("import {}\n", name);
  return text;
}

/// The Error is the first fault of the spec.
llvm::Expected<std::unique_ptr<Compilation>> compileText(llvm::StringRef text) {
  CompileOptions options;
  options.spec = "/imported.fab";
  const auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  files->addFile(options.spec, 0, llvm::MemoryBuffer::getMemBufferCopy(text));
  auto compiled = compile(*files, options);
  if (compiled)
    for (const Diagnostic &diagnostic : (*compiled)->diags.diagnostics())
      if (diagnostic.severity == Severity::Error)
        return llvm::createStringError("cannot make a spec of these links: " +
                                       diagnostic.message);
  return compiled;
}

bool hasModels(const Survey &survey) {
  return llvm::any_of(survey.nodes,
                      [](const SeenNode &node) { return isSet(node.model); });
}

/// A list of modules or of error rates alone would give an empty spec.
void requireLinks(const Survey &survey, DiagEngine &diags) {
  if (survey.sightings.empty())
    for (const Capture &capture : survey.captures)
      if (capture.ports > 0)
        diags
            .report(diag::NoLinks, {capture.file, 0, 0},
                    "this file has {} with {}, but lists no links",
                    counted(capture.ports, "port"),
                    counted(capture.modules, "module"))
            .help("it is for `fabc verify`; a spec is made of a dump, LLDP or "
                  "a cut sheet");
}

} // namespace

llvm::Expected<std::string> importSpec(const Survey &survey,
                                       const SourceManager &sources,
                                       bool usesParts, DiagEngine &diags) {
  using namespace verification;
  requireLinks(survey, diags);
  std::unique_ptr<Compilation> catalog;
  if (usesParts && hasModels(survey))
    if (llvm::Error error = compileText(importOfAll()).moveInto(catalog))
      return error;
  SiteSpec spec = writeSiteSpec(survey, sources,
                                {catalog ? &catalog->fabric : nullptr}, diags);

  std::unique_ptr<Compilation> site;
  Verification result;
  const auto tryOut = [&]() -> llvm::Error {
    if (llvm::Error error = compileText(spec.text).moveInto(site))
      return error;
    result = verify(site->fabric, survey, {}, site->diags);
    return llvm::Error::success();
  };
  llvm::Error failure = tryOut();
  if (catalog &&
      (failure ||
       result.count(Verdict::Miswired) + result.count(Verdict::Missing) > 0)) {
    // The hardware does something that the catalog does not allow.
    llvm::consumeError(std::move(failure));
    DiagEngine repeats;
    spec = writeSiteSpec(survey, sources, {}, repeats);
    failure = tryOut();
  }
  if (failure)
    return failure;
  const Selection whole;
  explainShortfalls(spec, {site->fabric, survey, sources, whole, result},
                    diags);
  return std::move(spec.text);
}

} // namespace fabc
