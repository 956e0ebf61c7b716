// What the tool says on standard error: text as it happens or, with
// `--diagnostics`, one document at the end. Command.h has `printNote`.
#pragma once

#include "Command.h"

#include "fabc/Support/Diagnostics.h"

namespace fabc::tool {

std::vector<llvm::StringRef> diagnosticFormats();
llvm::Error chooseDiagnosticFormat(llvm::StringRef name);

void reportDiagnostics(const DiagEngine &diags, const SourceManager &sources);
void reportFailure(const llvm::ErrorInfoBase &failure);
/// Writes the document, if one was chosen.
void finishMessages();

} // namespace fabc::tool
