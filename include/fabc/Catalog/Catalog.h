// The parts that a spec knows.
#pragma once

#include "fabc/Catalog/Part.h"
#include "fabc/Support/Diagnostics.h"
#include "fabc/Support/EmbeddedFile.h"

#include "llvm/ADT/iterator_range.h"

#include <memory>

namespace fabc {

struct Definition;

/// The built-in catalogs, as spec files: "generic.fab", one for each maker, and
/// the files in folders that those import by relative path.
llvm::ArrayRef<EmbeddedFile> embeddedCatalogFiles();
/// What follows `import` for each: "generic", "nvidia".
std::vector<std::string> builtInCatalogNames();
/// The one built-in import that holds templates, and is no catalog.
inline constexpr llvm::StringLiteral topologyLibrary = "topologies";
/// The catalog that declares a part of that name, or else an empty string. It
/// reads the text alone, since a catalog that is not imported is not parsed.
llvm::StringRef catalogDeclaring(llvm::StringRef name);

class Catalog {
public:
  Catalog();
  Catalog(Catalog &&) noexcept;
  Catalog &operator=(Catalog &&) noexcept;
  ~Catalog();

  /// Builds and checks every part. Definitions may refer to each other in any
  /// order. Their text is copied.
  static Catalog build(llvm::ArrayRef<Definition> definitions,
                       DiagEngine &diags);

  const Part &operator[](PartId id) const { return *parts[indexOf(id)]; }
  /// In the order declared; the lengths of a family follow it. Built-in optics
  /// and fitted chassis have ids too, but are not among these.
  auto all() const {
    return llvm::make_pointee_range(
        llvm::ArrayRef<const Part *>(parts).take_front(declared));
  }
  /// `Part::orderedAs`; `None` for `None`.
  PartId orderedAs(PartId id) const {
    return isSet(id) ? (*this)[id].orderedAs : id;
  }
  /// The size of a table with an entry for each part.
  size_t idCount() const { return parts.size(); }

  /// The chassis with these in its bays, in order; a bay past them stays empty.
  /// It has the chassis's name, and the cages of the cards ("LC2-J05") before
  /// its own. Only the `card` and `isCounted` of `bays` are read.
  const Part &fitCards(const Part &chassis, llvm::ArrayRef<Bay> bays);

  /// Makes every name of one part find another, to try that in its place.
  void substitute(const Part &designed, const Part &other);

  /// The part of that name or alias, in any letter case; or null.
  const Part *find(llvm::StringRef name) const;
  /// As `find`, but reports a name that is unknown, with the name that was
  /// meant or the import that is missing.
  const Part *require(llvm::StringRef name, SourceRange where,
                      DiagEngine &diags) const;
  /// The first part declared whose `model` is a word of `description`, in any
  /// letter case: "MF0;leaf1:MQM9700/U1" gives MQM9700-NS2F. Or null.
  const Part *findByModel(llvm::StringRef description) const;

private:
  friend class CatalogBuilder;
  /// The index by name, and what the parts point to.
  struct Storage;

  Part &add(Part part);

  std::vector<Part *> parts; ///< which `storage` owns
  size_t declared = 0;
  std::unique_ptr<Storage> storage;
};

} // namespace fabc
