// The tables that the report's page embeds. embed/report/types.d.ts describes
// their columns, and embed/report/data.js unpacks them.
#pragma once

#include "Pictures.h"

#include "fabc/Emit/Backend.h"
#include "fabc/Formats/Table.h"

#include "llvm/ADT/StringMap.h"

#include <deque>

namespace fabc::report {

/// Past either of these, the page has no single links or devices.
inline constexpr size_t mostDetailedLinks = 100'000;
inline constexpr size_t mostDetailedDevices = 100'000;

template <typename T> Cell number(T value) {
  return Cell::integer(static_cast<int64_t>(value));
}
/// -1 for `None`.
template <TypedId Id> Cell reference(Id id) {
  return isSet(id) ? number(indexOf(id)) : number(-1);
}

/// Tables of whole numbers: twice an integer, or twice the index of a text
/// plus 1. Each text is stored once.
class PageData {
public:
  /// The table lives as long as this does.
  Table &addTable(llvm::StringRef name,
                  llvm::ArrayRef<llvm::StringRef> columns);
  /// JSON with no `<`, so that no text can end the element that holds it.
  void write(llvm::raw_ostream &out) const;

private:
  struct PackedTable final : Table {
    PackedTable(PageData &data, llvm::StringRef title)
        : owner(data), name(title) {}
    void setColumns(llvm::ArrayRef<llvm::StringRef> names) override;
    void addRow(llvm::ArrayRef<Cell> row) override;

    PageData &owner;
    llvm::StringRef name;
    std::vector<llvm::StringRef> columns;
    std::string cells; ///< with commas between
  };

  int64_t pack(const Cell &cell);

  std::deque<PackedTable> tables;
  llvm::StringMap<int64_t> textIndices;
  std::vector<llvm::StringRef> texts;
};

/// Networks, phases, parts, groups, and the totals under each filter. `trays`
/// may be null.
void addSummary(PageData &data, const EmitInput &input, const Scene &scene,
                llvm::ArrayRef<FoldedNetwork> networks, const FillScale *trays);

/// Devices, cages, links, and the cables and routes of those. Unless
/// `isDetailed`, the tables are empty.
void addDetails(PageData &data, const EmitInput &input, const Scene &scene,
                llvm::ArrayRef<FoldedNetwork> networks, bool isDetailed);

/// The findings of `verify`. For any other page, the tables are empty.
void addSiteState(PageData &data, const EmitInput &input, bool isDetailed);

} // namespace fabc::report
