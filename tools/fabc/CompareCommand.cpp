// fabc compare SPEC...
#include "ElaborationFlags.h"
#include "Messages.h"

#include "fabc/Driver/Alternatives.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace fabc::tool {
namespace {

llvm::Expected<Variation> readVariation(llvm::StringRef text) {
  const auto [name, list] = text.split('=');
  Variation variation{name.trim().str(), {}};
  llvm::StringSet<> seen;
  for (const llvm::StringRef written : llvm::split(list, ',')) {
    const llvm::StringRef value = written.trim();
    if (value.empty())
      break;
    if (!seen.insert(value).second)
      return wrongCall("--vary {} has the value `{}` twice", name, value);
    variation.values.push_back(value.str());
  }
  if (variation.name.empty() || variation.values.size() != list.count(',') + 1)
    return wrongCall("--vary takes a parameter and its values, not `{}`\nhelp: "
                     "write it as in --vary spines=8,16",
                     text);
  return variation;
}

class CompareCommand final : public Command {
  Outcome run(Operands operands) override {
    if (!llvm::is_contained(formatChoices(), llvm::StringRef(format)))
      return unknownName("--format", format, formatChoices());
    ComparisonRequest request;
    request.specs = operands.vec();
    request.filters = {valueOf(through), std::nullopt, valueOf(network)};
    request.prices = valueOf(prices);
    if (llvm::Error error = elaboration.read().moveInto(request.elaboration))
      return error;
    if (llvm::Error error = readVariations(request))
      return error;

    llvm::Expected<DesignComparison> result =
        compareDesigns(*llvm::vfs::getRealFileSystem(), request);
    if (!result)
      return result.takeError();
    if (result->failure)
      reportDiagnostics(result->failure->diags, result->failure->sources);
    if (!result->cards.empty())
      (format == "text"       ? writeScoresText
       : format == "markdown" ? writeScoresMarkdown
                              : writeScoresCsv)(result->cards, llvm::outs());
    llvm::outs().flush();
    for (const std::string &remark : result->remarks)
      printNote(remark);
    if (result->failure)
      return ExitStatus::InputErrors;
    if (const size_t failed =
            llvm::count_if(result->cards, [](const Scorecard &card) {
              return !card.fault.empty();
            }))
      printNote(fmt::format("{} of {} designs {} not compile; `fabc check` "
                            "with -D gives the errors in full",
                            failed, result->cards.size(),
                            failed == 1 ? "does" : "do"));
    return ExitStatus::Fine;
  }

  llvm::Error readVariations(ComparisonRequest &request) const {
    llvm::StringSet<> named;
    for (const llvm::StringRef define : request.elaboration.defines)
      named.insert(define.split('=').first);
    for (const std::string &text : varied) {
      llvm::Expected<Variation> variation = readVariation(text);
      if (!variation)
        return variation.takeError();
      if (!named.insert(variation->name).second)
        return wrongCall("`{}` is given values twice\nhelp: list them all in "
                         "one --vary, with no -D",
                         variation->name);
      request.variations.push_back(std::move(*variation));
    }
    return llvm::Error::success();
  }

  std::vector<llvm::StringRef> formatChoices() const override {
    return {"text", "markdown", "csv"};
  }

  void printMoreHelp(llvm::raw_ostream &out) const override {
    print(out,
          "\nSeveral --vary give every combination, up to {} designs. Lock "
          "files are not used.\n",
          ComparisonRequest::mostDesigns);
  }

  ElaborationFlags elaboration;
  cl::list<std::string> varied{
      "vary", cl::value_desc("NAME=V1,V2"),
      cl::desc("a design for each of these values of a `param`")};
  cl::opt<std::string> prices{"prices", cl::value_desc("FILE.csv"),
                              cl::desc("add the cost, at these prices")};
  cl::opt<std::string> format{"format", cl::value_desc("FORM"),
                              cl::init("text"),
                              cl::desc("text, markdown or csv")};
  cl::opt<std::string> through{"through", cl::value_desc("PHASE"),
                               cl::desc("only this phase and those before")};
  cl::opt<std::string> network{"network", cl::value_desc("NAME"),
                               cl::desc("only this network")};
};

} // namespace

extern const CommandInfo compareCommand = {
    "compare", "SPEC...", "set designs side by side, and mark the best",
    makeCommand<CompareCommand>};

} // namespace fabc::tool
