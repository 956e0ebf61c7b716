// Holds the modules and cables that the files name against the design's.
#include "WrongParts.h"

#include "fabc/Catalog/Media.h"
#include "fabc/IR/Sockets.h"

#include "llvm/ADT/DenseSet.h"

namespace fabc::verification {
namespace {

using ir::CageId;
using ir::LinkId;

/// The ends of links in each cage.
class CageLinks {
public:
  explicit CageLinks(const ir::Fabric &fabric)
      : first(fabric.cages.size(), none), next(2 * fabric.links.size(), none) {
    for (size_t end = next.size(); end-- > 0;)
      if (const CageId cage =
              fabric.links[static_cast<LinkId>(end / 2)].ends[end % 2].cage;
          isSet(cage))
        next[end] = std::exchange(first[cage], end);
  }

  /// Each with the side that is in the cage.
  llvm::SmallVector<std::pair<LinkId, size_t>, 4> at(CageId cage) const {
    llvm::SmallVector<std::pair<LinkId, size_t>, 4> ends;
    for (uint32_t end = isSet(cage) ? first[cage] : none; end != none;
         end = next[end])
      ends.emplace_back(static_cast<LinkId>(end / 2), end % 2);
    return ends;
  }

private:
  static constexpr uint32_t none = UINT32_MAX;
  Store<CageId, uint32_t> first;
  std::vector<uint32_t> next;
};

/// Why something that a file names was not compared.
enum class Gap : uint8_t {
  Unplaced,
  Unreadable,
  NotInDesign,
  EmptyInDesign,
  NoPartNumber
};
constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> gapWords[] = {
    {"module", "at ports that the design cannot name; give each adapter its "
               "`device` name, or add a file with the links"},
    {"module", "with no part number that could be read"},
    {"part", "for links whose parts the design does not give"},
    {"module", "in cages that the design leaves empty"},
    {"cell", "with no part number that a catalog has"}};

class MediaComparer {
public:
  MediaComparer(const ir::Fabric &design, const Survey &found,
                PartLookup &parts, Verification &verdicts,
                std::vector<OtherPart> &differing)
      : fabric(design), survey(found), finder(parts), result(verdicts),
        others(differing), links(design) {
    result.contents.resize(fabric.links.size());
  }

  void compareRow(const Sighting &row, const std::array<Place, 2> &places) {
    if (!places[0].isExact())
      return;
    if (!isSet(cageAt(places[0].at)) && !isSet(cageAt(places[1].at)))
      return note(Gap::NotInDesign, row.range);
    // A row that is miswired may have been copied from the plan of its link.
    const size_t near = isSet(cageAt(places[0].at)) ? 0 : 1;
    for (const auto &[id, side] : links.at(cageAt(places[near].at))) {
      const ir::Link &link = fabric.links[id];
      if (!places[near].is(link.ends[side]) ||
          !places[1 - near].is(link.ends[1 - side]) || !result.isSelected(id))
        continue;
      if (!hasMedia(link))
        return note(Gap::NotInDesign, row.range);
      for (const size_t end : {0, 1})
        compareMention(row.modules[end], id, end ^ near ^ side, row.range);
      compareCable(row.cable, id, row.range);
    }
  }

