// Several specs, and variants of them, compiled and scored for `compare`.
#pragma once

#include "fabc/Buying/Scorecard.h"
#include "fabc/Driver/Compile.h"

namespace fabc {

/// The values that one `param` is to take in turn.
struct Variation {
  std::string name;
  std::vector<std::string> values;
};

struct ComparisonRequest {
  static constexpr size_t mostDesigns = 256;

  std::vector<std::string> specs;
  /// A variation or a define applies to the specs that have its `param`.
  std::vector<Variation> variations;
  ElaborateOptions elaboration;
  SelectionNames filters;            ///< with no `phase`
  std::optional<std::string> prices; ///< the path of a price list
};

struct DesignComparison {
  /// By spec, and then by variant, with the last variation changing fastest.
  /// Empty if the price list has errors.
  std::vector<Scorecard> cards;
  /// With no fabric. It has the errors of the price list or, if no design
  /// compiles, those of the first; otherwise it is null.
  std::unique_ptr<Compilation> failure;
  std::vector<std::string> remarks;
};

/// Compiles each design with no lock, several at once. An Error is a fault of
/// the call, such as a parameter that no spec has.
llvm::Expected<DesignComparison>
compareDesigns(llvm::vfs::FileSystem &files, const ComparisonRequest &request);

} // namespace fabc
