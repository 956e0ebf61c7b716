// fabc lsp
#include "Command.h"

#include "fabc/Elaborate/Options.h"
#include "fabc/Server/Server.h"

namespace fabc::tool {
namespace {

class LspCommand final : public Command {
  Outcome run(Operands) override {
    ServerOptions options;
    options.includeDirs.assign(includeDirs.begin(), includeDirs.end());
    if (llvm::Error error =
            readCount(maxLinks, 1, Limits::mostRecords, options.maxLinks))
      return error;
    // The protocol asks for status 1 if the client did not shut it down.
    return runServer(stdin, llvm::outs(), options) ? ExitStatus::Fine
                                                   : ExitStatus::InputErrors;
  }

  cl::list<std::string> includeDirs{"I", cl::Prefix, cl::value_desc("DIR"),
                                    cl::desc("also look for imports here")};
  cl::opt<std::string> maxLinks{
      "max-links", cl::value_desc("N"),
      cl::desc("the largest spec to check while typing")};
  cl::opt<bool> stdio{"stdio", cl::desc("has no effect; some editors pass it")};
};

} // namespace

extern const CommandInfo lspCommand = {
    "lsp", "", "serve an editor, over standard input and output",
    makeCommand<LspCommand>};

} // namespace fabc::tool