  void compareReading(const PortReading &reading, const Place &place,
                      ir::PhaseId expected) {
    const bool holdsPart = isSet(reading.part) || reading.isUnreadable;
    if (!holdsPart && !reading.isEmpty && !isSet(reading.serial))
      return;
    if (!place.isExact())
      return holdsPart ? note(Gap::Unplaced, reading.range) : void();
    const auto ends = links.at(cageAt(place.at));
    if (ends.empty() && holdsPart)
      note(isSet(cageAt(place.at)) ? Gap::EmptyInDesign : Gap::NotInDesign,
           reading.range);
    for (const auto &[id, side] : ends)
      if (LinkContents &held = result.contents[id]; !reading.isEmpty) {
        held.parts[side] =
            isSet(reading.part) ? reading.part : held.parts[side];
        held.serials[side] =
            isSet(reading.serial) ? reading.serial : held.serials[side];
      }
    const auto *chosen = llvm::find_if(
        ends, [&](const auto &end) { return result.isSelected(end.first); });
    if (chosen == ends.end())
      return;
    const auto [id, side] = *chosen;
    if (!hasMedia(fabric.links[id]))
      return holdsPart ? note(Gap::NotInDesign, reading.range) : void();
    if (reading.isUnreadable)
      return note(Gap::Unreadable, reading.range);
    // Any other verdict says as much already, or says more.
    if (holdsPart ||
        (reading.isEmpty && fabric.links[id].phase <= expected &&
         result.findings[indexOf(id)].verdict == Verdict::Unchecked))
      comparePlug(survey.names[reading.part], id, side, reading.range);
    readCages.insert(cageAt(place.at));
  }

  void finish() const {
    if (!readCages.empty())
      result.notes.push_back(
          fmt::format("the part numbers were checked in {} of the design's {}",
                      grouped(readCages.size()), counted(usedCages(), "cage")));
    for (const auto &[gap, found] : gaps) {
      const auto &[noun, words] = gapWords[static_cast<size_t>(gap)];
      result.notes.push_back(fmt::format("{}: not checked: {} {}",
                                         survey.lineOf(found.first),
                                         counted(found.second, noun), words));
    }
  }

private:
  void note(Gap gap, SourceRange range) {
    ++gaps.try_emplace(gap, range, 0).first->second.second;
  }

  size_t usedCages() const {
    return llvm::count_if(fabric.cages.ids(), [&](CageId cage) {
      return llvm::any_of(links.at(cage), [&](const auto &end) {
        return result.isSelected(end.first) &&
               designedAt(fabric.links[end.first], end.second);
      });
    });
  }

  /// A fabric that is made of a lock has none.
  CageId cageAt(const ir::Endpoint &end) const {
    return !fabric.isOfLock && isSet(end.port) && fabric.ports[end.port].type
               ? fabric.cageOf(end, fabric.ports[end.port].cage)
               : CageId::None;
  }

  /// A lock has its cables, but not their parts.
  bool hasMedia(const ir::Link &link) const {
    return link.segmentCount > 0 && isSet(cableOf(link).part);
  }
  const ir::Cable &cableOf(const ir::Link &link) const {
    return fabric.cables[fabric.firstCableOf(link)];
  }

  /// What answers in the cage: the outermost module, or the cable's own plug.
  /// Null for a socket that is built in.
  const Part *designedAt(const ir::Link &link, size_t side) const {
    if (!hasMedia(link) || !isSet(link.ends[side].cage))
      return nullptr;
    if (const Part &cable = fabric.catalog[cableOf(link).part];
        cable.cable->isAssembly())
      return &cable;
    const auto fittings = fabric.fittingsOf(link.ends[side].cage);
    return fittings.empty() ? nullptr : &fabric.catalog[fittings.back()];
  }

  /// A module's memory has room for 16 characters, and a sheet may give a cable
  /// by its family.
  bool isCalled(const Part &part, llvm::StringRef name) const {
    constexpr size_t eepromBytes = 16;
    return part.answersTo(name) ||
           (name.size() == eepromBytes &&
            (part.name.starts_with_insensitive(name) ||
             part.orderNumber.starts_with_insensitive(name))) ||
           (part.cable && fabric.catalog[part.family].answersTo(name));
  }

  /// Whether the text is to be judged as a part number.
  bool isJudged(const PartMention &mention, llvm::StringRef name,
                SourceRange range) {
    if (mention.isPartNumber || finder.find(name))
      return true;
    note(Gap::NoPartNumber, range);
    return false;
  }

  /// A schedule joins what a cage holds: "QSA + SFP28-25G-SR".
  void compareMention(const PartMention &mention, LinkId id, size_t side,
                      SourceRange range) {
    if (!isSet(mention.name))
      return;
    for (const llvm::StringRef name :
         llvm::split(survey.names[mention.name], ir::valueSeparator))
      if (isJudged(mention, name, range))
        comparePlug(name, id, side, range);
  }

