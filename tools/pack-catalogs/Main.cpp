// A step of the build: pack-catalogs FROM TO NAME... parses each FROM/NAME and
// writes its packed tree to TO/NAME.
#include "fabc/Support/DiagPrinter.h"
#include "fabc/Syntax/Packed.h"
#include "fabc/Syntax/Parser.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace fabc;

namespace {

std::string printed(const ast::File &tree) {
  std::string text;
  llvm::raw_string_ostream out(text);
  printAst(tree, out);
  return text;
}

llvm::Error pack(const std::string &from, const std::string &to) {
  auto contents = llvm::MemoryBuffer::getFile(from);
  if (!contents)
    return llvm::createFileError(from, contents.getError());
  SourceManager sources;
  DiagEngine diags;
  const ast::File tree =
      parse(sources.add(from, std::move(*contents)), sources, diags);
  printDiagnostics(diags, sources, llvm::errs());
  if (diags.hasErrors())
    return llvm::createStringError(from + " has errors");

  const llvm::StringRef text = sources.textOf(tree.id);
  const std::string packed = packTree(tree.statements, text);
  ast::File copy;
  copy.statements = unpackTree(packed, text, tree.id, copy.arena);
  if (printed(copy) != printed(tree))
    return llvm::createStringError("packing changes the tree of " + from);

  if (const std::error_code error =
          llvm::sys::fs::create_directories(llvm::sys::path::parent_path(to)))
    return llvm::createFileError(to, error);
  return llvm::writeToOutput(to, [&](llvm::raw_ostream &out) {
    out << packed;
    return llvm::Error::success();
  });
}

} // namespace

int main(int argc, char **argv) {
  const llvm::ExitOnError exitOnError("pack-catalogs: ");
  for (int i = 3; i < argc; ++i)
    exitOnError(pack(fmt::format("{}/{}", argv[1], argv[i]),
                     fmt::format("{}/{}", argv[2], argv[i])));
  return 0;
}
