// The parts that a spec knows.
#pragma once

#include "fabc/Catalog/Part.h"
#include "fabc/Support/Diagnostics.h"
#include "fabc/Support/EmbeddedFile.h"

#include <deque>
#include <memory>

namespace fabc {

struct Definition;

/// The built-in catalogs, as spec files: "generic.fab", "nvidia.fab", and the
/// files in folders that those import by relative path.
llvm::ArrayRef<EmbeddedFile> embeddedCatalogFiles();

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

  const Part &operator[](PartId id) const { return parts[indexOf(id)]; }
  /// In the order declared; the lengths of a family follow it.
  const std::deque<Part> &all() const { return parts; }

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

  std::deque<Part> parts;
  std::unique_ptr<Storage> storage;
};

} // namespace fabc
