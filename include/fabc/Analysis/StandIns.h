// Whether a link would work with other parts than the designed ones: those that
// were found on site, or that a supplier offers.
#pragma once

#include "fabc/IR/Fabric.h"

#include <functional>

namespace fabc {

/// A part of any catalog, and the catalog that its ids refer to.
struct CatalogPart {
  const Part *part = nullptr;
  const Catalog *catalog = nullptr;

  explicit operator bool() const { return part != nullptr; }
  const Part *operator->() const { return part; }
};

/// Looks in the design's catalog, and then in those that it does not import.
class PartLookup {
public:
  /// `loadOthers` is called at most once, and may give null.
  explicit PartLookup(const Catalog &designs,
                      std::function<const Catalog *()> loadOthers = nullptr)
      : own(designs), load(std::move(loadOthers)) {}

  /// As `Catalog::find` and `Catalog::findByModel`.
  CatalogPart find(llvm::StringRef name) { return ask(&Catalog::find, name); }
  CatalogPart findByModel(llvm::StringRef description) {
    return ask(&Catalog::findByModel, description);
  }

private:
  CatalogPart ask(const Part *(Catalog::*question)(llvm::StringRef) const,
                  llvm::StringRef text);

  const Catalog &own;
  std::function<const Catalog *()> load;
  const Catalog *others = nullptr;
};

struct Fitness {
  /// From the best to the worst.
  enum class Answer : uint8_t { Yes, NotKnown, No };

  Answer answer = Answer::Yes;
  std::string reason = {}; ///< a clause; empty for `Yes`

  static Fitness no(std::string why) { return {Answer::No, std::move(why)}; }
  static Fitness notKnown(std::string why) {
    return {Answer::NotKnown, std::move(why)};
  }
  bool isYes() const { return answer == Answer::Yes; }
  bool isNo() const { return answer == Answer::No; }
  /// Keeps the first of the worst.
  void include(Fitness other) {
    if (other.answer > answer)
      *this = std::move(other);
  }
};

/// The parts of one link.
struct LinkMedia {
  /// At each end, as `Fabric::fittingsOf`.
  std::array<llvm::SmallVector<CatalogPart, 2>, 2> fittings;
  /// One for each segment.
  llvm::SmallVector<CatalogPart, 1> cables;
  /// A switch in place of the designed one, with the link in the same cage.
  std::array<CatalogPart, 2> switches = {};

  /// The designed ones.
  LinkMedia(const ir::Fabric &fabric, const ir::Link &link);
};

/// Runs the checks of lowering on the link, at its designed ports and speed,
/// and with its waivers.
Fitness judgeMedia(const ir::Fabric &fabric, ir::LinkId id,
                   const LinkMedia &media);

} // namespace fabc
