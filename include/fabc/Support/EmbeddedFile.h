#ifndef FABC_SUPPORT_EMBEDDEDFILE_H
#define FABC_SUPPORT_EMBEDDEDFILE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace fabc {

/// A file from `lib/<Library>/embed/`, compiled into the binary.
///
/// The build defines `llvm::ArrayRef<EmbeddedFile> embedded<Library>Files()`,
/// sorted by name, which the library declares where it needs it. `name` is
/// relative to `embed/`, and a null byte follows `text`.
struct EmbeddedFile {
  llvm::StringRef name, text;
};

} // namespace fabc

#endif // FABC_SUPPORT_EMBEDDEDFILE_H
