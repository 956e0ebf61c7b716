// Text formatting: fmt for LLVM's strings, and the wording helpers of messages.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

#include <fmt/format.h>

#include <cstdint>
#include <string>

template <> struct fmt::formatter<llvm::StringRef> : formatter<string_view> {
  template <typename Context>
  auto format(llvm::StringRef text, Context &context) const {
    return formatter<string_view>::format({text.data(), text.size()}, context);
  }
};
template <>
struct fmt::formatter<llvm::StringLiteral> : formatter<llvm::StringRef> {};

namespace fabc {

template <typename... Args>
void print(llvm::raw_ostream &out, fmt::format_string<Args...> format,
           Args &&...args) {
  out << fmt::vformat(format, fmt::make_format_args(args...));
}

/// "2,048", in every locale.
std::string grouped(uint64_t number);

/// "1 link", "2,048 links"; `plural` is for nouns that do not just add an s.
std::string counted(uint64_t number, llvm::StringRef noun,
                    llvm::StringRef plural = {});

/// "a, b and c", or with another `conjunction`. Items past `most` become
/// "and 5 more".
std::string listed(llvm::ArrayRef<std::string> items,
                   llvm::StringRef conjunction = "and", size_t most = 8);

/// Finds the name that a misspelling meant. Letter case costs nothing.
class Speller {
public:
  explicit Speller(llvm::StringRef written);
  void consider(llvm::StringRef candidate);
  /// The first of the nearest candidates; empty if none is near.
  llvm::StringRef best() const { return nearest; }

private:
  llvm::StringRef misspelt, nearest;
  unsigned distanceToBeat;
};

} // namespace fabc
