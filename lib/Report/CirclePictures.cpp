// Meshes that are drawn with their devices on circles.
#include "MeshDrawing.h"

#include <numbers>

namespace fabc::report {
namespace {

using Kind = MeshShape::Kind;
using Dots = std::vector<std::pair<uint32_t, Spot>>;

/// Past these, single devices, names and links would be too small to see.
constexpr size_t mostDots = 512, mostNames = 64, mostLevelNames = 16,
                 mostLinesOfAKind = 2048;

/// A pixel from the middle of a circle, `turns` clockwise from the top.
Spot towards(double turns) {
  const double angle = 2 * std::numbers::pi * turns;
  return {std::sin(angle), -std::cos(angle)};
}

/// Thinner ink for more lines, so that they do not run together.
void strokeLines(Canvas &canvas, const PathData &outline, llvm::StringRef ink,
                 size_t lines) {
  canvas.stroke(outline.data, ink, lines <= 40 ? 2 : 1,
                lines <= 150   ? 0.8
                : lines <= 600 ? 0.45
                               : 0.2);
}

class Circle {
public:
  explicit Circle(MeshDrawing &target)
      : drawing(target), canvas(target.canvas), graph(target.mesh.graph),
        shape(target.mesh.shape), isGrouped(shape.groupSize != 0),
        isPlus(shape.kind == Kind::DragonflyPlus), order(shape.order),
        groupSize(isGrouped ? shape.groupSize : 1),
        groups(graph.size() / groupSize), spots(graph.size()),
        groupOf(graph.size(), undrawn) {
    for (uint32_t device = order.size(); device < graph.size(); ++device)
      order.push_back(device);
  }

  void draw() {
    if (isGrouped)
      chooseGroups();
    layOut();
    if (isGrouped)
      drawBands();
    drawLinks(/*areLocal=*/false);
    if (isGrouped)
      drawLinks(/*areLocal=*/true);
    drawDevices();
    for (const auto &[group, name] : llvm::enumerate(names))
      drawName(name, static_cast<double>(group) / groups);
  }

private:
  /// The share of its sector that a group fills.
  static constexpr double filled = 0.8;
  static constexpr uint32_t undrawn = UINT32_MAX;

  /// Keeps all groups if they can be told apart, and else a few from all round.
  void chooseGroups() {
    const size_t lines = isPlus ? shape.spines * (groupSize - shape.spines)
                                : groupSize * (groupSize - 1) / 2;
    const size_t fitting =
        std::min({mostNames, mostDots / groupSize, mostLinesOfAKind / lines});
    if (groups <= std::max<size_t>(fitting, 3))
      return;
    const auto all = std::exchange(groups, std::clamp<size_t>(fitting, 3, 16));
    order.clear();
    for (size_t group = 0; group < groups; ++group)
      llvm::append_range(
          order, llvm::ArrayRef(shape.order)
                     .slice(group * all / groups * groupSize, groupSize));
    drawing.notes.push_back(fmt::format(
        "{} of the groups are drawn, with the links among them", groups));
  }

  uint32_t widestRow() const {
    return isPlus ? std::max(shape.spines, groupSize - shape.spines)
                  : groupSize;
  }

  void layOut() {
    int widestName = 0;
    for (uint32_t group = 0; groups <= mostNames && group < groups; ++group) {
      // A dragonfly+ has its leaves outside, next to the name.
      names.push_back(drawing.nameOf(order[group * groupSize + shape.spines]));
      if (isGrouped)
        names.back() += " …";
      widestName = std::max(widestName, meshNameFont.widthOf(names.back()));
    }
    radius = std::clamp(60 + 3.0 * groups * widestRow(), 90.0, 260.0);
    rim = isPlus ? 46 : isGrouped ? 24 : 0;
    const double edge = radius + rim + 20;
    middle = {edge + widestName,
              edge + (groups <= mostLevelNames ? 10 : widestName)};
    canvas.width = 2 * middle.column();
    canvas.height = 2 * middle.row();
    for (const auto &[place, device] : llvm::enumerate(order)) {
      const uint32_t group = place / groupSize, member = place % groupSize;
      const bool isOuter = isPlus && member >= shape.spines;
      const double count = !isPlus   ? groupSize
                           : isOuter ? groupSize - shape.spines
                                     : shape.spines;
      const double share =
          (member - (isOuter ? shape.spines : 0) + 0.5) / count;
      groupOf[device] = group;
      spots[device] =
          middle + towards((group + filled * (share - 0.5)) / groups) *
                       (isOuter ? radius + rim : radius);
    }
  }

