// fabc parts [WORDS...]
#include "fabc/Support/Codes/Parts.h"

#include "SpecOptions.h"

#include "fabc/Driver/KnownParts.h"
#include "fabc/Emit/PartsPages.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc::tool {
namespace {

class PartsCommand final : public Command {
  Outcome run(Operands words) override {
    if (valueOf(file) && file.empty())
      return wrongCall("--catalog needs the name of a file");
    llvm::Expected<CompileOptions> options = spec.compileOptions(file);
    if (!options)
      return options.takeError();
    llvm::Expected<KnownParts> known =
        loadParts(llvm::vfs::getRealFileSystem(), *options);
    if (!known)
      return known.takeError();
    Compilation &loaded = *known->compilation;
    if (!known->hasAllCatalogs && !loaded.diags.hasErrors())
      printNote("only the catalogs that the spec imports are searched, as it "
                "cannot be read together with the others");
    const bool isFound = !loaded.diags.hasErrors() && lookUp(loaded, words);
    spec.report(loaded.diags, loaded.sources);
    return isFound ? ExitStatus::Fine : ExitStatus::InputErrors;
  }

  bool lookUp(Compilation &loaded, Operands words) const {
    const Catalog &catalog = loaded.fabric.catalog;
    const std::string phrase = llvm::join(words, " ");
    if (const Part *part = list ? nullptr : catalog.find(phrase)) {
      printPart(*part, catalog, llvm::outs());
      return true;
    }
    const std::vector<const Part *> found = searchParts(catalog, words);
    printPartList(found, llvm::outs());
    if (found.empty() && words.size() == 1)
      catalog.require(phrase, {}, loaded.diags);
    else if (found.empty())
      loaded.diags
          .report(diag::UnknownPart, {}, "no part mentions all of `{}`", phrase)
          .help("try fewer words");
    return !found.empty();
  }

  void printMoreHelp(llvm::raw_ostream &out) const override {
    out << "\nA part's name or alias shows that part and what fits it. Other "
           "words list\nthe parts that mention them all: `fabc parts switch "
           "ndr`.\n";
  }

  SpecOptions spec;
  cl::opt<std::string> file{"catalog", cl::value_desc("FILE"),
                            cl::desc("add the parts that this file declares")};
  cl::opt<bool> list{"list", cl::desc("search even for a part's exact name")};
};

} // namespace

extern const CommandInfo partsCommand = {"parts", "[WORDS...]",
                                         "list, search or show parts",
                                         makeCommand<PartsCommand>};

} // namespace fabc::tool
