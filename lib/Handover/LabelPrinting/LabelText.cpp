#include "LabelText.h"

#include "../DeviceLabels.h"
#include "../Labels.h"

namespace fabc {
namespace {

constexpr llvm::StringLiteral farCaption = "FAR";

/// A list of more than two names by its first and last, to fit a line.
std::string abridged(llvm::StringRef names) {
  if (names.count(ir::valueSeparator) < 2)
    return names.str();
  return fmt::format("{} ... {}", names.split(ir::valueSeparator).first,
                     names.rsplit(ir::valueSeparator).second);
}

/// The different values that `ends` have there, abridged.
template <typename Member>
std::string summaryOf(llvm::ArrayRef<PlacedSocket> ends, Member member) {
  llvm::SmallVector<llvm::StringRef, 8> values;
  llvm::SmallString<64> text;
  for (const PlacedSocket &end : ends)
    if (const llvm::StringRef value = end.*member;
        !value.empty() && !llvm::is_contained(values, value)) {
      values.push_back(value);
      ir::appendAnother(text, value);
    }
  return abridged(text);
}

void addText(LabelLines &lines, llvm::StringRef text, double size,
             llvm::StringRef prefix = {}) {
  if (!text.empty())
    lines.push_back({.left = (prefix + text).str(),
                     .isBold = size == LabelLine::titleSize,
                     .size = size});
}

/// Turns the fields of one plug into lines. A location that follows its end
/// shares that line, and so do `plug` and `cable_id` after `cable`.
class PlugLines {
public:
  PlugLines(const ir::Fabric &source, const Label &plug,
            llvm::ArrayRef<LabelField> chosen)
      : fabric(source), label(plug),
        listsLegs(llvm::is_contained(chosen, LabelField::Legs)),
        namesVendors(llvm::is_contained(chosen, LabelField::VendorPort)) {}

  void add(LabelField field, llvm::StringRef digest) {
    const size_t before = lines.size();
    switch (field) {
    case LabelField::Label:
      addText(lines, label.name(), LabelLine::titleSize);
      if (const size_t second = label.name().find(ir::valueSeparator);
          second != llvm::StringRef::npos)
        lines.back().breakAt = second;
      hasTitle = true;
      break;
    case LabelField::Near:
      addNear();
      break;
    case LabelField::NearLocation:
      addLocations(label.near, LabelField::Near);
      break;
    case LabelField::Far:
      addFar();
      break;
    case LabelField::FarLocation:
      addLocations(label.far, LabelField::Far);
      break;
    case LabelField::Cable:
      if (const Part *part = partOf(fabric, *label.leg))
        addText(lines, fmt::format("{}  {}", part->name, part->length),
                LabelLine::smallSize);
      break;
    case LabelField::Plug:
      addPlug();
      break;
    case LabelField::CableId:
      addCableId();
      break;
    case LabelField::Bundle:
      addText(lines, label.bundle, LabelLine::smallSize, "bundle ");
      break;
    case LabelField::Design:
      lines.push_back(designLine(digest));
      break;
    default:
      break;
    }
    if (lines.size() > before) {
      lastField = field;
      lastCount = lines.size() - before;
    }
  }

  LabelLines lines;

private:
  /// "L1-1  J01-A (1/1/1)", after `prefix`.
  LabelLine lineOf(const ir::SocketName &end,
                   llvm::StringRef prefix = {}) const {
    LabelLine line = {
        .left = fmt::format("{}{}  {}", prefix, end.device, abridged(end.port)),
        .breakAt = prefix.size() + end.device.size()};
    if (namesVendors && !end.vendorPort.empty() && end.vendorPort != end.port)
      line.left += fmt::format(" ({})", abridged(end.vendorPort));
    return line;
  }

  void addNear() {
    lines.push_back(label.near.device.empty() ? LabelLine{.left = "unused"}
                                              : lineOf(label.near));
    lines.back().isBold = true;
    lines.back().caption = LabelLine::nearCaption;
  }

  /// At a common end, each far end follows the interface that leads to it:
  /// "swp1s0 > S1  N1". On one line, eight interfaces would not fit.
  std::string wayTo(size_t leg) const {
    if (!listsLegs || label.nearOfLegs.empty())
      return {};
    const ir::SocketName &near = label.nearOfLegs[leg];
    return abridged(near.vendorPort.empty() ? near.port : near.vendorPort) +
           " > ";
  }

  /// "S1 ... S8", or with one device "P1  J01 ... J04".
  LabelLine summaryOfFar() const {
    std::string devices = summaryOf(label.far, &PlacedSocket::device);
    if (devices != label.far.front().device) {
      const size_t breakAt = label.far.front().device.size();
      return {.left = std::move(devices), .breakAt = breakAt};
    }
    return {.left = fmt::format("{}  {}", devices,
                                summaryOf(label.far, &PlacedSocket::port)),
            .breakAt = devices.size()};
  }

  void addFar() {
    const size_t count =
        listsLegs ? label.far.size() : std::min<size_t>(label.far.size(), 1);
    for (size_t leg = 0; leg < count; ++leg) {
      lines.push_back(count < label.far.size()
                          ? summaryOfFar()
                          : lineOf(label.far[leg], wayTo(leg)));
      lines.back().caption = leg == 0 ? llvm::StringRef(farCaption) : " ";
    }
  }

