// Which switches, modules and cables are not the designed ones, and whether
// they would work.
#include "WrongParts.h"

#include "fabc/Catalog/Media.h"
#include "fabc/Catalog/VendorNames.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc::verification {
namespace {

using ir::DeviceId;
using ir::LinkId;
using Kind = WrongPart::Kind;

llvm::ArrayRef<llvm::StringRef> modelsOf(const Part &part) {
  return part.vendorNaming
             ? llvm::ArrayRef<llvm::StringRef>(part.vendorNaming->models)
             : llvm::ArrayRef<llvm::StringRef>();
}

class PartsJudge {
public:
  PartsJudge(const ir::Fabric &design, const Survey &found,
             const VerifyOptions &choices, Verification &verdicts)
      : fabric(design), survey(found), options(choices), result(verdicts),
        finder(design.catalog, choices.loadOtherParts) {}

  void run(const Identities &identities) {
    compareSwitches(identities);
    compareMedia(fabric, survey, identities, options, finder, result, others);
    if (others.empty())
      return;
    for (OtherPart &other : others)
      if (other.wrong.kind == Kind::Switch)
        byDevice[other.wrong.at.device] = &other;
      else if (other.wrong.kind == Kind::Module)
        byCage[other.cage] = &other;
      else
        byCable[other.cable] = &other;
    for (const LinkId link : fabric.links.ids())
      if (result.isSelected(link))
        judge(link);
    report();
  }

private:
  void compareSwitches(const Identities &identities) {
    Store<SeenNodeId, SourceRange> firstLines(survey.nodes.size());
    for (const Sighting &sighting : llvm::reverse(survey.sightings))
      for (const SeenEnd &end : sighting.ends)
        firstLines[end.node] = sighting.range;
    std::set<DeviceId> differing;
    for (const SeenNodeId id : survey.nodes.ids()) {
      const SeenNode &node = survey.nodes[id];
      const DeviceId device = identities.devices[id];
      const Part *designed =
          isSet(device) ? fabric.partOrNull(fabric.devices[device].part)
                        : nullptr;
      if (!designed || designed->kind != PartKind::Switch ||
          fabric.devices[device].isExternal || differing.contains(device))
        continue;
      if (std::optional<OtherPart> other =
              compareSwitch(node, device, *designed)) {
        differing.insert(device);
        other->wrong.range =
            firstLines[id].isValid()
                ? firstLines[id]
                : SourceRange{survey.captures[node.capture].file, 0, 0};
        others.push_back(std::move(*other));
      }
    }
  }

  std::optional<OtherPart> compareSwitch(const SeenNode &node, DeviceId device,
                                         const Part &designed) {
    const auto differs = [&](llvm::StringRef name, CatalogPart found) {
      result.checkedSwitches.insert(device);
      return OtherPart{{Kind::Switch, {device}, &designed, name.str(), {}},
                       found};
    };
    // An order number also tells the airflow, which a model does not.
    if (const llvm::StringRef number = survey.names[node.partNumber];
        designed.answersTo(number)) {
      result.checkedSwitches.insert(device);
      return std::nullopt;
    }
    if (isSet(node.partNumber))
      if (const CatalogPart found = finder.find(survey.names[node.partNumber]))
        return differs(survey.names[node.partNumber], found);

    if (!isSet(node.model) || modelsOf(designed).empty())
      return std::nullopt;
    const llvm::StringRef text = survey.names[node.model];
    const auto [entry, isNew] = byModel.try_emplace(node.model);
    if (isNew)
      entry->second = finder.findByModel(text);
    const CatalogPart found = entry->second;
    if (found &&
        llvm::any_of(modelsOf(*found.part), [&](llvm::StringRef model) {
          return llvm::is_contained(modelsOf(designed), model);
        })) {
      result.checkedSwitches.insert(device);
      return std::nullopt;
    }
    // A description with no known model in it may have none at all.
    const bool isModel =
        !text.contains(' ') && llvm::any_of(text, llvm::isDigit);
    if (!found &&
        (!isModel || llvm::any_of(modelsOf(designed), [&](auto model) {
          return text.contains_insensitive(model);
        })))
      return std::nullopt;
    OtherPart other =
        differs(isModel ? text : modelsOf(*found.part).front(), found);
    // A factory's description gives the chip alone.
    other.isVague = node.model == node.description;
    return other;
  }

