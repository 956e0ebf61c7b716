#include "fabc/Driver/Alternatives.h"

#include "fabc/Buying/PriceFile.h"
#include "fabc/Elaborate/Elaborate.h"
#include "fabc/Support/InputFile.h"
#include "fabc/Support/Parallel.h"
#include "fabc/Support/Stage.h"

namespace fabc {
namespace {

struct Alternative {
  std::string name;
  CompileOptions options;
};

/// Works out which designs a request stands for.
class AlternativeLister {
public:
  AlternativeLister(llvm::vfs::FileSystem &disk, const ComparisonRequest &asked,
                    std::vector<std::string> &said)
      : files(disk), request(asked), remarks(said) {
    for (const Variation &variation : request.variations)
      wanted.push_back(variation.name);
    for (const llvm::StringRef define : request.elaboration.defines)
      wanted.push_back(define.split('=').first);
  }

  llvm::Expected<std::vector<Alternative>> run() {
    for (const std::string &spec : request.specs)
      if (llvm::Error error = addSpec(spec))
        return error;
    for (const llvm::StringRef name : wanted)
      if (!hasUnparsed && !llvm::is_contained(allParams, name))
        return llvm::createStringError(fmt::format(
            "no spec has `param {}`; {}", name,
            allParams.empty() ? "there are no parameters"
                              : "the parameters are " + listed(allParams)));
    return std::move(all);
  }

private:
  llvm::Error addSpec(const std::string &spec) {
    if (const auto status = files.status(spec); status && status->isOther())
      return llvm::createStringError(fmt::format(
          "`{}` is read more than once, so it must be a file", spec));
    std::optional<std::vector<std::string>> params;
    if (llvm::Error error =
            listParams(files, spec, request.elaboration).moveInto(params))
      return error;
    Alternative plain{spec, {}};
    plain.options.spec = spec;
    plain.options.lock.isIgnored = true;
    plain.options.elaboration = request.elaboration;
    const auto has = [&](llvm::StringRef name) {
      return params && llvm::is_contained(*params, name);
    };
    llvm::erase_if(
        plain.options.elaboration.defines,
        [&](llvm::StringRef define) { return !has(define.split('=').first); });

    const size_t first = all.size();
    all.push_back(plain);
    for (const Variation &variation : request.variations)
      if (has(variation.name) && !multiply(first, variation))
        return tooMany();
    if (all.size() > ComparisonRequest::mostDesigns)
      return tooMany();

    hasUnparsed |= !params;
    if (!params)
      return llvm::Error::success();
    for (const std::string &name : *params)
      if (!llvm::is_contained(allParams, name))
        allParams.push_back(name);
    for (const llvm::StringRef name : wanted)
      if (!has(name))
        remarks.push_back(fmt::format(
            "{} has no `param {}`, so that does not change it", spec, name));
    if (const std::string lock = LockOptions().pathFor(spec);
        files.exists(lock))
      remarks.push_back(fmt::format(
          "{} is not used: each design is compared as if built anew", lock));
    return llvm::Error::success();
  }

  /// Replaces each design from `first` on with one for each value.
  bool multiply(size_t first, const Variation &variation) {
    const std::vector<Alternative> before =
        llvm::ArrayRef(all).drop_front(first).vec();
    if (first + before.size() * variation.values.size() >
        ComparisonRequest::mostDesigns)
      return false;
    all.resize(first);
    for (const Alternative &base : before)
      for (const std::string &value : variation.values) {
        const std::string define = fmt::format("{}={}", variation.name, value);
        Alternative &variant = all.emplace_back(base);
        variant.name += " " + define;
        variant.options.elaboration.defines.push_back(define);
      }
    return true;
  }

  static llvm::Error tooMany() {
    return llvm::createStringError(
        fmt::format("there may be at most {} designs\nhelp: each --vary "
                    "multiplies them by the number of its values",
                    ComparisonRequest::mostDesigns));
  }