  void addLocations(llvm::ArrayRef<PlacedSocket> ends, LabelField ofEnds) {
    std::string summary = summaryOf(ends, &PlacedSocket::location);
    if (summary.empty())
      return;
    if (lastField != ofEnds)
      lines.push_back({.left = std::move(summary),
                       .isBold = ofEnds == LabelField::Near,
                       .caption = ofEnds == LabelField::Near
                                      ? LabelLine::nearCaption
                                      : farCaption});
    else if (lastCount < ends.size())
      lines.back().right = std::move(summary);
    else
      for (auto [line, end] :
           llvm::zip(llvm::MutableArrayRef(lines).take_back(lastCount), ends))
        line.right = end.location.str().str();
  }

  /// What sets a label apart from the others of its cable or link.
  std::string plugName() const {
    const CableLeg &leg = *label.leg;
    if (ir::isTrunk(fabric, leg.cable))
      return "trunk";
    std::string connector =
        label.connector > 0 ? fmt::format("conn. {}", label.connector) : "";
    if (label.isOnWhole)
      return fmt::format(
          "{}{}{}",
          label.plug > 0
              ? fmt::format("plug {}{}", label.side == ir::Side::A ? 'a' : 'b',
                            label.plug)
              : fmt::format("1:{}", leg.legs),
          connector.empty() ? "" : "  ", connector);
    if (leg.legs > 1)
      return fmt::format("leg {}/{}", leg.leg + 1, leg.legs);
    return connector;
  }

  void addPlug() {
    const std::string name = plugName();
    if (lastField != LabelField::Cable)
      addText(lines, name, LabelLine::smallSize);
    else if (!name.empty())
      lines.back().left += "  " + name;
  }

  void addCableId() {
    if (hasTitle && label.isNamedByCable())
      return;
    if (lastField == LabelField::Cable)
      lines.back().right = label.cableId.str().str();
    else
      addText(lines, label.cableId, LabelLine::smallSize);
  }

  const ir::Fabric &fabric;
  const Label &label;
  const bool listsLegs, namesVendors;
  bool hasTitle = false;
  /// The last field that took lines of its own, and how many.
  std::optional<LabelField> lastField;
  size_t lastCount = 0;
};

class PlugSubject final : public LabelSubject {
public:
  PlugSubject(const ir::Fabric &source, const Label &plug,
              llvm::StringRef design)
      : fabric(source), label(plug), digest(design) {}

  /// `trace` takes one name, so a cable of several links goes by its id.
  std::string title() const override {
    return (label.leg->links.size() > 1 ? label.cableId.str() : label.name())
        .str();
  }

  LabelLines linesOf(llvm::ArrayRef<LabelField> fields) const override {
    PlugLines text(fabric, label, fields);
    for (const LabelField field : fields)
      text.add(field, digest);
    return std::move(text.lines);
  }

  /// The statement of its link, or else where its device is declared.
  SourceRange source() const override {
    const CableLeg &leg = *label.leg;
    if (!leg.links.empty())
      return fabric.statementOf(fabric.links[leg.links.front()]).range;
    const ir::DeviceId device = fabric.namesakeOf(leg.cable).device;
    return fabric.sites[fabric.devices[device].site];
  }

private:
  const ir::Fabric &fabric;
  const Label &label;
  llvm::StringRef digest;
};

class DeviceSubject final : public LabelSubject {
public:
  DeviceSubject(const DeviceLabel &device, llvm::StringRef design)
      : label(device), digest(design) {}

  std::string title() const override { return label.device.str(); }
  SourceRange source() const override { return label.source; }

  LabelLines linesOf(llvm::ArrayRef<LabelField> fields) const override {
    LabelLines lines;
    for (const LabelField field : fields)
      add(field, lines);
    return lines;
  }

private:
  void add(LabelField field, LabelLines &lines) const {
    switch (field) {
    case LabelField::Name:
      return addText(lines, label.device, LabelLine::titleSize);
    case LabelField::Hostname:
      return addText(lines, label.hostname, 1);
    case LabelField::Location:
      return addText(lines, label.location, 1);
    case LabelField::Part:
      return addText(lines, label.part, LabelLine::smallSize);
    case LabelField::Role:
      return addText(lines, label.role, LabelLine::smallSize);
    case LabelField::Serial:
      return addText(lines, label.asset.serial, LabelLine::smallSize, "S/N ");
    case LabelField::Guid:
      return addText(lines, label.guid, LabelLine::smallSize);
    case LabelField::Design:
      return lines.push_back(designLine(digest));
    default:
      return;
    }
  }

  const DeviceLabel &label;
  llvm::StringRef digest;
};

} // namespace

LabelLine designLine(llvm::StringRef digest) {
  constexpr llvm::StringLiteral word = "design";
  return {.left = fmt::format("{} {}", word, digest),
          .size = LabelLine::smallSize,
          .breakAt = word.size()};
}

void forEachLabelSubject(const EmitInput &input, LabelFormat::Subject kind,
                         llvm::StringRef digest,
                         llvm::function_ref<void(const LabelSubject &)> visit) {
  if (kind == LabelFormat::OfDevices)
    forEachDeviceLabel(input, [&](const DeviceLabel &label) {
      visit(DeviceSubject(label, digest));
    });
  else
    forEachLabel(input, [&](const Label &label) {
      visit(PlugSubject(input.fabric, label, digest));
    });
}

} // namespace fabc