  /// Judges the link with all that was found on it.
  void judge(LinkId id) {
    const ir::Link &link = fabric.links[id];
    llvm::SmallVector<OtherPart *, 2> found;
    for (const ir::End &end : link.ends) {
      found.push_back(byDevice.lookup(end.device));
      found.push_back(isSet(end.cage) ? byCage.lookup(end.cage) : nullptr);
    }
    for (const ir::Segment &segment : fabric.segmentsOf(link))
      found.push_back(byCable.lookup(segment.cable));
    llvm::erase(found, nullptr);
    if (found.empty())
      return;

    LinkMedia media(fabric, link);
    std::optional<Fitness> fitness;
    for (const OtherPart *other : found)
      if (other->part && !putIn(*other, link, media))
        fitness = Fitness::notKnown("the design has no fibre for it");
    for (OtherPart *other : found) {
      WrongPart &wrong = other->wrong;
      wrong.links.push_back(id);
      if (!other->part || wrong.fitness.isNo())
        continue;
      if (!fitness)
        fitness = judgeMedia(fabric, id, media);
      wrong.fitness.include(*fitness);
    }
  }

  /// False for a module in place of a cable's own plug.
  bool putIn(const OtherPart &other, const ir::Link &link,
             LinkMedia &media) const {
    const size_t side = link.a().device == other.wrong.at.device ? 0 : 1;
    if (other.wrong.kind == Kind::Switch) {
      media.switches[side] = other.part;
      return true;
    }
    const bool isAssembly =
        other.part->cable && other.part->cable->isAssembly();
    if (other.wrong.kind == Kind::Module && !isAssembly) {
      if (!media.fittings[side].empty())
        media.fittings[side].back() = other.part;
      return true;
    }
    if (!other.part->cable)
      return false;
    // A cable with its own plugs takes the place of both modules.
    if (isAssembly && !other.wrong.designed->cable)
      media.fittings = {};
    for (const auto &[segment, cable] :
         llvm::zip(fabric.segmentsOf(link), media.cables))
      if (segment.cable == other.cable || !isSet(other.cable))
        cable = other.part;
    return true;
  }

  /// Those that are wrong in the same way are one repair.
  void report() {
    std::map<std::tuple<const Part *, std::string, Fitness::Answer>, size_t>
        alike;
    size_t generic = 0, unknown = 0;
    for (OtherPart &other : others) {
      WrongPart &wrong = other.wrong;
      if (wrong.links.empty() && !options.selection.isWhole())
        continue;
      if (wrong.found.empty())
        wrong.fitness = Fitness::no("the cage is empty");
      else if (!other.part)
        wrong.fitness = Fitness::notKnown("no catalog has it");
      const bool isRealForGeneric =
          wrong.designed->provenance.isNominal &&
          !(other.part && other.part->provenance.isNominal);
      if ((isRealForGeneric || other.isVague) && !wrong.fitness.isNo()) {
        if (!other.isVague)
          ++(wrong.fitness.isYes() ? generic : unknown);
        continue;
      }
      const auto [entry, isNew] = alike.try_emplace(
          {wrong.designed, llvm::StringRef(wrong.found).lower(),
           wrong.fitness.answer},
          result.repairs.size());
      if (isNew)
        result.repairs.push_back({Repair::Kind::Replace, {}});
      Repair &repair = result.repairs[entry->second];
      repair.parts.push_back(result.wrongParts.size());
      for (const LinkId link : wrong.links)
        repair.findings.push_back(indexOf(link));
      result.wrongParts.push_back(std::move(wrong));
    }
    for (const auto &[key, index] : alike) {
      auto &findings = result.repairs[index].findings;
      llvm::sort(findings);
      findings.erase(llvm::unique(findings), findings.end());
    }
    if (generic > 0)
      result.notes.push_back(
          fmt::format("accepted: {} that would work in place of generic ones",
                      counted(generic, "part")));
    if (unknown > 0)
      result.notes.push_back(fmt::format("not checked: {} in place of generic "
                                         "ones, of which too little is known",
                                         counted(unknown, "part")));
  }

  const ir::Fabric &fabric;
  const Survey &survey;
  const VerifyOptions &options;
  Verification &result;
  PartLookup finder;
  std::vector<OtherPart> others;
  llvm::DenseMap<ir::Symbol, CatalogPart> byModel;
  llvm::DenseMap<DeviceId, OtherPart *> byDevice;
  llvm::DenseMap<ir::CageId, OtherPart *> byCage;
  llvm::DenseMap<ir::CableId, OtherPart *> byCable;
};

} // namespace

void findWrongParts(const ir::Fabric &fabric, const Survey &survey,
                    const Identities &identities, const VerifyOptions &options,
                    Verification &result) {
  PartsJudge(fabric, survey, options, result).run(identities);
}

} // namespace fabc::verification
