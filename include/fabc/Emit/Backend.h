// The output formats. To add one, define a Backend in a file of its own and
// name it in lib/Driver/Backends.def.
#pragma once

#include "fabc/Analysis/Selection.h"
#include "fabc/Analysis/Totals.h"

namespace fabc {

class SharedFacts;
class Table;
struct BuyingTerms;
struct LabelFormat;
struct LabelOptions;
struct SiteState;

/// Some of a fabric's links and trunks.
struct CableChoice {
  Store<ir::LinkId, bool> links;
  Store<ir::CableId, bool> trunks;
};

/// What the user can change about a document, beyond the selection.
struct EmitOptions {
  /// One of the backend's `formats`; empty for the first.
  std::string format;
  /// For a backend that `takesRack`, the name or pattern as it was written;
  /// empty for all. Ask `isInChosenRack` what it stands for.
  std::string rack;
  /// The racks that `rack` stands for, and the devices in them.
  Store<ir::DeviceId, bool> inChosenRacks;
  /// Stock, fields and order; null for the defaults. See LabelOptions.h.
  const LabelOptions *labels = nullptr;
  /// For a backend that `takesExisting`, what its reader has already.
  std::vector<std::string> existing;
  /// Prices, dates and labour rates; null for the defaults. See BuyingTerms.h.
  const BuyingTerms *buying = nullptr;
  /// What need not be ordered; null if there is no stock list.
  const Stock *stock = nullptr;
  /// For `html`: what `verify` has found, or null. See SiteState.h.
  const SiteState *site = nullptr;
  /// Labels are only for the cables of these; null for all.
  const CableChoice *labelled = nullptr;
};

std::shared_ptr<SharedFacts> makeSharedFacts(const ir::Fabric &fabric);

/// What a document is made from. Documents may be written from one input on
/// several threads at once.
struct EmitInput {
  const ir::Fabric &fabric;
  const SourceManager &sources;
  Selection selection;
  const EmitOptions &options;
  std::shared_ptr<SharedFacts> facts = makeSharedFacts(fabric);
};

/// Whether `--rack` allows a rack, or the rack that a device is in. False for
/// `None`, unless it allows all.
inline bool isInChosenRack(const EmitInput &input, ir::DeviceId device) {
  return input.options.rack.empty() ||
         (isSet(device) && input.options.inChosenRacks[device]);
}

/// Where a backend of several files writes. Files that an earlier run left in
/// the folder stay there, unless they match the backend's `ownFiles`.
class Folder {
public:
  virtual ~Folder() = default;
  /// Calls `write` for the file of that name. The name must be safe as a path:
  /// never a user's text as it is.
  virtual void addFile(llvm::StringRef name,
                       llvm::function_ref<void(llvm::raw_ostream &)> write) = 0;
};

/// Whether `fabc build` writes a format. It removes the file of one that it
/// could have written but did not, so that none is left stale.
enum class InBuild : uint8_t {
  Never,
  Always,     ///< an error from `check` stops the build
  IfPossible, ///< an error from `check` leaves it out, with a note
};

struct Backend {
  llvm::StringRef name, summary;
  /// Its file in the folder of `build`; with `writeFolder`, its folder.
  llvm::StringRef fileName = {};
  InBuild inBuild = InBuild::Never;
  /// The values of `--format`, the default first; empty if it takes none.
  llvm::ArrayRef<llvm::StringLiteral> formats = {};
  /// Past this many links, `build` leaves it out with a note; 0 for no limit.
  size_t mostLinksInBuild = 0;
  /// With `writeFolder`, the names that it can write, with one `*`. Such files
  /// of an earlier run are removed.
  llvm::StringRef ownFiles = {};
  /// The options that it reads; `emit` refuses the others.
  bool takesRack = false, takesPrices = false, takesLabourRates = false,
       takesExisting = false, takesStock = false;
  bool isBinary = false; ///< so it is not written to a terminal
  /// Which labels it makes, and so which of their options it reads; or null.
  const LabelFormat *labels = nullptr;

  /// Whether `build` has a use for it with this fabric; null for always.
  bool (*isRelevant)(const EmitInput &) = nullptr;
  /// Reports what stands in its way, before anything is written; may be null.
  void (*check)(const EmitInput &, DiagEngine &) = nullptr;

  // One of these three. A table is written as CSV, unless there is a `write`.
  void (*fillTable)(const EmitInput &, Table &) = nullptr;
  void (*write)(const EmitInput &, llvm::raw_ostream &) = nullptr;
  void (*writeFolder)(const EmitInput &, Folder &) = nullptr;
};

/// Writes the document of a backend that has no `writeFolder`.
void writeDocument(const Backend &backend, const EmitInput &input,
                   llvm::raw_ostream &out);

} // namespace fabc
