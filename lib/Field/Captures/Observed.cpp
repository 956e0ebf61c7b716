#include "Observed.h"

#include "Columns.h"
#include "Quantities.h"

namespace fabc::capture {
namespace {

using Recorded = Sighting::Recorded;

bool isOneOf(llvm::StringRef text, llvm::StringRef words) {
  return llvm::is_contained(llvm::split(words, '|'), text.lower());
}

} // namespace

ObservedColumns::ObservedColumns(const Input &source, const Sheet &rows)
    : input(source), sheet(rows) {
  constexpr llvm::StringLiteral headings[] = {
      "observed_wiring",  "observed_link",   "observed_speed",
      "observed_errors",  "observed_ber",    "observed_link_downs",
      "observed_a_part",  "observed_b_part", "observed_a_serial",
      "observed_b_serial"};
  for (const auto &[column, heading] : llvm::zip(columns, headings)) {
    column = findColumn(sheet.header(), heading).value_or(SIZE_MAX);
    isRecord |= column != SIZE_MAX;
  }
}

void ObservedColumns::reportUnread(Column column, llvm::StringRef examples,
                                   Sighting &sighting) const {
  input.diags
      .report(diag::UnreadCell, cell(column).range,
              "`{}` is not a clear result, so this row does not pass its link",
              cell(column).text)
      .help("write {}", examples);
  if (sighting.recorded == Recorded::Seen)
    sighting.recorded = Recorded::Unchecked;
}

void ObservedColumns::readWiring(Sighting &sighting) const {
  const llvm::StringRef word = cell(Wiring).text;
  if (isOneOf(word, "missing|absent"))
    sighting.recorded = Recorded::Missing;
  else if (isOneOf(word, "miswired|wrong|swapped|fail|failed|no|n"))
    sighting.recorded = Recorded::Miswired;
  else if (isOneOf(word, "unidentified"))
    sighting.recorded = Recorded::Unidentified;
  else if (isOneOf(word, "unchecked|excluded"))
    sighting.recorded = Recorded::Unchecked;
  else if (!isBlankCell(word) &&
           !isOneOf(word, "correct|ok|pass|passed|good|yes|y"))
    reportUnread(Wiring, "`correct`, `miswired` or `missing`", sighting);
}

void ObservedColumns::readLink(Sighting &sighting) const {
  const llvm::StringRef word = cell(Link).text;
  if (isOneOf(word, "up|active|ok|yes|y"))
    sighting.state = LinkState::Up;
  else if (isOneOf(word, "initialize|init"))
    sighting.state = LinkState::Initialize;
  else if (isOneOf(word, "armed"))
    sighting.state = LinkState::Armed;
  else if (!isBlankCell(word) && !isOneOf(word, "down|polling|no|n"))
    reportUnread(Link, "`up` or `down`", sighting);
  else if (!isBlankCell(word) && sighting.recorded != Recorded::Miswired)
    sighting.recorded = Recorded::Missing;
}

/// The figures are the link's, and so each end's.
void ObservedColumns::readPorts(Sighting &sighting) const {
  Health health;
  if (!readFigure(cell(Ber).text, health.ber))
    reportUnread(Ber, "a rate, as in `1e-15`", sighting);
  if (!readFigure(cell(LinkDowns).text, health.linkDowns))
    reportUnread(LinkDowns, "a whole number, with no separators", sighting);
  const auto nameAt = [&](Column column) {
    return input.intern(isBlankCell(cell(column).text) ? ""
                                                       : cell(column).text);
  };
  for (const size_t side : {0, 1}) {
    PortReading reading{sighting.ends[side], sighting.range,
                        nameAt(side == 0 ? APart : BPart),
                        nameAt(side == 0 ? ASerial : BSerial)};
    reading.health = health;
    if (isSet(reading.part) || isSet(reading.serial) || health.isKnown())
      input.add(reading);
  }
}

void ObservedColumns::read(Sighting &sighting) {
  if (!isRecord)
    return;
  const auto isBlank = [&](size_t column) {
    return isBlankCell(sheet.cell(column).text);
  };
  hasResults |= !llvm::all_of(columns, isBlank);
  // A module that answers says nothing of where its cable leads.
  if (llvm::all_of(llvm::ArrayRef(columns).take_front(Ber), isBlank))
    withoutResult.push_back(input.survey.sightings.nextId());
  readWiring(sighting);
  readLink(sighting);
  if (!isBlankCell(cell(Rate).text)) {
    sighting.speed = speedOf(cell(Rate).text);
    if (!sighting.speed)
      reportUnread(Rate, "a speed, as in `400G`", sighting);
  }
  if (!isBlankCell(cell(Errors).text) &&
      cell(Errors).text.getAsInteger(10, sighting.errors))
    reportUnread(Errors, "a whole number, with no separators", sighting);
  readPorts(sighting);
}

/// A record with no results at all is a plan, like any other sheet.
void ObservedColumns::finish() const {
  if (isRecord && !hasResults)
    input.note("its `observed_` columns are empty, so it is read as a list of "
               "the links that are there");
  if (hasResults)
    for (const SightingId id : withoutResult)
      input.survey.sightings[id].recorded = Recorded::Unchecked;
}

} // namespace fabc::capture
