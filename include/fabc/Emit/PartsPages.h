// The catalog as text for a person.
#pragma once

#include "fabc/Catalog/Catalog.h"

namespace fabc {

/// The parts that have every one of `words`, in any letter case, in their kind,
/// names, vendor or description; by kind, then by name. A cable family stands
/// for its lengths, which are listed only if they match and it does not.
std::vector<const Part *> searchParts(const Catalog &catalog,
                                      llvm::ArrayRef<std::string> words);

/// A line for each part.
void printPartList(llvm::ArrayRef<const Part *> parts, llvm::raw_ostream &out);

/// The figures of a part, their provenance, and what in `catalog` fits it.
void printPart(const Part &part, const Catalog &catalog,
               llvm::raw_ostream &out);

/// Prints the part that `words` name, or else those that mention them all.
/// Reports, and returns false, if there is none.
bool lookUpParts(const Catalog &catalog, llvm::ArrayRef<std::string> words,
                 bool alwaysSearches, DiagEngine &diags,
                 llvm::raw_ostream &out);

} // namespace fabc
