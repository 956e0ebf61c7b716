// Edits of whole numbers, words and lines. Nearly every edit of single bytes is
// a syntax error, which stops an input before the steps that are worth testing.
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"

#include <random>

// libFuzzer fixes the names in this file that start with LLVM.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

namespace {

using Fragments = llvm::SmallVector<llvm::StringRef, 0>;

constexpr llvm::StringLiteral numbers =
    "0 1 1 2 2 3 4 5 8 9 16 17 32 33 64 65 100 200 255 256 400 800 4096 65535 "
    "65536 2000000 2147483647 4294967296 9223372036854775807 0.001 1.5";

bool isInName(char letter) {
  return llvm::isAlnum(letter) || letter == '-' || letter == '_';
}

/// The longest runs of bytes that `belongs` accepts.
Fragments runsOf(llvm::StringRef text, bool (*belongs)(char)) {
  Fragments runs;
  while (!(text = text.drop_until(belongs)).empty()) {
    runs.push_back(text.take_while(belongs));
    text = text.drop_front(runs.back().size());
  }
  return runs;
}

Fragments linesOf(llvm::StringRef text) {
  return runsOf(text, [](char letter) { return letter != '\n'; });
}

class Editor {
public:
  Editor(llvm::StringRef original, unsigned seed)
      : text(original), random(seed) {}

  size_t below(size_t count) { return random() % count; }

  std::string edit() {
    switch (below(6)) {
    case 0:
    case 1:
      return replace(any(runsOf(text, llvm::isDigit)),
                     any(runsOf(numbers, [](char c) { return c != ' '; })));
    case 2:
      return replaceByItsLike(runsOf(text, isInName));
    case 3:
      return replaceByItsLike(runsOf(text, llvm::isAlpha));
    case 4:
      return replace(any(linesOf(text)), "");
    default:
      return withLineOf(text);
    }
  }

  std::string withLineOf(llvm::StringRef other) {
    return replace(any(linesOf(text)).take_front(0),
                   any(linesOf(other)).str() + "\n");
  }

private:
  llvm::StringRef any(const Fragments &pieces) {
    return pieces.empty() ? text.take_front(0) : pieces[below(pieces.size())];
  }

  /// Prefers one that starts alike, so that a port stays a port.
  std::string replaceByItsLike(const Fragments &pieces) {
    const llvm::StringRef old = any(pieces);
    llvm::StringRef other = any(pieces);
    for (size_t tries = below(20); tries > 0; --tries)
      if (other == old || other.take_front() != old.take_front())
        other = any(pieces);
    return replace(old, other);
  }

  std::string replace(llvm::StringRef piece, llvm::StringRef by) const {
    const size_t start = piece.begin() - text.begin();
    return (text.take_front(start) + by + text.drop_front(start + piece.size()))
        .str();
  }

  llvm::StringRef text;
  std::minstd_rand random;
};

size_t store(llvm::StringRef text, uint8_t *data, size_t capacity) {
  return llvm::copy(text.take_front(capacity), data) - data;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t capacity, unsigned seed) {
  Editor editor(llvm::toStringRef({data, size}), seed);
  return editor.below(4) == 0 ? LLVMFuzzerMutate(data, size, capacity)
                              : store(editor.edit(), data, capacity);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size,
                                            const uint8_t *other,
                                            size_t otherSize, uint8_t *out,
                                            size_t capacity, unsigned seed) {
  return store(Editor(llvm::toStringRef({data, size}), seed)
                   .withLineOf(llvm::toStringRef({other, otherSize})),
               out, capacity);
}
// NOLINTEND(readability-identifier-naming)
