// The libFuzzer targets. fuzz.py runs one as
// `fabc-fuzz --target=NAME --design=SPEC [libFuzzer's options]`.
#include "../../lib/Formats/Workbook/Archive.h"

#include "fabc/Analysis/Nodes.h"
#include "fabc/Buying/Cost.h"
#include "fabc/Buying/PriceFile.h"
#include "fabc/Buying/QuoteCheck.h"
#include "fabc/Change/PlanReport.h"
#include "fabc/Driver/Backends.h"
#include "fabc/Driver/Compile.h"
#include "fabc/Field/Capture.h"
#include "fabc/Field/VerifyReport.h"
#include "fabc/Lock/Installed.h"
#include "fabc/Lock/LockReader.h"
#include "fabc/Lock/LockWriter.h"
#include "fabc/Lock/Merge.h"
#include "fabc/Lock/Restore.h"
#include "fabc/Support/DiagPrinter.h"
#include "fabc/Syntax/Formatter.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ErrorHandling.h"

namespace fabc {
namespace {

/// Small, so that a slow input is a fault and not just a large fabric.
constexpr Limits smallLimits = {.links = 500, .devices = 500, .steps = 20'000};
constexpr llvm::StringLiteral specPath = "/spec.fab", inputPath = "/input";

/// What libFuzzer is to do with an input that has found new paths.
enum class Corpus : int8_t { Keep = 0, Leave = -1 };

/// The text of the spec that the readers' files are about.
std::unique_ptr<llvm::MemoryBuffer> design;

void require(bool holds, const char *failure) {
  if (!holds)
    llvm::report_fatal_error(failure);
}

std::unique_ptr<llvm::MemoryBuffer> copyOf(llvm::StringRef text) {
  return llvm::MemoryBuffer::getMemBufferCopy(text);
}

/// Printing reads every range that a diagnostic points at.
void print(const DiagEngine &diags, const SourceManager &sources) {
  printDiagnostics(diags, sources, llvm::nulls());
}

/// A compilation, with the files that its text is in.
struct Compiled {
  std::unique_ptr<llvm::vfs::InMemoryFileSystem> files;
  std::unique_ptr<Compilation> result;

  Compilation *operator->() const { return result.get(); }
};

/// `options` may name `inputPath`, a file that holds `input`.
Compiled compileText(llvm::StringRef spec, CompileOptions options = {},
                     llvm::StringRef input = {}) {
  auto files = std::make_unique<llvm::vfs::InMemoryFileSystem>();
  files->addFile(specPath, 0, copyOf(spec));
  files->addFile(inputPath, 0, copyOf(input));
  options.spec = specPath;
  options.elaboration.limits = smallLimits;
  auto result = llvm::cantFail(compile(*files, options));
  print(result->diags, result->sources);
  return {std::move(files), std::move(result)};
}

Compiled compileDesign() {
  auto result = compileText(design->getBuffer());
  require(!result->diags.hasErrors(), "the design does not compile");
  return result;
}

/// Nothing after a syntax error.
std::optional<std::string> formatted(llvm::StringRef text) {
  SourceManager sources;
  DiagEngine diags;
  auto result = formatSpec(sources.add("spec", copyOf(text)), sources, diags);
  require(result || diags.hasErrors(), "formatting changes the meaning");
  return result;
}

Corpus fuzzSpec(llvm::StringRef text) {
  compileText(text);
  if (const auto once = formatted(text))
    require(formatted(*once) == once, "formatting again changes the text");
  return Corpus::Keep;
}

/// Each form of a backend's document, if its own check lets it be written.
void emitAll(const Backend &backend, const Compilation &compiled,
             const Selection &selection) {
  struct Nowhere : Folder {
    void addFile(llvm::StringRef,
                 llvm::function_ref<void(llvm::raw_ostream &)> fill) override {
      fill(llvm::nulls());
    }
  } nowhere;
  for (size_t form = 0; form < std::max<size_t>(backend.formats.size(), 1);
       ++form) {
    EmitOptions options;
    options.format = backend.formats.empty() ? "" : backend.formats[form].str();
    const EmitInput input{compiled.fabric, compiled.sources, selection,
                          options};
    DiagEngine diags;
    if (backend.check)
      backend.check(input, diags);
    print(diags, compiled.sources);
    if (diags.hasErrors())
      continue;
    if (backend.writeFolder)
      backend.writeFolder(input, nowhere);
    else
      writeDocument(backend, input, llvm::nulls());
  }
}

Corpus fuzzBackends(llvm::StringRef text) {
  const auto compiled = compileText(text);
  if (compiled->diags.hasErrors())
    return Corpus::Leave;
  const ir::Fabric &fabric = compiled->fabric;
  std::vector<Selection> selections(1);
  if (fabric.phases.size() > 1) {
    const auto last = static_cast<ir::PhaseId>(fabric.phases.size() - 1);
    selections.push_back({last, last});
    selections.push_back({ir::PhaseId::First, ir::PhaseId::First});
  }
  if (fabric.networks.size() > 1)
    selections.push_back({.network = ir::NetworkId::First});
  for (const Selection &selection : selections)
    for (const Backend *backend : allBackends())
      emitAll(*backend, *compiled.result, selection);

  std::string lock;
  llvm::raw_string_ostream out(lock);
  writeLock(*lockOf(fabric, {}), out);
  CompileOptions options;
  options.lock.path = inputPath;
  options.lock.mustBeCurrent = true;
  require(!compileText(text, options, lock)->diags.hasErrors(),
          "the spec does not compile with its own lock");
  return Corpus::Keep;
}

/// The target that a capture belongs to.
llvm::StringRef readerOf(const Capture &capture) {
  if (capture.scope == Capture::Scope::Neighbours)
    return capture.ports > 0 ? "modules" : "lldp";
  if (capture.scope == Capture::Scope::Sheet)
    return capture.format == "cut sheet" ? "sheet" : "ptm";
  return capture.format.starts_with("ibdiagnet2")
             ? capture.format.split(' ').second
             : capture.format.split(' ').first;
}

/// All captures go through one entry, which tells their format. Those of
/// another reader are left to their own target.
Corpus fuzzCapture(llvm::StringRef text, llvm::StringRef reader) {
  SourceManager sources;
  DiagEngine diags;
  Survey survey;
  readCapture(sources.add("L1.txt", withPlainText(copyOf(text))), {},
              {.acceptsPartial = true}, sources, diags, survey);
  if (llvm::none_of(survey.captures, [&](const Capture &capture) {
        // Each sheet of a workbook, and each host's lines, is a later source.
        return reader == (sources.isWorksheet(capture.file) ? "workbook"
                          : capture.file != FileId{0} ? "pdsh"
                                                      : readerOf(capture));
      }))
    return Corpus::Leave;
  if (!diags.hasErrors()) {
    // Verifying adds the names of ports to the fabric, and nothing else.
    static const auto site = compileDesign();
    using namespace verification;
    const Verification result = verify(site->fabric, survey, {}, diags);
    const Selection whole;
    for (const auto write :
         {writeText, writeJson, writeAcceptance, writeAssets})
      write({site->fabric, survey, sources, whole, result}, llvm::nulls());
  }
  print(diags, sources);
  return Corpus::Keep;
}

void planBetween(const ir::Lock &old, const ir::Lock &now) {
  const auto oldUses = findLinkUses(Nodes(sketchOf(old))),
             newUses = findLinkUses(Nodes(sketchOf(now)));
  const SourceManager sources;
  DiffReport diff{{"old", {.lock = old, .uses = oldUses}, sources, {}},
                  {"new", {.lock = now, .uses = newUses}, sources, {}},
                  {},
                  {}};
  const Version &before = diff.before.version, &after = diff.after.version;
  diff.changes = findChanges(before, after, Renames::Declared);
  DiagEngine diags;
  const StagedPlan plan = planChange(before, after, diff.changes, {}, diags);
  require(!diags.hasErrors(), "a change with no cap on hosts has no plan");
  for (const auto write : {writePlanText, writePlanRows, writePlanJson})
    write({diff, plan, "", "", "", {}}, llvm::nulls());
  writeLock(*lockAfterStage(before, after, diff.changes, plan,
                            plan.stages.size() / 2),
            llvm::nulls());
}

Corpus fuzzLock(llvm::StringRef text) {
  SourceManager sources;
  DiagEngine diags;
  const auto lock = LockReading("lock", copyOf(text)).finish(sources, diags);
  print(diags, sources);
  require(!lock == diags.hasErrors(), "a lock and errors, or neither");
  if (!lock)
    return Corpus::Keep;

  static const auto unlocked = compileDesign();
  static const auto current = lockOf(unlocked->fabric, {});
  findChanges({*lock}, {*current, &unlocked->fabric});
  mergeLocks(*current, *lock, *current);
  mergeLocks({}, *current, *lock);
  restoreFabric(*lock, std::move(compileDesign()->fabric));
  if (requireDistinctPorts(*lock, diags)) {
    planBetween(*lock, *current);
    planBetween(*current, *lock);
  }

  CompileOptions options;
  options.lock.path = inputPath;
  options.lock.mustBeCurrent = true;
  compileText(design->getBuffer(), options, text);
  return Corpus::Keep;
}

Corpus fuzzAssets(llvm::StringRef text) {
  CompileOptions options;
  options.assets = {inputPath.str()};
  compileText(design->getBuffer(), options, text);
  return Corpus::Keep;
}

SheetFile sheetOf(llvm::StringRef text, SourceManager &sources,
                  DiagEngine &diags) {
  return unpackSheets(sources.add("sheet", copyOf(text)), {}, sources, diags);
}

/// The text is the sheet, its strings and its styles at once.
std::string workbookAround(llvm::StringRef xml) {
  const auto relation = [](llvm::StringRef kind, llvm::StringRef target) {
    return fmt::format(R"(<Relationship Id="{0}" Type="a/{0}" Target="{1}"/>)",
                       kind, target);
  };
  std::string bytes;
  llvm::raw_string_ostream out(bytes);
  writeArchive(
      {{"_rels/.rels", deflated(relation("officeDocument", "book.xml"))},
       {"book.xml", deflated(R"(<sheet name="S" id="worksheet"/>)")},
       {"_rels/book.xml.rels",
        deflated(fmt::format("<r>{}{}{}</r>", relation("worksheet", "all.xml"),
                             relation("styles", "all.xml"),
                             relation("sharedStrings", "all.xml")))},
       {"all.xml", deflated(xml)}},
      out);
  return bytes;
}

/// The input is the XML of a sheet, since a change to a packed one would only
/// break its checksum.
Corpus fuzzWorksheet(llvm::StringRef text) {
  if (isArchive(text))
    return fuzzCapture(text, "workbook");
  if (!text.starts_with("<"))
    return Corpus::Leave;
  fuzzCapture(workbookAround(text), "workbook");
  return Corpus::Keep;
}

Corpus fuzzStock(llvm::StringRef text) {
  static const auto order = compileDesign();
  SourceManager sources;
  DiagEngine diags;
  const Stock stock = readStockFile(sheetOf(text, sources, diags), sources,
                                    order->fabric.catalog,
                                    totalParts(order->fabric, {}), diags);
  print(diags, sources);
  costOf(order->fabric, {}, {}, &stock);
  return Corpus::Keep;
}

Corpus fuzzQuote(llvm::StringRef text) {
  static const auto ordered = compileDesign();
  SourceManager sources;
  DiagEngine diags;
  PartLookup finder(ordered->fabric.catalog);
  QuoteHeadings headings;
  Quote quote = readQuote(sheetOf(text, sources, diags), headings, finder,
                          sources, diags);
  print(diags, sources);
  if (diags.hasErrors())
    return Corpus::Keep;
  const EmitOptions options;
  const EmitInput order{ordered->fabric, ordered->sources, {}, options};
  const CheckedQuote checked =
      checkQuote(std::move(quote), order, finder,
                 [](const Part &, const Part &) { return Fitness(); });
  for (const auto write : {writeQuotesText, writeQuotesCsv, writeQuotesJson})
    write({checked, checked}, order, llvm::nulls());
  return Corpus::Keep;
}

Corpus fuzzReport(llvm::StringRef text) {
  using namespace verification;
  static const auto site = compileDesign();
  static const Survey nothing;
  static const Verification result =
      verify(site->fabric, nothing, {}, site->diags);
  SourceManager sources;
  DiagEngine diags;
  const Selection whole;
  compareWithEarlier({site->fabric, nothing, sources, whole, result},
                     sources.add("earlier.json", copyOf(text)), diags);
  print(diags, sources);
  return text.starts_with("{") ? Corpus::Keep : Corpus::Leave;
}

Corpus fuzzPrices(llvm::StringRef text) {
  static const auto order = compileDesign();
  SourceManager sources;
  DiagEngine diags;
  const PriceList prices = readPriceFile(sheetOf(text, sources, diags), sources,
                                         order->fabric.catalog, diags);
  print(diags, sources);
  if (!diags.hasErrors()) {
    checkPrices(order->fabric, {}, prices, diags);
    costOf(order->fabric, {}, prices);
  }
  return Corpus::Keep;
}

struct Target {
  llvm::StringLiteral name;
  /// Null for a reader of captures.
  Corpus (*run)(llvm::StringRef text) = nullptr;
};

constexpr Target targets[] = {{"spec", fuzzSpec},
                              {"backends", fuzzBackends},
                              {"ibnetdiscover"},
                              {"iblinkinfo"},
                              {"net_dump"},
                              {"net_dump_ext"},
                              {"db_csv"},
                              {"lldp"},
                              {"modules"},
                              {"pdsh"},
                              {"ptm"},
                              {"sheet"},
                              {"workbook", fuzzWorksheet},
                              {"report", fuzzReport},
                              {"quote", fuzzQuote},
                              {"stock", fuzzStock},
                              {"lock", fuzzLock},
                              {"assets", fuzzAssets},
                              {"prices", fuzzPrices}};

const Target *chosen = nullptr;

/// libFuzzer passes over the options that start with two dashes.
void readOptions(llvm::ArrayRef<char *> words) {
  for (llvm::StringRef word : words) {
    if (word.consume_front("--target=")) {
      for (const Target &target : targets)
        if (target.name == word)
          chosen = &target;
    } else if (word.consume_front("--design=")) {
      design = llvm::ExitOnError("cannot read the design: ")(
          llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(word)));
    }
  }
  if (!chosen || !design)
    llvm::reportFatalUsageError("give --target=NAME and --design=SPEC");
}

} // namespace
} // namespace fabc

// libFuzzer fixes these names and parameters.
// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter)
extern "C" int LLVMFuzzerInitialize(int *argc, char ***argv) {
  fabc::readOptions({*argv, *argv + *argc});
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const llvm::StringRef text = llvm::toStringRef({data, size});
  const fabc::Target &target = *fabc::chosen;
  return static_cast<int>(target.run ? target.run(text)
                                     : fabc::fuzzCapture(text, target.name));
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