  llvm::vfs::FileSystem &files;
  const ComparisonRequest &request;
  std::vector<std::string> &remarks;
  std::vector<llvm::StringRef> wanted;
  std::vector<std::string> allParams;
  bool hasUnparsed = false;
  std::vector<Alternative> all;
};

struct Trial {
  Scorecard card;
  std::string wrongCall;
  /// Kept, with no fabric, only after errors.
  std::unique_ptr<Compilation> failure;
  bool isPriceListWrong = false;
  std::vector<std::string> remarks;
};

std::string describeErrors(const Compilation &failed) {
  const Diagnostic &first =
      *llvm::find_if(failed.diags.diagnostics(), [](const Diagnostic &each) {
        return each.severity == Severity::Error;
      });
  const size_t others = failed.diags.count(Severity::Error) - 1;
  return fmt::format(
      "{}{} [{}]{}",
      first.range.isValid() ? failed.sources.describe(first.range) + ": " : "",
      first.message, first.code->name,
      others == 0 ? "" : ", and " + counted(others, "more error"));
}

/// Empty if there are none.
std::string describeWarnings(const DiagEngine &diags) {
  std::vector<std::string> codes;
  for (const Diagnostic &warning : diags.diagnostics())
    if (!llvm::is_contained(codes, warning.code->name))
      codes.push_back(warning.code->name.str());
  return codes.empty()
             ? ""
             : "`fabc check` warns of " + listed(codes, "and", codes.size());
}

/// It shares nothing that changes, so several may run at once.
Trial tryDesign(llvm::vfs::FileSystem &files, const Alternative &design,
                const ComparisonRequest &request,
                const llvm::MemoryBuffer *priceText) {
  const Stage stage(design.name);
  Trial trial;
  std::unique_ptr<Compilation> result;
  Selection selection;
  llvm::Error error = compile(files, design.options).moveInto(result);
  if (!error && !result->diags.hasErrors())
    error = select(result->fabric, request.filters).moveInto(selection);
  if (error) {
    trial.wrongCall = llvm::toString(std::move(error));
    return trial;
  }

  // A list is read against the catalog of each design.
  std::optional<PriceList> prices;
  if (priceText && !result->diags.hasErrors()) {
    const FileId file = result->sources.add(
        priceText->getBufferIdentifier().str(),
        llvm::MemoryBuffer::getMemBufferCopy(priceText->getBuffer()));
    prices = readPriceFile(
        unpackSheets(file, SheetPath(files, *request.prices).sheet,
                     result->sources, result->diags),
        result->sources, result->fabric.catalog, result->diags);
    trial.isPriceListWrong = result->diags.hasErrors();
  }
  if (!result->diags.hasErrors()) {
    const std::string warnings = describeWarnings(result->diags);
    trial.card = scoreDesign(result->fabric, selection,
                             prices ? &*prices : nullptr, result->diags);
    if (!warnings.empty())
      trial.card.notes.push_back(warnings);
    trial.remarks = result->diags.remarks().vec();
  }
  if (result->diags.hasErrors()) {
    trial.card = {};
    trial.card.fault = describeErrors(*result);
    trial.failure = std::make_unique<Compilation>();
    trial.failure->sources = std::move(result->sources);
    trial.failure->diags = std::move(result->diags);
  }
  trial.card.design = design.name;
  return trial;
}

} // namespace

llvm::Expected<DesignComparison>
compareDesigns(llvm::vfs::FileSystem &files, const ComparisonRequest &request) {
  DesignComparison result;
  std::vector<Alternative> designs;
  if (llvm::Error error = AlternativeLister(files, request, result.remarks)
                              .run()
                              .moveInto(designs))
    return error;
  std::unique_ptr<llvm::MemoryBuffer> priceText;
  if (request.prices) {
    const llvm::StringRef path = SheetPath(files, *request.prices).file;
    InputFile text = readInputFile(files, path);
    if (!text)
      return text.takeError();
    priceText =
        llvm::MemoryBuffer::getMemBufferCopy((*text)->getBuffer(), path);
  }

  std::vector<Trial> trials(designs.size());
  {
    const Stage stage("comparing");
    forEachJob(designs.size(), [&](size_t index) {
      trials[index] =
          tryDesign(files, designs[index], request, priceText.get());
    });
  }

  for (const auto &[design, trial] : llvm::zip_equal(designs, trials)) {
    if (!trial.wrongCall.empty())
      return llvm::createStringError(
          fmt::format("{}: {}", design.name, trial.wrongCall));
    if (trial.isPriceListWrong)
      return DesignComparison{{}, std::move(trial.failure), {}};
    for (const std::string &remark : trial.remarks)
      if (!llvm::is_contained(result.remarks, remark))
        result.remarks.push_back(remark);
    result.cards.push_back(std::move(trial.card));
  }
  if (llvm::all_of(trials,
                   [](const Trial &trial) { return trial.failure != nullptr; }))
    result.failure = std::move(trials.front().failure);
  return result;
}

} // namespace fabc
