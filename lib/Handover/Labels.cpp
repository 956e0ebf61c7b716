#include "Labels.h"

#include "fabc/Emit/Location.h"
#include "fabc/Formats/Table.h"

namespace fabc {
namespace {

using ir::Side;

const Socket &socketAt(const CableLeg &leg, Side side) {
  return leg.sockets[static_cast<size_t>(side)];
}

class Labeller {
public:
  Labeller(const EmitInput &source, llvm::function_ref<void(const Label &)> to)
      : input(source), fabric(source.fabric), visit(to) {}

  void labelCable(llvm::ArrayRef<CableLeg> legs) {
    const auto isWanted = [&](const CableLeg &leg) {
      return isSelected(input, leg);
    };
    if (llvm::none_of(legs, isWanted))
      return;
    const CableLeg &first = legs.front();
    label.cableId.clear();
    if (isSet(first.cable))
      fabric.appendCableId(label.cableId, first.cable);

    if (isTrunk(fabric, first)) {
      for (const Side side : ir::bothSides)
        labelTrunk(legs, side);
    } else if (legs.size() == 1) {
      for (const Side side : ir::bothSides)
        labelPlug(first, side);
    } else {
      if (input.selection.has(fabric.cables[first.cable].phase))
        labelCommonEnd(legs);
      for (const CableLeg &leg : llvm::make_filter_range(legs, isWanted))
        labelPlug(leg, opposite(leg.headSide));
    }
  }

private:
  Label::End endAt(const Socket &socket) const {
    Label::End end;
    if (!socket.isPluggedIn())
      return end;
    end.device = fabric.nameOf(socket.place.device);
    end.vendorPort = vendorPortOf(fabric, socket);
    appendSocketName(end.port, fabric, socket);
    appendLocation(end.location, fabric, socket.place.device);
    return end;
  }

  /// False if it is not for the chosen rack. A loose end hangs near the other.
  bool start(const CableLeg &leg, Side side, bool isOnWhole) {
    const Socket &near = socketAt(leg, side);
    const Socket &place =
        near.isPluggedIn() ? near : socketAt(leg, opposite(side));
    if (!isInChosenRack(input, place.place.device))
      return false;
    label.leg = &leg;
    label.side = side;
    label.isOnWhole = isOnWhole;
    label.links.clear();
    label.near = endAt(near);
    label.far.clear();
    return true;
  }

  void addFarEnd(const CableLeg &leg, Side near) {
    appendLabels(label.links, fabric, leg.links);
    label.far.push_back(endAt(socketAt(leg, opposite(near))));
  }

  void labelPlug(const CableLeg &leg, Side side) {
    if (!start(leg, side, /*isOnWhole=*/false))
      return;
    addFarEnd(leg, side);
    visit(label);
  }

  void labelCommonEnd(llvm::ArrayRef<CableLeg> legs) {
    if (!start(legs.front(), legs.front().headSide, /*isOnWhole=*/true))
      return;
    for (const CableLeg &leg : legs)
      if (!leg.links.empty())
        addFarEnd(leg, leg.headSide);
    visit(label);
  }

  void labelTrunk(llvm::ArrayRef<CableLeg> legs, Side side) {
    if (!start(legs.front(), side, /*isOnWhole=*/true))
      return;
    label.far.push_back(endAt(socketAt(legs.front(), opposite(side))));
    if (const size_t used = fabric.trunkCables[legs.front().cable].positions;
        used > 1) {
      const auto extend = [&](Label::End &end, Side at) {
        end.port += '-';
        appendSocketName(end.port, fabric, socketAt(legs[used - 1], at));
      };
      extend(label.near, side);
      extend(label.far.front(), opposite(side));
    }
    visit(label);
  }

  const EmitInput &input;
  const ir::Fabric &fabric;
  llvm::function_ref<void(const Label &)> visit;
  Label label;
};

/// One field of every far end, in step with the others; empty if none has it.
template <typename Field>
llvm::SmallString<64> joined(const Label &label, Field Label::End::*field) {
  llvm::SmallString<64> text;
  bool isKnown = false;
  for (const Label::End &end : label.far) {
    const llvm::StringRef value = end.*field;
    isKnown |= !value.empty();
    appendAnother(text, value.empty() ? "?" : value);
  }
  if (!isKnown)
    text.clear();
  return text;
}

void fillLabels(const EmitInput &input, Table &table) {
  table.setColumns({"label", "cable_id", "end", "leg", "near_device",
                    "near_port", "near_vendor_port", "near_location",
                    "far_device", "far_port", "far_vendor_port", "far_location",
                    "cable", "length_m", "connector"});
  forEachLabel(input, [&](const Label &label) {
    using End = Label::End;
    const CableLeg &leg = *label.leg;
    const Part *part = partOf(input.fabric, leg);
    const bool isOnLeg = leg.legs > 1 && !label.isOnWhole;
    table.addRow({label.links.empty() ? label.cableId : label.links,
                  label.cableId, label.side == Side::A ? "a" : "b",
                  isOnLeg ? Cell::integer(leg.leg + 1) : Cell(),
                  label.near.device, label.near.port, label.near.vendorPort,
                  label.near.location, joined(label, &End::device),
                  joined(label, &End::port), joined(label, &End::vendorPort),
                  joined(label, &End::location), part ? part->name : "",
                  part ? Cell::known(part->length) : Cell(),
                  leg.connector > 0 ? Cell::integer(leg.connector) : Cell()});
  });
}

} // namespace

void forEachLabel(const EmitInput &input,
                  llvm::function_ref<void(const Label &)> visit) {
  Labeller labeller(input, visit);
  forEachCable(input.fabric, [&](llvm::ArrayRef<CableLeg> legs) {
    labeller.labelCable(legs);
  });
}

extern const Backend labelsBackend = {
    .name = "labels",
    .summary = "cable labels for a label printer: a CSV row for each plug",
    .fileName = "labels.csv",
    .inBuild = InBuild::Always,
    .takesRack = true,
    .fillTable = fillLabels,
};

} // namespace fabc
