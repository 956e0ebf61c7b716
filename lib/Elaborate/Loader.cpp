// Finds, reads and parses the files of a program.
#include "Program.h"

#include "fabc/Catalog/Catalog.h"
#include "fabc/IR/Lock.h"
#include "fabc/Support/Codes/Elaborate.h"
#include "fabc/Support/Codes/Syntax.h"
#include "fabc/Support/InputFile.h"
#include "fabc/Support/Stage.h"
#include "fabc/Syntax/Packed.h"
#include "fabc/Syntax/Parser.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace fabc {
/// The trees of `embeddedCatalogFiles`, which the build makes with `packTree`.
llvm::ArrayRef<EmbeddedFile> packedCatalogFiles();
} // namespace fabc

namespace fabc::elab {
namespace {

namespace path = llvm::sys::path;

constexpr size_t maxImportDepth = 64;
constexpr llvm::StringLiteral builtInFolder = "<catalog>/";

const EmbeddedFile *findBuiltIn(llvm::StringRef name) {
  for (const EmbeddedFile &file : embeddedCatalogFiles())
    if (file.name == name)
      return &file;
  return nullptr;
}

std::string joined(llvm::StringRef folder, llvm::StringRef name) {
  llvm::SmallString<128> result(path::is_absolute(name) ? "" : folder);
  path::append(result, name);
  path::remove_dots(result);
  return result.str().str();
}

class Loader {
public:
  Loader(llvm::vfs::FileSystem &fileSystem, llvm::ArrayRef<std::string> dirs,
         SourceManager &manager, DiagEngine &engine, Program &result)
      : files(fileSystem), includeDirs(dirs), sources(manager), diags(engine),
        program(result) {}

  llvm::Error loadSpec(llvm::StringRef name) {
    llvm::Expected<FileId> file = read(name);
    if (!file)
      return file.takeError();
    load(*file, identityOf(name), nullptr);
    return llvm::Error::success();
  }

private:
  struct OpenFile {
    std::string identity;
    FileId file;
    const ast::ImportStmt *importedBy;
  };

  /// The same for every path to one file.
  std::string identityOf(llvm::StringRef name) const {
    llvm::SmallString<128> real;
    return files.getRealPath(name, real) ? name.str() : real.str().str();
  }

  llvm::Expected<FileId> read(llvm::StringRef name) {
    InputFile contents = readInputFile(files, name);
    if (!contents)
      return contents.takeError();
    return sources.add(name.str(), std::move(*contents));
  }

  ast::File treeOf(FileId file) {
    if (sources.textOf(file).starts_with(ir::lockMagic)) {
      diags
          .report(diag::UnexpectedToken, {file, 0, ir::lockMagic.size()},
                  "this is a lock, not a spec")
          .help(
              "give the spec; `--lock FILE` names the lock to compile it with");
      return {};
    }
    if (!sources.isBuiltIn(file))
      return parse(file, sources, diags);
    const EmbeddedFile *packed =
        llvm::find_if(packedCatalogFiles(), [&](const EmbeddedFile &each) {
          return each.name == sources.nameOf(file).substr(builtInFolder.size());
        });
    ast::File tree;
    tree.id = file;
    tree.statements =
        unpackTree(packed->text, sources.textOf(file), file, tree.arena);
    return tree;
  }

  void load(FileId file, const std::string &identity,
            const ast::ImportStmt *importedBy) {
    loaded.insert(identity);
    const ast::File &tree = program.files.emplace_back(treeOf(file));
    if (sources.isBuiltIn(file))
      program.catalogFiles[file] =
          findBuiltIn(sources.nameOf(file).substr(builtInFolder.size()))->name;
    if (importedBy)
      program.imports[importedBy] = &tree;
    open.push_back({identity, file, importedBy});
    for (const ast::Stmt *statement : tree.statements)
      if (const auto *import = llvm::dyn_cast<ast::ImportStmt>(statement))
        follow(*import, file);
    open.pop_back();
  }

  void follow(const ast::ImportStmt &import, FileId importer) {
    const ast::Name &target = *import.target;
    llvm::StringRef folder = path::parent_path(sources.nameOf(importer));
    if (!target.isPlain()) {
      diags.report(diag::BadName, target.range,
                   "an import cannot hold a range or an interpolation");
    } else if (!target.isQuoted) {
      followBuiltIn(import, target.plainText().str() + ".fab");
    } else if (sources.isBuiltIn(importer)) {
      followBuiltIn(import, joined(folder.substr(builtInFolder.size()),
                                   target.plainText()));
    } else {
      followFile(import, folder);
    }
  }