  void drawBands() {
    const double along = radius + rim / 2;
    std::string outline;
    for (uint32_t group = 0; group < groups; ++group) {
      const Spot from = middle + towards((group - 0.44) / groups) * along;
      const Spot to = middle + towards((group + 0.44) / groups) * along;
      outline += fmt::format("M{} {}A{} {} 0 0 1 {} {}", from.column(),
                             from.row(), std::lround(along), std::lround(along),
                             to.column(), to.row());
    }
    canvas.stroke(outline, colour::leaf.fill, static_cast<int>(rim) + 18);
  }

  void drawLinks(bool areLocal) {
    const auto isOfKind = [&](const PeerGraph::Pair &pair) {
      const auto [one, other] =
          std::minmax(groupOf[pair.one], groupOf[pair.other]);
      return other != undrawn && (one == other) == areLocal;
    };
    const size_t all = llvm::count_if(graph.pairs, isOfKind);
    const size_t every =
        all <= mostLinesOfAKind
            ? 1
            : llvm::divideCeil((areLocal ? 1 : 2) * all, mostLinesOfAKind);
    PathData outline;
    size_t lines = 0;
    for (const PeerGraph::Pair &pair : graph.pairs) {
      if (!isOfKind(pair) ||
          (groupOf[pair.one] % every != 0 && groupOf[pair.other] % every != 0))
        continue;
      if (++lines > 2 * mostLinesOfAKind)
        break;
      const Spot from = spots[pair.one], to = spots[pair.other];
      const Spot outward = (from + to) * 0.5 - middle;
      if (areLocal && !isPlus)
        outline.arc(from, to, outward * (bulgeOf(from, to) / outward.length()));
      else if (isPlus && !areLocal)
        outline.arc(from, to, outward * -0.12);
      else
        outline.line(from, to);
    }
    strokeLines(canvas, outline, inkOfKey(isGrouped && !areLocal), lines);
    if (lines > 2 * mostLinesOfAKind)
      drawing.notes.push_back(fmt::format("Only {} of these lines are drawn",
                                          grouped(2 * mostLinesOfAKind)));
    else if (every > 1)
      drawing.notes.push_back(
          fmt::format("Only the {}links of one {} in {} are drawn",
                      !isGrouped ? ""
                      : areLocal ? "local "
                                 : "global ",
                      isGrouped ? "group" : "device", grouped(every)));
  }

  /// Takes an arc out of the circle, and to the rim if it spans its group.
  double bulgeOf(Spot from, Spot to) const {
    const double span =
        (spots[order[groupSize - 1]] - spots[order[0]]).length();
    const double chord = (to - from).length();
    return radius - ((from + to) * 0.5 - middle).length() + rim * chord / span;
  }

  void drawDevices() {
    if (order.size() > mostDots) {
      drawing.notes.emplace_back("Its devices are too many to draw singly");
      if (!isGrouped)
        canvas.markup(R"(<circle cx="{}" cy="{}" r="{}" fill="none" )"
                      R"(stroke="{}" stroke-width="3"/>)",
                      middle.column(), middle.row(), radius, colour::ink);
      return;
    }
    Dots dots;
    for (const uint32_t device : order)
      dots.emplace_back(device, spots[device]);
    const double room = 2 * radius / (groups * widestRow());
    drawing.dots(dots, std::clamp(std::round(2 * room) / 2, 1.5, 6.0),
                 colour::ink);
    if (isPlus)
      drawing.notes.emplace_back("Spines are inside, and leaves outside");
  }

  void drawName(llvm::StringRef name, double turns) {
    const Spot way = towards(turns);
    const Spot spot = middle + way * (radius + rim + 14);
    Font font = meshNameFont;
    font.anchor = way.x < -0.01 ? Anchor::End : Anchor::Start;
    if (groups <= mostLevelNames) {
      if (std::abs(way.x) < 0.01)
        font.anchor = Anchor::Middle;
      canvas.text(spot.column(), (spot + way * 4).row() + 3, name, font);
      return;
    }
    canvas.markup("<g transform=\"rotate({} {} {})\">",
                  std::lround(360 * turns) +
                      (font.anchor == Anchor::End ? 90 : -90),
                  spot.column(), spot.row());
    canvas.text(spot.column(), spot.row() + 3, name, font);
    canvas.markup("</g>\n");
  }

