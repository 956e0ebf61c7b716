#include "Insets.h"

namespace fabc::report {
namespace {

constexpr Font titleFont{.size = 12, .isBold = true};
constexpr Font smallFont{.size = 10, .fill = colour::muted};
constexpr int unitWidth = 512;
/// Past these, single devices and links would be too small to see.
constexpr size_t mostInRow = 128, mostInMatrix = 256, mostNamed = 64,
                 mostLines = 4096;
constexpr size_t mostKinds = 4;

llvm::StringRef roleOf(const ir::Fabric &fabric, ir::DeviceId device) {
  return fabric.roles[fabric.devices[device].role].name;
}

std::string rangeOf(const ir::Fabric &fabric,
                    llvm::ArrayRef<ir::DeviceId> devices) {
  std::string first = smallFont.fit(fabric.nameOf(devices.front()), 200);
  if (devices.size() == 1)
    return first;
  return fmt::format("{}{}{}", first, devices.size() == 2 ? ", " : " … ",
                     smallFont.fit(fabric.nameOf(devices.back()), 200));
}

/// Adds a line for each of the commonest kinds of set.
void addKinds(
    Canvas &canvas, const LinkSets &pattern,
    llvm::function_ref<std::string(const LinkSets::Kind &)> describe) {
  size_t left = pattern.sets();
  for (const LinkSets::Kind &kind :
       llvm::ArrayRef(pattern.kinds).take_front(mostKinds)) {
    canvas.addLine(fmt::format("{} × ({}, by {})", grouped(kind.sets),
                               describe(kind), counted(kind.links, "link")),
                   left == pattern.sets() ? titleFont : smallFont);
    left -= kind.sets;
  }
  if (left > 0)
    canvas.addLine(fmt::format("and {}", counted(left, "other set")),
                   smallFont);
}

Canvas drawGrid(llvm::ArrayRef<std::string> names,
                llvm::ArrayRef<std::pair<PlacePair, uint32_t>> pairs,
                llvm::StringRef ink) {
  std::map<PlacePair, uint64_t> cells;
  uint64_t most = 1;
  for (const auto &[pair, links] : pairs) {
    most = std::max(most, cells[pair] += links);
    if (pair.first != pair.second)
      cells[{pair.second, pair.first}] += links;
  }
  constexpr Font nameFont{9, colour::ink, Anchor::End};
  constexpr Font countFont{9, colour::ink, Anchor::Middle};
  const bool isNamed = names.size() <= mostNamed;
  const int count = static_cast<int>(names.size());
  const int pitch = isNamed ? std::max(13, countFont.widthOf(grouped(most)) + 8)
                            : 1024 / count;
  int edge = 0;
  if (isNamed)
    for (const std::string &name : names)
      edge = std::max(edge, std::min(nameFont.widthOf(name), 160) + 6);

  Canvas canvas;
  canvas.width = canvas.height = edge + count * pitch;
  canvas.rect({edge, edge, count * pitch, count * pitch},
              {"#fafbfc", colour::rule});
  for (int index = 0; isNamed && index < count; ++index) {
    const int middle = edge + index * pitch + pitch / 2 + 3;
    const std::string name = nameFont.fit(names[index], edge - 6);
    canvas.text(edge - 4, middle, name, nameFont);
    canvas.text(middle, edge - 4, name, {.size = 9, .isUpright = false});
  }
  std::string outline;
  const auto cornerOf = [&](uint32_t place) {
    return edge + static_cast<int>(place) * pitch;
  };
  for (const auto &[pair, links] : cells)
    outline += fmt::format("M{} {}h{}", cornerOf(pair.second),
                           cornerOf(pair.first) + pitch / 2, pitch - 1);
  canvas.stroke(outline, ink, pitch - 1, isNamed ? 0.3 : 1);
  if (isNamed)
    for (const auto &[pair, links] : cells)
      canvas.text(cornerOf(pair.second) + pitch / 2,
                  cornerOf(pair.first) + pitch / 2 + 3, grouped(links),
                  countFont);
  return canvas;
}

} // namespace

Canvas drawUnit(const ir::Fabric &fabric, const LinkSets &pattern, size_t lower,
                llvm::StringRef ink) {
  const size_t upper = 1 - lower;
  Canvas canvas;
  addKinds(canvas, pattern, [&](const LinkSets::Kind &kind) {
    return fmt::format("{} {} to {} {}", grouped(kind.devices[lower]),
                       roleOf(fabric, pattern.devices[lower].front()),
                       grouped(kind.devices[upper]),
                       roleOf(fabric, pattern.devices[upper].front()));
  });
  if (pattern.pairs.size() == 1) {
    canvas.addLine(fmt::format("such as {} to {}",
                               rangeOf(fabric, pattern.devices[lower]),
                               rangeOf(fabric, pattern.devices[upper])),
                   smallFont);
    return canvas;
  }
  canvas.addLine(rangeOf(fabric, pattern.devices[upper]), smallFont);
  if (pattern.devices[0].size() <= mostInRow &&
      pattern.devices[1].size() <= mostInRow &&
      pattern.pairs.size() <= mostLines) {
    constexpr int rise = 72;
    const int top = canvas.height + 6;
    const auto pointOf = [&](size_t side, size_t place) {
      return std::pair(static_cast<int>(unitWidth * (2 * place + 1) /
                                        (2 * pattern.devices[side].size())),
                       side == upper ? top : top + rise);
    };
    std::string lines, marks;
    for (const auto &[pair, links] : pattern.pairs) {
      const auto [x, y] = pointOf(0, pair.first);
      const auto [farX, farY] = pointOf(1, pair.second);
      lines += fmt::format("M{} {}L{} {}", x, y, farX, farY);
    }
    for (const size_t side : {lower, upper}) {
      const int width = std::clamp(
          unitWidth / static_cast<int>(pattern.devices[side].size()) - 2, 2,
          14);
      for (size_t place = 0; place < pattern.devices[side].size(); ++place) {
        const auto [x, y] = pointOf(side, place);
        marks += fmt::format("M{} {}h{}", x - width / 2, y, width);
      }
    }
    canvas.stroke(lines, ink, 1, 0.3);
    canvas.stroke(marks, ink, 8);
    canvas.height = top + rise + 4;
    canvas.width = std::max(canvas.width, unitWidth);
  }
  canvas.addLine(rangeOf(fabric, pattern.devices[lower]), smallFont);
  return canvas;
}

Canvas drawMesh(const ir::Fabric &fabric, const LinkSets &pattern,
                llvm::StringRef ink) {
  const llvm::ArrayRef<ir::DeviceId> devices = pattern.devices[0];
  Canvas canvas;
  addKinds(canvas, pattern, [&](const LinkSets::Kind &kind) {
    return fmt::format("{} {} to each other", grouped(kind.devices[0]),
                       roleOf(fabric, devices.front()));
  });
  std::vector<uint64_t> degrees(devices.size());
  for (const auto &[pair, links] : pattern.pairs) {
    degrees[pair.first] += links;
    degrees[pair.second] += links;
  }
  const auto [least, most] = std::ranges::minmax(degrees);
  canvas.addLine(fmt::format("{}: each has {}{}", rangeOf(fabric, devices),
                             least == most ? "" : grouped(least) + " to ",
                             counted(most, "such link")),
                 smallFont);
  if (devices.size() > mostInMatrix)
    return canvas;
  std::vector<std::string> names;
  for (const ir::DeviceId device : devices)
    names.push_back(fabric.nameOf(device).str());
  canvas.place(drawGrid(names, pattern.pairs, ink), 0, canvas.height + 6);
  return canvas;
}

Canvas drawMatrix(llvm::StringRef title, llvm::ArrayRef<std::string> names,
                  llvm::ArrayRef<std::pair<PlacePair, uint32_t>> pairs,
                  llvm::StringRef ink) {
  Canvas canvas;
  canvas.addLine(title, titleFont);
  canvas.place(drawGrid(names, pairs, ink), 0, canvas.height + 6);
  return canvas;
}

} // namespace fabc::report
