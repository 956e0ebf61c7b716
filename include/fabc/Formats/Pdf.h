// Pages of plain text in Helvetica, over libharu.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

#include <memory>
#include <optional>

namespace fabc {

/// Lengths are in points, from the bottom left. Text is UTF-8.
class Pdf {
public:
  enum Weight : uint8_t { Regular, Bold };

  Pdf();
  Pdf(const Pdf &) = delete;
  Pdf &operator=(const Pdf &) = delete;
  ~Pdf();

  /// The first character that the font lacks. The other members take only text
  /// that has none.
  static std::optional<char32_t> firstUnprintable(llvm::StringRef text);
  /// At a size of 1.
  double widthOf(llvm::StringRef text, Weight weight) const;

  void addPage(double width, double height);
  void show(llvm::StringRef text, Weight weight, double size, double x,
            double y);
  /// It holds no date, so the same pages give the same bytes.
  void write(llvm::raw_ostream &out);

private:
  struct Handles;
  std::unique_ptr<Handles> haru;
};

} // namespace fabc
