// Users' text in XML and HTML.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

namespace fabc {

/// `out << XmlText{name}` writes text that is safe in content and in a quoted
/// attribute. Characters that XML 1.0 cannot hold become U+FFFD.
struct XmlText {
  llvm::StringRef text;
};

llvm::raw_ostream &operator<<(llvm::raw_ostream &out, XmlText xml);

} // namespace fabc
