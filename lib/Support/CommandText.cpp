#include "fabc/Support/CommandText.h"

#include "fabc/Support/Format.h"
#include "fabc/Support/NaturalOrder.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc {

std::string singleQuoted(llvm::StringRef word) {
  return "'" + llvm::join(llvm::split(word, '\''), "'\\''") + "'";
}

std::string shellWord(llvm::StringRef word) {
  const bool isPlain = !word.empty() && llvm::all_of(word, [](char letter) {
    return llvm::isAlnum(letter) || llvm::StringRef("_-./=:%").contains(letter);
  });
  return isPlain ? word.str() : singleQuoted(word);
}

bool NameRule::holds(llvm::StringRef name) const {
  return !name.empty() && name.size() <= maxBytes &&
         llvm::all_of(name, [&](char letter) {
           return llvm::isAlnum(letter) || others.contains(letter);
         });
}

std::string slurmHostList(std::vector<llvm::StringRef> names) {
  llvm::sort(names, NaturalOrder());
  const auto stemOf = [](llvm::StringRef name) {
    return name.rtrim("0123456789");
  };
  const auto follows = [](llvm::StringRef before, llvm::StringRef digits) {
    uint32_t number = 0;
    return !before.getAsInteger(10, number) &&
           digits == fmt::format("{:0{}}", number + 1ULL, before.size());
  };

  std::vector<std::string> terms;
  for (llvm::ArrayRef<llvm::StringRef> rest = names; !rest.empty();) {
    const llvm::StringRef stem = stemOf(rest.front());
    const auto alike = rest.take_while([&](llvm::StringRef name) {
      return stemOf(name) == stem && name != stem;
    });
    if (alike.size() < 2) {
      terms.push_back(rest.consume_front().str());
      continue;
    }
    rest = rest.drop_front(alike.size());
    const auto digits = [&](size_t index) {
      return alike[index].substr(stem.size());
    };
    std::vector<std::string> spans;
    for (size_t first = 0, last = 0; first < alike.size(); first = ++last) {
      while (last + 1 < alike.size() && follows(digits(last), digits(last + 1)))
        ++last;
      spans.push_back(first == last
                          ? digits(first).str()
                          : fmt::format("{}-{}", digits(first), digits(last)));
    }
    terms.push_back(fmt::format("{}[{}]", stem, llvm::join(spans, ",")));
  }
  return llvm::join(terms, ",");
}

} // namespace fabc
