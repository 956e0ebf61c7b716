// fabc verify SPEC FILE...
#include "CaptureFlags.h"
#include "DepfileOptions.h"
#include "SpecOptions.h"

#include "fabc/Driver/Artifacts.h"
#include "fabc/Driver/Backends.h"
#include "fabc/Driver/KnownParts.h"
#include "fabc/Driver/LockFiles.h"
#include "fabc/Field/VerifyReport.h"
#include "fabc/Support/InputFile.h"

namespace fabc::tool {
namespace {

using namespace verification;

void writePage(const Report &report, llvm::raw_ostream &out) {
  const SiteState state = siteStateOf(report);
  EmitOptions options;
  options.site = &state;
  writeDocument(*findBackend("html"),
                {report.fabric, report.sources, report.selection, options},
                out);
}

llvm::Error readLimit(const cl::opt<std::string> &option,
                      std::optional<uint64_t> &limit) {
  return valueOf(option) ? readCount(option, 0, UINT32_MAX, limit.emplace())
                         : llvm::Error::success();
}

llvm::Error readLimit(const cl::opt<std::string> &option,
                      std::optional<double> &limit) {
  if (valueOf(option) &&
      (llvm::StringRef(option).getAsDouble(limit.emplace()) ||
       !(*limit >= 0 && *limit <= 1)))
    return wrongCall("--{} takes a rate from 0 to 1, as in 1e-12, not `{}`",
                     option.ArgStr, option.getValue());
  return llvm::Error::success();
}

struct ReportFormat {
  llvm::StringLiteral name;
  void (*write)(const Report &, llvm::raw_ostream &);
};
constexpr ReportFormat reportFormats[] = {
    {"text", writeText},     {"json", writeJson},
    {"junit", writeJUnit},   {"acceptance", writeAcceptance},
    {"assets", writeAssets}, {"html", writePage}};

class VerifyCommand final : public Command {
  Outcome run(Operands operands) override {
    HealthLimits &limits = options.limits;
    if (llvm::Error error = llvm::joinErrors(
            llvm::joinErrors(readLimit(maxErrors, limits.symbolErrors),
                             readLimit(maxDowns, limits.linkDowns)),
            llvm::joinErrors(readLimit(maxBer, limits.ber),
                             readLimit(maxRawBer, limits.rawBer))))
      return error;
    if (valueOf(since) && format != "text" && format != "json" &&
        format != "html")
      return wrongCall("--since goes with the formats text, json and html");
    for (const ReportFormat &each : reportFormats)
      if (each.name == format.getValue())
        return verifyAndReport(each, operands.front(), operands.drop_front());
    return unknownName("--format", format, formatChoices());
  }

  std::vector<llvm::StringRef> formatChoices() const override {
    std::vector<llvm::StringRef> names;
    for (const ReportFormat &each : reportFormats)
      names.push_back(each.name);
    return names;
  }

  llvm::Expected<std::unique_ptr<Compilation>>
  loadDesign(llvm::StringRef path) const {
    const bool isLock = isLockFile(disk(), path);
    llvm::Expected<CompileOptions> given =
        spec.compileOptions(isLock ? specOfLock.getValue() : path);
    if (!given)
      return given.takeError();
    if (!isLock && valueOf(specOfLock))
      return wrongCall("--spec goes with a lock file, but `{}` is a spec",
                       path);
    if (!isLock)
      return compile(disk(), *given);
    if (format == "acceptance" || format == "html")
      return wrongCall("{} is made from a spec, but `{}` is a lock file",
                       format == "html" ? "the page" : "an acceptance record",
                       path);
    if (specOfLock.empty() && (given->lock.path || given->lock.mustBeCurrent))
      return wrongCall(
          "--lock and --locked apply to a spec, but `{}` is a lock "
          "file",
          path);
    return loadLockedFabric(&disk(), path, *given);
  }

  void printMoreHelp(llvm::raw_ostream &out) const override {
    out << "\nSPEC may be a lock file, such as one that `fabc plan` writes for "
           "a "
           "stage.\n";
  }

