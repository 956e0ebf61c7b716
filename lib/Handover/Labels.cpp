#include "Labels.h"

#include "fabc/Analysis/Bundles.h"
#include "fabc/Analysis/DesignDigest.h"
#include "fabc/Catalog/Media.h"
#include "fabc/Emit/OptionalColumns.h"
#include "fabc/Emit/SharedFacts.h"
#include "fabc/Formats/StampedTable.h"

namespace fabc {
namespace {

using ir::Side;
using ir::Socket;
using ir::SocketName;

class Labeller {
public:
  Labeller(const EmitInput &source, llvm::function_ref<void(const Label &)> to)
      : input(source), fabric(source.fabric), visit(to),
        keepsEndsTogether(labelOptionsOf(input).isByBundle) {}

  void labelCable(llvm::ArrayRef<CableLeg> legs, llvm::StringRef bundle) {
    const auto isWanted = [&](const CableLeg &leg) {
      return isSelected(input, leg);
    };
    if (llvm::none_of(legs, isWanted) || !isChosen(legs))
      return;
    const CableLeg &first = legs.front();
    label.bundle = bundle;
    label.cableId.clear();
    if (isSet(first.cable))
      fabric.appendCableId(label.cableId, first.cable);

    if (ir::isTrunk(fabric, first.cable)) {
      for (const Side side : ir::bothSides)
        labelTrunk(legs, side);
    } else if (first.isOfShuffle()) {
      labelShuffle(legs);
    } else if (legs.size() == 1) {
      for (const Side side : ir::bothSides)
        labelPlug(first, side);
    } else {
      if (input.selection.has(fabric.phaseOf(first.cable)))
        labelCommonEnd(legs);
      for (const CableLeg &leg : llvm::make_filter_range(legs, isWanted))
        labelPlug(leg, opposite(leg.headSide));
    }
  }

private:
  /// All labels of a cable are made together, since each names the others'
  /// ends.
  bool isChosen(llvm::ArrayRef<CableLeg> legs) const {
    if (keepsEndsTogether && !touchesChosenRack(legs))
      return false;
    const CableChoice *choice = input.options.labelled;
    if (!choice)
      return true;
    if (ir::isTrunk(fabric, legs.front().cable))
      return choice->trunks[legs.front().cable];
    return llvm::any_of(legs, [&](const CableLeg &leg) {
      return llvm::any_of(leg.links,
                          [&](ir::LinkId link) { return choice->links[link]; });
    });
  }

  bool touchesChosenRack(llvm::ArrayRef<CableLeg> legs) const {
    return llvm::any_of(legs, [&](const CableLeg &leg) {
      return llvm::any_of(leg.sockets, [&](const Socket &socket) {
        return isInChosenRack(input, socket.place.device);
      });
    });
  }

  /// False if it is not for the chosen rack. A loose end hangs near the other.
  bool start(const CableLeg &leg, Side side, const Socket &near,
             bool isOnWhole) {
    const Socket &place =
        near.isPluggedIn() ? near : leg.socket(opposite(side));
    return startAt(place.place.device, leg, side, near, isOnWhole);
  }

  bool startAt(ir::DeviceId device, const CableLeg &leg, Side side,
               const Socket &near, bool isOnWhole) {
    if (!keepsEndsTogether && !isInChosenRack(input, device))
      return false;
    label.leg = &leg;
    label.side = side;
    label.isOnWhole = isOnWhole;
    label.plug = 0;
    label.links.clear();
    label.near = {fabric, near};
    label.connector = near.connector > 0 ? near.connector : leg.connector;
    label.far.clear();
    label.nearOfLegs.clear();
    return true;
  }

  void addFarEnd(const CableLeg &leg, Side near) {
    appendLabels(label.links, fabric, leg.links);
    label.far.emplace_back(fabric, leg.socket(opposite(near)));
  }

  void labelPlug(const CableLeg &leg, Side side) {
    if (!start(leg, side, leg.socket(side), /*isOnWhole=*/false))
      return;
    addFarEnd(leg, side);
    visit(label);
  }

