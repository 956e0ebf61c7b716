#include "fabc/Support/Names.h"

namespace fabc {

std::string spellString(llvm::StringRef text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '<')
      result += '\\';
    result += c;
  }
  return result + '"';
}

std::string spellName(llvm::StringRef name) {
  const bool canBeBare = !name.empty() && isWordStart(name.front()) &&
                         llvm::all_of(name, isNameCharacter) &&
                         !name.contains("--") && !name.ends_with("-");
  return canBeBare ? name.str() : spellString(name);
}

} // namespace fabc
