// fabc parts [WORDS...]

#include "SpecOptions.h"

#include "fabc/Driver/KnownParts.h"
#include "fabc/Emit/PartsPages.h"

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
    const bool isFound = !loaded.diags.hasErrors() &&
                         lookUpParts(loaded.fabric.catalog, words, list,
                                     loaded.diags, llvm::outs());
    spec.report(loaded.diags, loaded.sources);
    return isFound ? ExitStatus::Fine : ExitStatus::InputErrors;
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
