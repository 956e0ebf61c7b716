#include "fabc/Field/Survey.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace fabc {

std::string foldPortName(llvm::StringRef name) {
  std::string folded;
  for (const auto &[index, c] : llvm::enumerate(name)) {
    const bool isLeadingZero =
        c == '0' && index + 1 < name.size() && llvm::isDigit(name[index + 1]) &&
        (folded.empty() || !llvm::isDigit(folded.back()));
    if (c != ' ' && !isLeadingZero)
      folded += llvm::toLower(c);
  }
  const llvm::StringRef word =
      llvm::StringRef(folded).take_until(llvm::isDigit);
  if (word.size() == folded.size())
    return folded;
  const llvm::StringRef meant = llvm::StringSwitch<llvm::StringRef>(word)
                                    .Cases({"port", "ib", "ibport"}, "")
                                    .Cases({"et", "eth"}, "ethernet")
                                    .Case("ma", "management")
                                    .Default(word);
  return meant.str() + folded.substr(word.size());
}

} // namespace fabc
