// The `observed_` columns of an acceptance record.
#pragma once

#include "CaptureReaders.h"

#include "fabc/Formats/Sheet.h"

namespace fabc::capture {

class ObservedColumns {
public:
  ObservedColumns(const Input &source, const Sheet &rows);

  /// Adds to the sighting of the current row what was found of its link.
  void read(Sighting &sighting);
  /// Call it after the last row.
  void finish() const;

  bool has(size_t column) const { return llvm::is_contained(columns, column); }

private:
  enum Column : uint8_t {
    Wiring,
    Link,
    Rate,
    Errors,
    Ber,
    LinkDowns,
    APart,
    BPart,
    ASerial,
    BSerial,
    Count
  };

  const Sheet::Cell &cell(Column column) const {
    return sheet.cell(columns[column]);
  }
  /// Leaves the link unchecked.
  void reportUnread(Column column, llvm::StringRef examples,
                    Sighting &sighting) const;
  void readWiring(Sighting &sighting) const;
  void readLink(Sighting &sighting) const;
  void readPorts(Sighting &sighting) const;

  const Input &input;
  const Sheet &sheet;
  std::array<size_t, Count> columns;
  bool isRecord = false, hasResults = false;
  std::vector<SightingId> withoutResult;
};

} // namespace fabc::capture