  /// Adds a leg to the label of a plug that it shares.
  void addShare(const CableLeg &leg, Side near) {
    if (leg.links.empty())
      return;
    addFarEnd(leg, near);
    if (leg.socket(near).position == 0)
      label.nearOfLegs.emplace_back(fabric, leg.socket(near));
  }

  void labelCommonEnd(llvm::ArrayRef<CableLeg> legs) {
    const CableLeg &first = legs.front();
    const Socket &own = first.socket(first.headSide);
    if (!start(first, first.headSide,
               isSet(own.cage) ? ir::commonSocket(fabric, first.cable) : own,
               /*isOnWhole=*/true))
      return;
    for (const CableLeg &leg : legs)
      addShare(leg, leg.headSide);
    visit(label);
  }

  /// A plug is labelled when it is first plugged in, and an idle one with its
  /// cable.
  bool isPlugSelected(const ShufflePlug &plug) const {
    ir::PhaseId earliest = ir::PhaseId::None;
    bool isWanted = false;
    for (const CableLeg *strand : plug.strands)
      if (!strand->links.empty() || !plug.socket.isPluggedIn()) {
        earliest = std::min(earliest, phaseOf(fabric, *strand));
        isWanted |= isSelected(input, *strand);
      }
    return isWanted && input.selection.has(earliest);
  }

  void labelShuffle(llvm::ArrayRef<CableLeg> strands) {
    const auto plugs = plugsOfShuffle(fabric, strands);
    for (const ShufflePlug &plug : plugs) {
      // An idle plug hangs near one of its own end that is in use.
      const auto *placed =
          plug.socket.isPluggedIn()
              ? &plug
              : llvm::find_if(plugs, [&](const ShufflePlug &other) {
                  return other.end == plug.end && other.socket.isPluggedIn();
                });
      if (placed == plugs.end() || !isPlugSelected(plug) ||
          !startAt(placed->socket.place.device, *plug.strands.front(),
                   strands.front().sideOf(plug.end), plug.socket,
                   /*isOnWhole=*/true))
        continue;
      label.plug = plug.index + 1;
      for (const CableLeg *strand : plug.strands)
        addShare(*strand, strand->sideOf(plug.end));
      visit(label);
    }
  }

  void labelTrunk(llvm::ArrayRef<CableLeg> legs, Side side) {
    const CableLeg &first = legs.front();
    if (!start(first, side, first.socket(side), /*isOnWhole=*/true))
      return;
    label.far.emplace_back(fabric, first.socket(opposite(side)));
    if (const size_t used = fabric.trunkCables[first.cable].positions;
        used > 1) {
      const auto extend = [&](SocketName &name, Side at) {
        name.port += '-';
        name.port += SocketName(fabric, legs[used - 1].socket(at)).port;
      };
      extend(label.near, side);
      extend(label.far.front(), opposite(side));
    }
    visit(label);
  }