  void followBuiltIn(const ast::ImportStmt &import, const std::string &name) {
    const EmbeddedFile *file = findBuiltIn(name);
    if (!file)
      return reportUnknownCatalog(*import.target);
    const std::string shown = builtInFolder.str() + name;
    if (mayLoad(import, shown))
      load(sources.add(shown,
                       llvm::MemoryBuffer::getMemBuffer(file->text, "", false),
                       /*isBuiltIn=*/true),
           shown, &import);
  }

  void reportUnknownCatalog(const ast::Name &target) {
    const std::vector<std::string> names = builtInCatalogNames();
    Speller speller(target.plainText());
    for (const std::string &name : names)
      speller.consider(name);
    speller.consider(topologyLibrary);
    diags
        .report(diag::ImportNotFound, target.range,
                "there is no built-in catalog `{}`", target.plainText())
        .suggest(speller.best(), target.range)
        .help("the catalogs are {}; a file's name takes quotes: `import "
              "\"{}.fab\"`",
              listed(names), target.plainText())
        .help("`import {}` has the built-in templates", topologyLibrary);
  }

  void followFile(const ast::ImportStmt &import, llvm::StringRef folder) {
    const ast::Name &target = *import.target;
    std::vector<std::string> candidates = {joined(folder, target.plainText())};
    for (const std::string &dir : includeDirs)
      candidates.push_back(joined(dir, target.plainText()));

    for (const std::string &candidate : candidates) {
      // A device or a pipe could be read for ever.
      const llvm::ErrorOr<llvm::vfs::Status> status = files.status(candidate);
      if (!status || !status->isRegularFile())
        continue;
      const std::string identity = identityOf(candidate);
      if (!mayLoad(import, identity))
        return;
      if (llvm::Expected<FileId> file = read(candidate))
        load(*file, identity, &import);
      else
        diags.report(diag::ImportNotFound, target.range, "{}",
                     llvm::toString(file.takeError()));
      return;
    }

    DiagBuilder diag =
        diags.report(diag::ImportNotFound, target.range,
                     "cannot find the file `{}`", target.plainText());
    diag.detail("looked for {}", listed(candidates));
    if (!target.plainText().contains('/') &&
        findBuiltIn(target.plainText().str() + ".fab"))
      diag.help("a built-in catalog takes no quotes: `import {}`",
                target.plainText())
          .fix(target.range, target.plainText());
    else
      diag.help("`-I DIR` adds a folder to look in");
  }

  /// False for a file that has been read, and after reporting why not.
  bool mayLoad(const ast::ImportStmt &import, const std::string &identity) {
    const auto again = llvm::find_if(
        open, [&](const OpenFile &file) { return file.identity == identity; });
    if (again != open.end()) {
      DiagBuilder diag =
          diags.report(diag::ImportCycle, import.target->range,
                       "`{}` imports itself", sources.nameOf(again->file));
      for (const OpenFile &step : llvm::make_range(again + 1, open.end()))
        diag.note(step.importedBy->range, "through `{}`, imported here",
                  sources.nameOf(step.file));
      diag.help("move what both files need into a third");
      return false;
    }
    if (loaded.contains(identity))
      return false;
    if (open.size() > maxImportDepth) {
      diags.report(diag::LimitExceeded, import.range,
                   "imports nest {} deep; the limit is {}", open.size(),
                   maxImportDepth);
      return false;
    }
    return true;
  }

  llvm::vfs::FileSystem &files;
  llvm::ArrayRef<std::string> includeDirs;
  SourceManager &sources;
  DiagEngine &diags;
  Program &program;
  llvm::StringSet<> loaded;
  std::vector<OpenFile> open;
};

} // namespace

llvm::Error loadProgram(llvm::vfs::FileSystem &files, llvm::StringRef path,
                        llvm::ArrayRef<std::string> includeDirs,
                        SourceManager &sources, DiagEngine &diags,
                        Program &program) {
  const Stage stage("parsing");
  return Loader(files, includeDirs, sources, diags, program).loadSpec(path);
}

ast::Block bodyOf(const ast::Stmt &statement, const Program &program) {
  if (llvm::isa<ast::ImportStmt>(statement)) {
    const ast::File *file = program.imports.lookup(&statement);
    return file ? file->statements : ast::Block();
  }
  if (llvm::isa<ast::MakeStmt>(statement)) {
    const Instance *instance = program.madeBy.lookup(&statement);
    return instance ? instance->copy->body : ast::Block();
  }
  return llvm::isa<ast::TemplateStmt>(statement) ? ast::Block()
                                                 : ast::blockOf(statement);
}

} // namespace fabc::elab
