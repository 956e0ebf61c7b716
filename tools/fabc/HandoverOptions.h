// The options for installers' documents.
#pragma once

#include "Command.h"

#include "fabc/Emit/Backend.h"

namespace fabc::tool {

class HandoverOptions {
public:
  /// Refuses an option that the format would ignore. `document` is how it
  /// was asked for, and `backend` may be null.
  llvm::Error apply(llvm::StringRef document, const Backend *backend,
                    EmitOptions &options) const;

private:
  cl::opt<std::string> rack{"rack", cl::value_desc("NAME"),
                            cl::desc("only what one rack's crew needs")};
  cl::opt<std::string> sheet{
      "sheet", cl::value_desc("SHEET"),
      cl::desc("for labels-pdf: a4-21, a4-40, letter-30, or a geometry")};
};

/// An Error unless `name` is empty or that of a rack.
llvm::Error checkRack(const ir::Fabric &fabric, llvm::StringRef name);

} // namespace fabc::tool
