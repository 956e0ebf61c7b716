// fabc emit FORMAT SPEC [-o FILE]
#include "DepfileOptions.h"
#include "DocumentOptions.h"
#include "HandoverOptions.h"

#include "fabc/Driver/Artifacts.h"
#include "fabc/Support/InputFile.h"
#include "fabc/Syntax/Parser.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc::tool {
namespace {

/// The one format that needs no fabric, and so is no backend.
constexpr llvm::StringLiteral astFormat = "ast";

/// The format that writes the file of that name in `build`, with or without its
/// ending.
const Backend *findByFile(llvm::StringRef name) {
  for (const Backend *backend : allBackends())
    if (!name.empty() && (name == backend->fileName ||
                          name == backend->fileName.split('.').first))
      return backend;
  return nullptr;
}

class EmitCommand final : public Command {
  Outcome run(Operands operands) override {
    const Backend *backend = findBackend(operands[0]);
    if (!backend && operands[0] != astFormat) {
      if (const Backend *meant = findByFile(operands[0]))
        return wrongCall("unknown format `{}`\nhelp: `emit {}` writes {}",
                         operands[0], meant->name, meant->fileName);
      return unknownName("format", operands[0], operandChoices());
    }
    if (llvm::Error error = checkFormat(operands[0], backend))
      return error;
    if (llvm::Error error =
            handover.apply("emit " + operands[0], backend,
                           documents.emitOptions, documents.labelOptions))
      return error;
    if (llvm::Error error = documents.buying.checkUseBy(operands[0], backend))
      return error;
    if (!existing.empty() && (!backend || !backend->takesExisting))
      return wrongCall("`emit {}` takes no --existing", operands[0]);
    documents.emitOptions.existing.assign(existing.begin(), existing.end());
    return backend ? emitDocument(*backend, operands[1]) : emitAst(operands[1]);
  }

  llvm::Error checkFormat(llvm::StringRef name, const Backend *backend) const {
    if (!valueOf(format))
      return llvm::Error::success();
    if (!backend || backend->formats.empty())
      return wrongCall("`emit {}` takes no --format", name);
    const std::vector<llvm::StringRef> known(backend->formats.begin(),
                                             backend->formats.end());
    if (!llvm::is_contained(known, llvm::StringRef(format)))
      return unknownName("--format", format, known);
    return llvm::Error::success();
  }

  Outcome emitDocument(const Backend &backend, llvm::StringRef spec) {
    if (backend.writeFolder && (output == "-" || output.empty()))
      return wrongCall("`emit {}` writes several files\nhelp: add -o DIR",
                       backend.name);
    if (backend.isBinary && output == "-" && llvm::outs().is_displayed())
      return wrongCall("`emit {}` writes no text\nhelp: add -o FILE",
                       backend.name);
    if (llvm::Error error = refuseMisleadingName(backend, output))
      return error;
    documents.emitOptions.format = format;
    auto input = documents.prepare(
        spec, [&](const EmitInput &compiled, DiagEngine &diags) {
          if (backend.check)
            backend.check(compiled, diags);
        });
    if (!input)
      return input.takeError();
    if (!*input)
      return ExitStatus::InputErrors;
    if (llvm::Error error = refuseToReplaceInput((*input)->sources, output))
      return error;
    OutputFiles files =
        backend.writeFolder ? OutputFiles(output) : OutputFiles();
    if (llvm::Error error =
            depfile.stage(&(*input)->sources,
                          output + (backend.writeFolder ? "/" : ""), files))
      return error;
    if (llvm::Error error = stageArtifact(backend, **input, output, files))
      return error;
    if (llvm::Error error = files.commit())
      return error;
    return ExitStatus::Fine;
  }

  Outcome emitAst(llvm::StringRef spec) const {
    InputFile text = readInputFile(*llvm::vfs::getRealFileSystem(), spec);
    if (!text)
      return text.takeError();
    SourceManager sources;
    DiagEngine diags;
    const ast::File tree =
        parse(sources.add(spec.str(), std::move(*text)), sources, diags);
    documents.spec.report(diags, sources);
    if (diags.hasErrors())
      return ExitStatus::InputErrors;
    if (llvm::Error error = refuseToReplaceInput(sources, output))
      return error;
    if (llvm::Error error =
            depfile.writeWith(&sources, output, [&](llvm::raw_ostream &out) {
              printAst(tree, out);
            }))
      return error;
    return ExitStatus::Fine;
  }

  std::vector<llvm::StringRef> operandChoices() const override {
    std::vector<llvm::StringRef> names;
    for (const Backend *backend : allBackends())
      names.push_back(backend->name);
    names.push_back(astFormat);
    return names;
  }

  std::vector<llvm::StringRef> formatChoices() const override {
    std::vector<llvm::StringRef> names;
    for (const Backend *backend : allBackends())
      for (const llvm::StringRef name : backend->formats)
        if (!llvm::is_contained(names, name))
          names.push_back(name);
    return names;
  }

  void printMoreHelp(llvm::raw_ostream &out) const override {
    out << "\nformats:\n";
    for (const Backend *backend : allBackends()) {
      printHelpEntry(out, backend->name, backend->summary);
      if (!backend->formats.empty())
        printHelpEntry(out, "",
                       "--format " + llvm::join(backend->formats, "|"));
    }
    printHelpEntry(out, astFormat, "the syntax tree of that one file");
  }

  DocumentOptions documents;
  HandoverOptions handover;
  DepfileOptions depfile;
  cl::opt<std::string> output{
      "o", cl::value_desc("FILE"), cl::init("-"),
      cl::desc("write here instead of to standard output")};
  cl::opt<std::string> format{
      "format", cl::value_desc("NAME"),
      cl::desc("the form of a document that has several")};
  cl::list<std::string> existing{
      "existing", cl::value_desc("NAME"),
      cl::desc("a site, rack, maker, role or model that NetBox has already")};
};

} // namespace

extern const CommandInfo emitCommand = {
    "emit", "FORMAT SPEC", "write one document", makeCommand<EmitCommand>};

} // namespace fabc::tool
