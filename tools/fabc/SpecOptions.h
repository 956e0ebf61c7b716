// The options of every command that compiles a spec. Make them members of it.
#pragma once

#include "Command.h"
#include "ElaborationFlags.h"

#include "fabc/Analysis/Selection.h"
#include "fabc/Driver/Compile.h"

namespace fabc::tool {

class SpecOptions {
public:
  /// Work on a sound fabric that may add diagnostics before all are printed.
  using Step = llvm::function_ref<llvm::Error(Compilation &)>;

  llvm::Expected<CompileOptions> compileOptions(llvm::StringRef spec) const;

  /// Compiles a spec, runs `further` if it has no errors, and prints the
  /// diagnostics. The result is null after errors (`InputErrors`). It lives
  /// until the program ends, since freeing a large fabric only costs time.
  llvm::Expected<Compilation *> compileAndReport(llvm::StringRef spec,
                                                 Step further = nullptr) const;

  /// Likewise, for a fabric that was come by in another way.
  llvm::Expected<Compilation *>
  finishAndReport(llvm::Expected<std::unique_ptr<Compilation>> compiled,
                  Step further) const;

  /// Prints diagnostics in the form that the user asked for.
  void report(const DiagEngine &diags, const SourceManager &sources) const;

private:
  ElaborationFlags elaboration;
  cl::list<std::string> assets{
      "assets", cl::value_desc("FILE.csv"),
      cl::desc("merge serial numbers, GUIDs and names from the site")};
  cl::opt<std::string> lockPath{
      "lock", cl::value_desc("FILE"),
      cl::desc("the lock file, instead of the one beside the spec")};
  cl::opt<bool> noLock{"no-lock", cl::desc("ignore the lock file")};
  cl::opt<bool> locked{
      "locked", cl::desc("fail if the lock file is missing or out of date")};
};

/// `--through`, `--phase` and `--network`.
class FilterOptions {
public:
  llvm::Expected<Selection> selectionOf(const ir::Fabric &fabric) const {
    return select(fabric, names());
  }
  SelectionNames names() const {
    return {valueOf(through), valueOf(phase), valueOf(network)};
  }

private:
  cl::opt<std::string> through{"through", cl::value_desc("PHASE"),
                               cl::desc("only this phase and those before")};
  cl::opt<std::string> phase{"phase", cl::value_desc("PHASE"),
                             cl::desc("only what this phase adds")};
  cl::opt<std::string> network{"network", cl::value_desc("NAME"),
                               cl::desc("only this network")};
};

} // namespace fabc::tool
