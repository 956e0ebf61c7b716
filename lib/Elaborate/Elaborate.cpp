#include "fabc/Elaborate/Elaborate.h"

#include "FloorPlan.h"
#include "Pass.h"

#include "llvm/ADT/ScopeExit.h"

namespace fabc {
namespace {

void collectParams(ast::Block block, const elab::Program &program,
                   std::vector<std::string> &names) {
  for (const ast::Stmt *statement : block) {
    const auto *let = llvm::dyn_cast<ast::LetStmt>(statement);
    if (let && let->isParam)
      names.push_back(let->name.text.str());
    collectParams(elab::bodyOf(*statement, program), program, names);
  }
}

/// A define that no parameter takes would be ignored in silence.
llvm::Error readDefines(llvm::ArrayRef<std::string> defines,
                        elab::PassContext &context) {
  std::vector<std::string> params;
  if (!defines.empty())
    collectParams(context.program.files.front().statements, context.program,
                  params);
  for (const llvm::StringRef define : defines) {
    const auto [name, value] = define.split('=');
    if (!define.contains('='))
      return llvm::createStringError(
          fmt::format("-D {0}: give it a value, as in `-D {0}=4`", define));
    if (!llvm::is_contained(params, name))
      return llvm::createStringError(
          fmt::format("-D {}: the spec has no `param {}`; it has {}", define,
                      name, params.empty() ? "no parameters" : listed(params)));
    context.defines[name] = value.str();
  }
  return llvm::Error::success();
}

} // namespace

llvm::Expected<std::optional<std::vector<std::string>>>
listParams(llvm::vfs::FileSystem &files, llvm::StringRef path,
           const ElaborateOptions &options) {
  SourceManager sources;
  DiagEngine diags;
  elab::Program program;
  if (llvm::Error error = elab::loadProgram(files, path, options.includeDirs,
                                            sources, diags, program))
    return error;
  elab::instantiateTemplates(program, sources, diags);
  if (diags.hasErrors())
    return std::nullopt;
  std::vector<std::string> params;
  collectParams(program.files.front().statements, program, params);
  return params;
}

llvm::Error elaborate(llvm::vfs::FileSystem &files, llvm::StringRef path,
                      const ElaborateOptions &options, SourceManager &sources,
                      DiagEngine &diags, ir::Fabric &fabric,
                      llvm::function_ref<void()> beforeUnrolling) {
  options.warnings.applyTo(diags);
  elab::Program program;
  DiagEngine skipped;
  if (llvm::Error error =
          elab::loadProgram(files, path, options.includeDirs, sources,
                            options.skipsBadSyntax ? skipped : diags, program))
    return error;
  if (diags.hasErrors())
    return llvm::Error::success();
  elab::instantiateTemplates(program, sources,
                             options.skipsBadSyntax ? skipped : diags);
  if (diags.hasErrors())
    return llvm::Error::success();
  elab::checkPlacement(program, diags, options.skipsBadSyntax);

  elab::PassContext context(program, options.limits, fabric, sources, diags);
  const auto describeCalls = llvm::make_scope_exit(
      [&] { context.arguments.describeCalls(program, sources); });
  context.eval.onValue = options.onValue;
  context.substitutes = options.substitutes;
  if (llvm::Error error = readDefines(options.defines, context))
    return error;
  for (const auto pass :
       {elab::readTopLevel, elab::defineParts, elab::measure,
        elab::declareDevices, elab::buildLinks, elab::applySelectors,
        elab::planFloor, elab::collectFormerNames, elab::collectAssertions}) {
    if (diags.hasErrors())
      break;
    if (pass == elab::buildLinks && beforeUnrolling)
      beforeUnrolling();
    pass(context);
    // The pass may have obeyed an `allow` or a `deny`.
    options.warnings.applyTo(diags);
    if (!context.defineFault.empty())
      return llvm::createStringError(context.defineFault);
    if (options.partsOnly && pass == elab::defineParts)
      break;
  }
  return llvm::Error::success();
}

} // namespace fabc
