#include "DocumentOptions.h"
#include "HandoverOptions.h"

namespace fabc::tool {

llvm::Expected<std::optional<EmitInput>>
DocumentOptions::prepare(llvm::StringRef path, Check check) {
  if (llvm::Error error = buying.parse())
    return error;
  std::optional<EmitInput> input;
  llvm::Expected<Compilation *> compiled =
      spec.compileAndReport(path, [&](Compilation &result) -> llvm::Error {
        llvm::Expected<Selection> selection =
            filters.selectionOf(result.fabric);
        if (!selection)
          return selection.takeError();
        if (llvm::Error error = chooseRacks(result.fabric, emitOptions))
          return error;
        if (llvm::Error error = chooseBundles(result.fabric, labelOptions))
          return error;
        if (llvm::Error error = buying.load(result, *selection, emitOptions))
          return error;
        if (result.diags.hasErrors())
          return llvm::Error::success();
        input.emplace(
            EmitInput{result.fabric, result.sources, *selection, emitOptions});
        check(*input, result.diags);
        return llvm::Error::success();
      });
  if (!compiled)
    return compiled.takeError();
  return *compiled ? input : std::nullopt;
}

} // namespace fabc::tool