  MeshDrawing &drawing;
  Canvas &canvas;
  const PeerGraph &graph;
  const MeshShape &shape;
  const bool isGrouped, isPlus;
  std::vector<uint32_t> order;
  /// In a mesh with no groups, each device is one.
  const uint32_t groupSize;
  uint32_t groups; ///< those that are drawn
  std::vector<Spot> spots;
  std::vector<uint32_t> groupOf;
  std::vector<std::string> names; ///< of the groups
  Spot middle;
  double radius = 0, rim = 0; ///< groups stand out by the rim
};

} // namespace

void drawCircle(MeshDrawing &drawing) { Circle(drawing).draw(); }

// Each group is a small circle, and each half a row of them.
void drawSlimFly(MeshDrawing &drawing) {
  constexpr uint32_t mostGroups = 13;
  Canvas &canvas = drawing.canvas;
  const MeshShape &shape = drawing.mesh.shape;
  const uint32_t q = shape.groupSize, shown = std::min(q, mostGroups);
  const double pitch = q <= 7 ? 104 : 76, radius = pitch / 2 - 11;
  const double disc = radius + 7, rise = 150 + 2 * disc;
  const auto middleOf = [&](uint32_t half, uint32_t group) {
    return Spot{pitch * (group + 0.5), 16 + disc + half * rise};
  };
  canvas.width = static_cast<int>(pitch * shown);
  canvas.height = static_cast<int>(2 * (16 + disc) + rise + 6);

  PathData between, within, ofFirst;
  for (uint32_t upper = 0; upper < shown; ++upper)
    for (uint32_t lower = 0; lower < shown; ++lower)
      between.line(middleOf(0, upper) + Spot{0, disc},
                   middleOf(1, lower) - Spot{0, disc});
  canvas.stroke(between.data, inkOfKey(1), q <= 7 ? 3 : 1, 0.3);

  Dots dots;
  std::map<uint32_t, Spot> spots;
  for (const uint32_t half : {0, 1})
    for (uint32_t group = 0; group < shown; ++group) {
      const Spot middle = middleOf(half, group);
      const auto members =
          llvm::ArrayRef(shape.order).slice((half * q + group) * q, q);
      const int size = static_cast<int>(disc);
      canvas.rect(
          {middle.column() - size, middle.row() - size, 2 * size, 2 * size},
          {colour::leaf.fill}, size);
      const Font font{meshNameFont.size, meshNameFont.fill, Anchor::Middle};
      canvas.text(
          middle.column(), middle.row() + (half ? size + 12 : -size - 5),
          font.fit(drawing.nameOf(members[0]), size + size - 12) + " …", font);
      for (const auto &[place, device] : llvm::enumerate(members)) {
        spots[device] =
            middle + towards(static_cast<double>(place) / q) * radius;
        dots.emplace_back(device, spots[device]);
      }
    }
  const std::vector<uint32_t> groupOf = groupOfEach(shape);
  // Larger groups are too dense for more than the links of one device.
  const bool isDense = q > mostGroups;
  const uint32_t first = shape.order[shown / 2 * q + q / 2];
  for (const auto &[one, other, links] : drawing.mesh.graph.pairs) {
    if (!spots.contains(one) || !spots.contains(other))
      continue;
    const uint32_t head = shape.order[groupOf[one] * q];
    if (one == first || other == first)
      ofFirst.line(spots[one], spots[other]);
    else if (groupOf[one] == groupOf[other] && (!isDense || one == head))
      within.line(spots[one], spots[other]);
  }
  canvas.stroke(within.data, inkOfKey(0), q <= 7 ? 2 : 1, q <= 7 ? 0.9 : 0.6);
  canvas.stroke(ofFirst.data, inkOfKey(2), q <= 7 ? 2 : 1);
  if (dots.size() <= mostDots)
    drawing.dots(dots, q <= 7 ? 4 : 2, colour::ink);
  drawing.notes.push_back(
      fmt::format("In orange: the links of {}", drawing.nameOf(first)));
  if (isDense)
    drawing.notes.push_back(
        fmt::format("{} groups of each half are drawn, each with the links of "
                    "its first device",
                    shown));
}

} // namespace fabc::report