  const EmitInput &input;
  const ir::Fabric &fabric;
  llvm::function_ref<void(const Label &)> visit;
  /// On a bench, a cable gets all its labels at once, whichever rack is chosen.
  const bool keepsEndsTogether;
  Label label;
};

/// Cables that are in no bundle come last, unless bundles are chosen.
void labelByBundle(const EmitInput &input, const BundlePlan &plan,
                   Labeller &labeller) {
  const llvm::ArrayRef<Bundle> bundles = plan.bundles();
  const std::vector<bool> &chosen = labelOptionsOf(input).chosenBundles;
  std::vector<std::vector<std::vector<CableLeg>>> cablesOf(bundles.size() + 1);
  forEachCable(input.fabric, [&](llvm::ArrayRef<CableLeg> legs) {
    const Bundle *bundle = plan.of(legs.front());
    const size_t place = bundle ? plan.positionOf(*bundle) : bundles.size();
    if (chosen.empty() || (bundle && chosen[place]))
      cablesOf[place].push_back(legs.vec());
  });
  for (const auto &cables : cablesOf)
    for (const std::vector<CableLeg> &legs : cables)
      labeller.labelCable(legs, plan.nameOf(legs.front()));
}

/// One field of each of `ends`, in step with the others; empty if none has it.
template <typename Ends, typename Field>
llvm::SmallString<64> joined(const Ends &ends, Field field) {
  llvm::SmallString<64> text;
  bool isKnown = false;
  for (const auto &end : ends) {
    const llvm::StringRef value = end.*field;
    isKnown |= !value.empty();
    ir::appendAnother(text, value.empty() ? "?" : value);
  }
  if (!isKnown)
    text.clear();
  return text;
}

std::string notesOf(const Label &label) {
  if (label.plug == 0)
    return {};
  return shuffleNameOf(*label.leg) + (label.links.empty() ? "; unused" : "");
}

void fillLabels(const EmitInput &input, Table &output) {
  StampedTable stamped(output, designHeading, input.facts->digest());
  TrimmedTable table(
      stamped,
      {"label", "cable_id", "end", "leg", "near_device", "near_port",
       "near_vendor_port", "near_location", "far_device", "far_port",
       "far_vendor_port", "far_location", "cable", "length_m", "connector",
       "notes", "bundle"},
      {{hasShuffles(input.fabric)}, {input.fabric.floor != nullptr}});
  forEachLabel(input, [&](const Label &label) {
    const CableLeg &leg = *label.leg;
    const Part *part = partOf(input.fabric, leg);
    const unsigned number =
        leg.legs > 1 && !label.isOnWhole ? leg.leg + 1 : label.plug;
    const llvm::ArrayRef<SocketName> near =
        label.nearOfLegs.empty() ? llvm::ArrayRef<SocketName>(label.near)
                                 : llvm::ArrayRef<SocketName>(label.nearOfLegs);
    const llvm::SmallString<64> lists[] = {
        joined(near, &SocketName::port),
        joined(near, &SocketName::vendorPort),
        joined(label.far, &SocketName::device),
        joined(label.far, &SocketName::port),
        joined(label.far, &SocketName::vendorPort),
        joined(label.far, &PlacedSocket::location)};
    const auto &[nearPort, nearVendorPort, farDevice, farPort, farVendorPort,
                 farLocation] = lists;
    const std::string notes = notesOf(label);
    const Cell row[] = {label.links.empty() ? label.cableId : label.links,
                        label.cableId,
                        label.side == Side::A ? "a" : "b",
                        number > 0 ? Cell::integer(number) : Cell(),
                        label.near.device,
                        nearPort,
                        nearVendorPort,
                        label.near.location,
                        farDevice,
                        farPort,
                        farVendorPort,
                        farLocation,
                        part ? part->name : "",
                        part ? Cell::known(part->length) : Cell(),
                        label.connector > 0 ? Cell::integer(label.connector)
                                            : Cell(),
                        notes,
                        label.bundle};
    table.addRow(row);
  });
}

constexpr LabelFormat asTable = {LabelFormat::OfCables, LabelFormat::AsTable};

} // namespace

const LabelOptions &labelOptionsOf(const EmitInput &input) {
  static const LabelOptions defaults;
  return input.options.labels ? *input.options.labels : defaults;
}

void forEachLabel(const EmitInput &input,
                  llvm::function_ref<void(const Label &)> visit) {
  const BundlePlan &plan = input.facts->bundles();
  Labeller labeller(input, visit);
  if (labelOptionsOf(input).isByBundle)
    return labelByBundle(input, plan, labeller);
  forEachCable(input.fabric, [&](llvm::ArrayRef<CableLeg> legs) {
    labeller.labelCable(legs, plan.nameOf(legs.front()));
  });
}

extern const Backend labelsBackend = {
    .name = "labels",
    .summary = "cable labels for a label printer: a CSV row for each plug",
    .fileName = "labels.csv",
    .inBuild = InBuild::Always,
    .takesRack = true,
    .labels = &asTable,
    .fillTable = fillLabels,
};

} // namespace fabc