  void comparePlug(llvm::StringRef name, LinkId id, size_t side,
                   SourceRange range) {
    const ir::Link &link = fabric.links[id];
    const ir::End &end = link.ends[side];
    const Part *designed = designedAt(link, side);
    if (!designed || fabric.cages[end.cage].isExternal)
      return;
    for (const auto &[sharer, at] : links.at(end.cage))
      result.contents[sharer].isChecked[at] = true;
    if (isCalled(*designed, name) ||
        llvm::any_of(fabric.fittingsOf(end.cage), [&](PartId fitting) {
          return isCalled(fabric.catalog[fitting], name);
        }))
      return;
    if (!designed->cable) {
      if (wrongCages.insert(end.cage).second)
        add(WrongPart::Kind::Module, end, *designed, name, range).cage =
            end.cage;
      return;
    }
    // A cable that is in the wrong port may be right for its own.
    if (result.findings[indexOf(id)].verdict != Verdict::Miswired)
      addCable(link, end, name, range);
  }

  void compareCable(const PartMention &mention, LinkId id, SourceRange range) {
    if (!isSet(mention.name))
      return;
    const ir::Link &link = fabric.links[id];
    const llvm::StringRef name = survey.names[mention.name];
    const bool isRight =
        llvm::any_of(fabric.segmentsOf(link), [&](const ir::Segment &segment) {
          return isCalled(fabric.catalog[fabric.cables[segment.cable].part],
                          name);
        });
    if (!isRight && !isJudged(mention, name, range))
      return;
    result.contents[id].isCableChecked = true;
    if (!isRight)
      addCable(link, link.a(), name, range);
  }

  void addCable(const ir::Link &link, const ir::End &end, llvm::StringRef name,
                SourceRange range) {
    const ir::CableId cable = fabric.firstCableOf(link);
    if (wrongCables.insert(cable).second)
      add(WrongPart::Kind::Cable, end,
          fabric.catalog[fabric.cables[cable].part], name, range)
          .cable = cable;
  }

  OtherPart &add(WrongPart::Kind kind, const ir::End &end, const Part &designed,
                 llvm::StringRef name, SourceRange range) {
    return others.emplace_back(
        OtherPart{{kind, end, &designed, name.str(), range},
                  name.empty() ? CatalogPart() : finder.find(name)});
  }

  const ir::Fabric &fabric;
  const Survey &survey;
  PartLookup &finder;
  Verification &result;
  std::vector<OtherPart> &others;
  const CageLinks links;
  llvm::DenseSet<CageId> wrongCages, readCages;
  llvm::DenseSet<ir::CableId> wrongCables;
  /// The first of each kind, and how many there are.
  std::map<Gap, std::pair<SourceRange, size_t>> gaps;
};

bool namesParts(const Sighting &row) {
  return row.recorded == Sighting::Recorded::Seen &&
         (isSet(row.cable.name) || isSet(row.modules[0].name) ||
          isSet(row.modules[1].name));
}

} // namespace

void compareMedia(const ir::Fabric &fabric, const Survey &survey,
                  const Identities &identities, const VerifyOptions &options,
                  PartLookup &finder, Verification &result,
                  std::vector<OtherPart> &others) {
  if (survey.readings.empty() && llvm::none_of(survey.sightings, namesParts))
    return;
  MediaComparer comparer(fabric, survey, finder, result, others);
  const ir::PhaseId expected = lastExpectedPhase(fabric, identities, options);
  for (const auto &[reading, place] :
       llvm::zip(survey.readings, identities.readings))
    comparer.compareReading(reading, place, expected);
  for (const auto &[row, places] :
       llvm::zip(survey.sightings, identities.places))
    if (namesParts(row))
      comparer.compareRow(row, places);
  comparer.finish();
}

} // namespace fabc::verification
