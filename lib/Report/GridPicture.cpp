// A torus or a HyperX as a lattice. The first axis runs across, the second down
// and the third into the page.
#include "MeshDrawing.h"

namespace fabc::report {
namespace {

using Row = GridAxis::Row;

/// One axis as it is drawn. A long one loses the devices before its last.
struct ShownAxis {
  GridAxis axis = {.size = 1};
  int shown = 1;
  uint32_t stride = 0; ///< in the shape's order
  Spot step = {};
  Spot side = {}; ///< a pixel towards its arcs and loops

  bool isCut() const { return std::cmp_less(shown, axis.size); }
  uint32_t placeOf(int index) const {
    return stride * (index == shown - 1 ? axis.size - 1 : index);
  }
  /// How far its links stand out to the side.
  double reach(int steps) const {
    if (axis.row == Row::FullMesh)
      return 5.0 * steps;
    return axis.row == Row::Ring ? 11 : 0;
  }
};

class Lattice {
public:
  explicit Lattice(MeshDrawing &target)
      : drawing(target), canvas(target.canvas), shape(target.mesh.shape) {}

  void draw() {
    chooseShown();
    layOut();
    for (int layer = axes[2].shown - 1; layer >= 0; --layer) {
      drawLayer(layer);
      if (layer == 1)
        drawRows(2, 0, 0.8);
    }
    forEachIn(0, [&](const Index &index) {
      const Spot spot = spotOf(index);
      canvas.text(spot.column() + 6, spot.row() + 15,
                  drawing.nameOf(deviceAt(index)), meshNameFont);
    });
    addNotes();
  }

private:
  using Index = std::array<int, 3>;

  void chooseShown() {
    const bool isFlat = shape.axes.size() == 2;
    uint32_t stride = 1;
    for (auto [shown, axis] : llvm::zip(axes, shape.axes)) {
      const uint32_t most = &shown == &axes[2] ? 4
                            : !isFlat          ? (axis.size == 5 ? 5 : 4)
                            : axis.row == Row::FullMesh ? 8
                                                        : 12;
      shown = {axis, static_cast<int>(std::min(axis.size, most)), stride};
      stride *= axis.size;
    }
  }

  void layOut() {
    int name = 0;
    forEachIn(0, [&](const Index &index) {
      name =
          std::max(name, meshNameFont.widthOf(drawing.nameOf(deviceAt(index))));
    });
    auto &[across, down, deep] = axes;
    deep.step = {30, -23};
    deep.side = {0.4, 0.5};
    const Spot depth = deep.step * (deep.shown - 1);
    const double left = down.reach(down.shown - 1);
    const double top = across.reach(across.shown - 1);
    across.step = {std::max({60.0, name + left + 16, depth.x + 46}), 0};
    across.side = {0, -1};
    down.step = {0, std::max({52.0, top + 36, 42 - depth.y})};
    down.side = {-1, 0};
    origin = {std::max(left + 4, 22.0), std::max(top + 4, 22.0) - depth.y};
    const Spot end = spotOf({across.shown - 1, down.shown - 1, 0});
    canvas.width = end.column() + std::max(depth.column() + 24, name + 8);
    canvas.height = end.row() + 30;
  }

  void forEachIn(int layer, llvm::function_ref<void(const Index &)> visit) {
    for (int y = 0; y < axes[1].shown; ++y)
      for (int x = 0; x < axes[0].shown; ++x)
        visit({x, y, layer});
  }
  Spot spotOf(const Index &index) const {
    Spot spot = origin;
    for (const auto &[axis, at] : llvm::zip(axes, index))
      spot = spot + axis.step * at;
    return spot;
  }
  uint32_t deviceAt(const Index &index) const {
    uint32_t place = 0;
    for (const auto &[axis, at] : llvm::zip(axes, index))
      place += axis.placeOf(at);
    return shape.order[place];
  }

  /// The rows along one axis that start in a layer.
  void drawRows(size_t direction, int layer, double opacity) {
    const ShownAxis &along = axes[direction];
    const int last = along.shown - 1;
    PathData whole, cut;
    forEachIn(layer, [&](const Index &index) {
      if (index[direction] != 0)
        return;
      const auto at = [&](int steps) {
        return spotOf(index) + along.step * steps;
      };
      whole.line(at(0), at(along.isCut() ? last - 1 : last));
      if (along.isCut())
        cut.line(at(last - 1), at(last));
      if (along.axis.row == Row::Ring)
        whole.loop(at(last), at(0), along.step * (24 / along.step.length()),
                   along.side * along.reach(last));
      for (int one = 0; along.axis.row == Row::FullMesh && one < last; ++one)
        for (int other = one + 2; other <= last; ++other)
          whole.arc(at(one), at(other), along.side * along.reach(other - one));
    });
    const int width = layer == 0 && along.axis.row != Row::FullMesh ? 2 : 1;
    canvas.stroke(whole.data, inkOfKey(direction), width, opacity);
    if (!along.isCut())
      return;
    canvas.markup("<g stroke-dasharray=\"2 4\">");
    canvas.stroke(cut.data, inkOfKey(direction), width, opacity);
    canvas.markup("</g>\n");
  }

  void drawLayer(int layer) {
    const bool isFront = layer == 0;
    drawRows(0, layer, isFront ? 0.9 : 0.35);
    drawRows(1, layer, isFront ? 0.9 : 0.35);
    std::vector<std::pair<uint32_t, Spot>> dots;
    forEachIn(layer, [&](const Index &index) {
      dots.emplace_back(deviceAt(index), spotOf(index));
    });
    drawing.dots(dots, isFront ? 6 : 4.5,
                 isFront ? colour::ink : colour::muted);
  }

  void addNotes() {
    std::vector<int> sizes;
    for (const ShownAxis &axis : llvm::ArrayRef(axes).take_front(
             std::min(axes.size(), shape.axes.size())))
      sizes.push_back(axis.shown);
    if (llvm::any_of(axes, std::mem_fn(&ShownAxis::isCut)))
      drawing.notes.push_back(
          fmt::format("{} are drawn; a dotted line passes over the rest",
                      fmt::join(sizes, " × ")));
    if (shape.axes.size() > axes.size())
      drawing.notes.push_back(fmt::format(
          "The first 3 dimensions are drawn; the rest join {} such "
          "blocks",
          grouped(shape.order.size() / (axes[2].stride * axes[2].axis.size))));
  }

  MeshDrawing &drawing;
  Canvas &canvas;
  const MeshShape &shape;
  std::array<ShownAxis, 3> axes;
  Spot origin;
};

} // namespace

void drawGridOfRows(MeshDrawing &drawing) { Lattice(drawing).draw(); }

} // namespace fabc::report
