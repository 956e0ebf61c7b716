// fabc quote SPEC FILE...
#include "DepfileOptions.h"
#include "SpecOptions.h"

#include "fabc/Buying/QuoteCheck.h"
#include "fabc/Driver/Artifacts.h"
#include "fabc/Driver/KnownParts.h"
#include "fabc/Driver/LoadPrices.h"
#include "fabc/Driver/Substitution.h"

#include "llvm/Support/Path.h"

namespace fabc::tool {
namespace {

class QuoteCommand final : public Command {
  Outcome run(Operands operands) override {
    if (!llvm::is_contained(formatChoices(), llvm::StringRef(format)))
      return unknownName("--format", format, formatChoices());
    for (const std::string &choice : columns)
      if (llvm::Error error = headings.add(choice))
        return error;
    if (llvm::Error error =
            spec.compileOptions(operands.front()).moveInto(compileOptions))
      return error;
    auto compiled = spec.finishAndReport(
        compile(disk(), compileOptions), [&](Compilation &design) {
          return check(design, operands.drop_front());
        });
    if (!compiled)
      return compiled.takeError();
    if (!*compiled)
      return ExitStatus::InputErrors;
    if (llvm::Error error = refuseToReplaceInput((*compiled)->sources, output))
      return error;
    const auto write = format == "text"  ? writeQuotesText
                       : format == "csv" ? writeQuotesCsv
                                         : writeQuotesJson;
    if (llvm::Error error = depfile.writeWith(
            &(*compiled)->sources, output, [&](llvm::raw_ostream &out) {
              write(quotes, orderOf(**compiled), out);
            }))
      return error;
    return llvm::all_of(quotes, std::mem_fn(&CheckedQuote::isWhole))
               ? ExitStatus::Fine
               : ExitStatus::Differences;
  }

  std::vector<llvm::StringRef> formatChoices() const override {
    return {"text", "csv", "json"};
  }

  void printMoreHelp(llvm::raw_ostream &out) const override {
    out << "\nFILE is a CSV file or an .xlsx workbook. SUPPLIER=FILE names its "
           "supplier.\n";
  }

  EmitInput orderOf(const Compilation &design) const {
    return {design.fabric, design.sources, selection, options};
  }

  llvm::Error check(Compilation &design, Operands files) {
    if (llvm::Error error =
            filters.selectionOf(design.fabric).moveInto(selection))
      return error;
    checkTotals(design.fabric, selection, design.diags);
    if (valueOf(stockList)) {
      if (llvm::Error error =
              loadStock(disk(), stockList, selection, design).moveInto(stock))
        return error;
      options.stock = &stock;
    }
    PartLookup finder(design.fabric.catalog, [&] { return otherParts.get(); });
    std::vector<Quote> read;
    for (const llvm::StringRef operand : files)
      if (llvm::Error error = readOperand(operand, finder, design)
                                  .moveInto(read.emplace_back()))
        return error;
    if (design.diags.hasErrors())
      return llvm::Error::success();
    const auto judge = [&](const Part &designed, const Part &other) {
      return judgeByCompiling(&disk(), compileOptions, design, designed, other);
    };
    for (const auto &[quote, operand] : llvm::zip(read, files)) {
      quotes.push_back(checkQuote(quote, orderOf(design), finder, judge));
      // Two suppliers may both have called their file `quote.csv`.
      if (llvm::count(llvm::map_range(read, std::mem_fn(&Quote::supplier)),
                      quote.supplier) > 1)
        quotes.back().quote.supplier = operand;
    }
    return headings.requireAllUsed();
  }

  llvm::Expected<Quote> readOperand(llvm::StringRef operand, PartLookup &finder,
                                    Compilation &design) {
    const auto [supplier, path] = splitNamedPath(disk(), operand);
    llvm::Expected<SheetFile> file =
        loadSheetFile(disk(), path, design.sources, design.diags);
    if (!file)
      return file.takeError();
    Quote quote =
        readQuote(*file, headings, finder, design.sources, design.diags);
    quote.supplier =
        supplier.empty()
            ? llvm::sys::path::stem(design.sources.nameOf(file->file))
            : supplier;
    return quote;
  }

  CompileOptions compileOptions;
  Selection selection;
  EmitOptions options;
  Stock stock;
  QuoteHeadings headings;
  BuiltInParts otherParts;
  std::vector<CheckedQuote> quotes;

  SpecOptions spec;
  FilterOptions filters;
  DepfileOptions depfile;
  cl::list<std::string> columns{
      "column", cl::CommaSeparated, cl::value_desc("FIELD=HEADING"),
      cl::desc("a supplier's heading for part, quantity, price, total, unit, "
               "lead_time, currency, description, offered or replaces")};
  cl::opt<std::string> stockList{
      "stock", cl::value_desc("FILE.csv"),
      cl::desc("a list of part and quantity on hand")};
  cl::opt<std::string> format{"format", cl::value_desc("NAME"),
                              cl::init("text"), cl::desc("text, csv or json")};
  cl::opt<std::string> output{
      "o", cl::value_desc("FILE"), cl::init("-"),
      cl::desc("write here instead of to standard output")};
};

} // namespace

extern const CommandInfo quoteCommand = {
    "quote", "SPEC FILE...",
    "hold suppliers' quotes against the bill of materials",
    makeCommand<QuoteCommand>};

} // namespace fabc::tool