  Outcome verifyAndReport(const ReportFormat &chosen, llvm::StringRef path,
                          Operands files) {
    auto compiled =
        spec.finishAndReport(loadDesign(path), [&](Compilation &design) {
          return compare(design, files);
        });
    if (!compiled)
      return compiled.takeError();
    if (!*compiled)
      return ExitStatus::InputErrors;
    if (llvm::Error error = refuseToReplaceInput((*compiled)->sources, output))
      return error;
    const Report report{(*compiled)->fabric, survey, (*compiled)->sources,
                        options.selection,   result, std::move(changes)};
    if (llvm::Error error = depfile.writeWith(
            &(*compiled)->sources, output,
            [&](llvm::raw_ostream &out) { chosen.write(report, out); }))
      return error;
    return result.isClean() ? ExitStatus::Fine : ExitStatus::Differences;
  }

  llvm::Error compare(Compilation &design, Operands files) {
    if (llvm::Error error =
            filters.selectionOf(design.fabric).moveInto(options.selection))
      return error;
    if (llvm::Error error =
            captures.read(files, design.sources, design.diags, &design.fabric)
                .moveInto(survey))
      return error;
    options.isComplete = complete;
    options.ignoresSpeed = ignoreSpeed;
    options.loadOtherParts = [&] { return otherParts.get(); };
    if (!design.diags.hasErrors())
      result = verify(design.fabric, survey, options, design.diags);
    return valueOf(since) && !design.diags.hasErrors() ? readEarlier(design)
                                                       : llvm::Error::success();
  }

  llvm::Error readEarlier(Compilation &design) {
    InputFile text = readInputFile(disk(), since);
    if (!text)
      return text.takeError();
    const FileId file = design.sources.add(since, std::move(*text));
    changes = compareWithEarlier(
        {design.fabric, survey, design.sources, options.selection, result},
        file, design.diags);
    return llvm::Error::success();
  }

  VerifyOptions options;
  Survey survey;
  Verification result;
  std::optional<ChangesSince> changes;
  BuiltInParts otherParts;

  SpecOptions spec;
  FilterOptions filters;
  CaptureFlags captures;
  DepfileOptions depfile;
  cl::opt<std::string> specOfLock{
      "spec", cl::value_desc("FILE"),
      cl::desc("for a lock file: the spec with its parts and host names")};
  cl::opt<bool> complete{
      "complete", cl::desc("report every link that the files lack as missing")};
  cl::opt<bool> ignoreSpeed{"ignore-speed",
                            cl::desc("report no link as degraded")};
  cl::opt<std::string> maxErrors{
      "max-symbol-errors", cl::value_desc("N"),
      cl::desc("that a healthy link may have; 0 by default")};
  cl::opt<std::string> maxDowns{
      "max-link-downs", cl::value_desc("N"),
      cl::desc("that a healthy link may have; 0 by default")};
  cl::opt<std::string> maxBer{
      "max-ber", cl::value_desc("RATE"),
      cl::desc("the bit error rate after correction; 1e-12 by default")};
  cl::opt<std::string> maxRawBer{
      "max-raw-ber", cl::value_desc("RATE"),
      cl::desc("the bit error rate before correction; any by default")};
  cl::opt<std::string> since{
      "since", cl::value_desc("REPORT.json"),
      cl::desc("say what has changed since an earlier report")};
  cl::opt<std::string> format{
      "format", cl::value_desc("NAME"), cl::init("text"),
      cl::desc("text, json, junit, html, acceptance or assets")};
  cl::opt<std::string> output{
      "o", cl::value_desc("FILE"), cl::init("-"),
      cl::desc("write here instead of to standard output")};
};

} // namespace

extern const CommandInfo verifyCommand = {
    "verify", "SPEC FILE...", "compare the installed fabric with the design",
    makeCommand<VerifyCommand>};

} // namespace fabc::tool
