#include "fabc/Handover/Acceptance.h"

#include "Legs.h"
#include "Polarity.h"

#include "fabc/Analysis/DesignDigest.h"
#include "fabc/Emit/LinkText.h"
#include "fabc/Emit/SharedFacts.h"
#include "fabc/Formats/StampedTable.h"

namespace fabc {
namespace {

constexpr llvm::StringLiteral notApplicable = "n/a";
constexpr size_t readingColumns = 6;

/// The criteria that depend on what a link is made of. With no media, it is not
/// known whether they apply, and they are empty.
struct FibreCriteria {
  llvm::StringRef endFaces;
  /// Of each cable and box in turn: "B/A/B", "B/(2x2 shuffle B)/B".
  llvm::SmallString<16> polarity;

  FibreCriteria(const ir::Fabric &fabric, const ir::Link &link) {
    if (link.segmentCount == 0)
      return;
    for (const auto &[index, segment] :
         llvm::enumerate(fabric.segmentsOf(link))) {
      const Part &cable = fabric.catalog[fabric.cables[segment.cable].part];
      if (segment.channel > 0 || !isPassiveFibre(*cable.cable))
        continue;
      if (!polarity.empty()) {
        polarity += '/';
        addPanel(fabric, ir::socketOf(fabric, link, index, ir::Side::A));
      }
      polarity += polarityName(*cable.cable);
    }
    endFaces = "inspected, cleaned";
    if (polarity.empty())
      polarity = endFaces = notApplicable;
  }

private:
  void addPanel(const ir::Fabric &fabric, const ir::Socket &jack) {
    const Part *part =
        fabric.partOrNull(fabric.devices[jack.place.device].part);
    if (!part || !part->panel)
      return;
    if (const std::string name = polarityName(*part->panel); !name.empty())
      polarity.append({"(", name, ")/"});
  }
};

void addLink(const LinkText &text, const FibreCriteria &fibre,
             const Observation &seen, bool withReadings, Table &table) {
  const Cell blank;
  const Cell errors = seen.errors ? Cell::integer(*seen.errors) : blank;
  const Cell downs = seen.linkDowns ? Cell::integer(*seen.linkDowns) : blank;
  // clang-format off
  const Cell cells[] = {
                text.label, text.network, text.phase,
                text.a.device, text.a.port, text.a.location,
                text.b.device, text.b.port, text.b.location, text.cableId,
                fibre.endFaces, fibre.polarity, "both ends", "up", text.speed,
                Cell::integer(0),
                blank, blank, blank, seen.wiring, seen.link, seen.speed, errors,
                blank, blank, seen.notes,
                seen.ber, downs, seen.parts[0], seen.serials[0],
                seen.parts[1], seen.serials[1]};
  // clang-format on
  table.addRow(
      llvm::ArrayRef(cells).drop_back(withReadings ? 0 : readingColumns));
}

void fillPlanned(const EmitInput &input, Table &table) {
  fillAcceptance(input, table);
}

} // namespace

void fillAcceptance(const EmitInput &input, Table &output, Observer observe,
                    bool withReadings) {
  StampedTable table(output, designHeading, input.facts->digest());
  // clang-format off
  const llvm::StringRef columns[] = {
                    "label", "network", "phase",
                    "a_device", "a_port", "a_location",
                    "b_device", "b_port", "b_location", "cable_id",
                    "planned_end_faces", "planned_polarity", "planned_labels",
                    "planned_link", "planned_speed", "planned_errors",
                    "checked_end_faces", "checked_polarity", "checked_labels",
                    "observed_wiring", "observed_link", "observed_speed",
                    "observed_errors", "signed_by", "signed_on", "notes",
                    "observed_ber", "observed_link_downs",
                    "observed_a_part", "observed_a_serial",
                    "observed_b_part", "observed_b_serial"};
  // clang-format on
  table.setColumns(
      llvm::ArrayRef(columns).drop_back(withReadings ? 0 : readingColumns));
  const ir::Fabric &fabric = input.fabric;
  table.addRows(fabric.links.size(), [&](size_t begin, size_t end, Table &to) {
    LinkText text(fabric);
    for (size_t index = begin; index < end; ++index) {
      const auto id = static_cast<ir::LinkId>(index);
      const ir::Link &link = fabric.links[id];
      if (!input.selection.has(fabric, link) ||
          !(isInChosenRack(input, link.a().device) ||
            isInChosenRack(input, link.b().device)))
        continue;
      text.read(link);
      addLink(text, FibreCriteria(fabric, link),
              observe ? observe(id) : Observation(), withReadings, to);
    }
  });
}

extern const Backend acceptanceBackend = {
    .name = "acceptance",
    .summary = "the acceptance record: each link's criteria, with no results",
    .fileName = "acceptance.csv",
    .inBuild = InBuild::Always,
    .takesRack = true,
    .fillTable = fillPlanned,
};

} // namespace fabc
