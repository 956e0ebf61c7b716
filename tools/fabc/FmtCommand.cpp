// fabc fmt [--check] FILE...
#include "Messages.h"

#include "fabc/Driver/Output.h"
#include "fabc/Support/DiagPrinter.h"
#include "fabc/Support/InputFile.h"
#include "fabc/Syntax/Formatter.h"

namespace fabc::tool {
namespace {

struct Rewrite {
  llvm::StringRef path;
  std::string text;
};

class FmtCommand final : public Command {
  Outcome run(Operands operands) override {
    for (const std::string &path : operands)
      if (llvm::Error error = format(path))
        return error;
    reportDiagnostics(diags, sources);
    if (diags.hasErrors())
      return ExitStatus::InputErrors;
    if (check) {
      for (const Rewrite &rewrite : rewrites)
        print(llvm::outs(), "{}: not formatted\n", printable(rewrite.path));
      return rewrites.empty() ? ExitStatus::Fine : ExitStatus::Differences;
    }

    OutputFiles files;
    for (const Rewrite &rewrite : rewrites)
      if (llvm::Error error =
              files.stage(rewrite.path,
                          [&](llvm::raw_ostream &out) { out << rewrite.text; }))
        return error;
    if (llvm::Error error = files.commit())
      return error;
    return ExitStatus::Fine;
  }

  llvm::Error format(llvm::StringRef path) {
    InputFile contents =
        readInputFileOrStdin(*llvm::vfs::getRealFileSystem(), path);
    if (!contents)
      return contents.takeError();
    const llvm::StringRef bytes = (*contents)->getBuffer();

    const bool isFilter = path == "-";
    const FileId file =
        sources.add(isFilter ? "<stdin>" : path.str(), std::move(*contents));
    const size_t earlierErrors = diags.count(Severity::Error);
    const std::optional<std::string> text = formatSpec(file, sources, diags);
    if (!text && diags.count(Severity::Error) == earlierErrors)
      return wrongCall("formatting would change the meaning of {}\n"
                       "help: this is a bug in fabc; no file was changed",
                       path);
    if (text && (*text != sources.textOf(file) || (isFilter && !check))) {
      const llvm::StringRef byteOrderMark =
          bytes.drop_back(sources.textOf(file).size());
      rewrites.push_back({path, byteOrderMark.str() + *text});
    }
    return llvm::Error::success();
  }

  void printMoreHelp(llvm::raw_ostream &out) const override {
    out << "\nA FILE of - is read from standard input and written to standard "
           "output.\n";
  }

  cl::opt<bool> check{
      "check", cl::desc("change nothing; list the files that would change, and "
                        "exit with 3 if there are any")};
  SourceManager sources;
  DiagEngine diags;
  std::vector<Rewrite> rewrites;
};

} // namespace

extern const CommandInfo fmtCommand = {"fmt", "FILE...",
                                       "rewrite specs in the canonical layout",
                                       makeCommand<FmtCommand>};

} // namespace fabc::tool
