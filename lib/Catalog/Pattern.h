// Names with words in braces, such as "swp{cage}s{index}".
#pragma once

#include "Fields.h"

namespace fabc::parts {

/// Reads a pattern, and reports any word in braces that is not among `words`.
FieldName readPattern(PartContext &context, const FieldValues &values,
                      Vocabulary words);

/// Replaces each word in braces by its value.
std::string
expandPattern(llvm::StringRef pattern,
              llvm::function_ref<std::string(llvm::StringRef word)> valueOf);

} // namespace fabc::parts
