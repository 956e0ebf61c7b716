// What the pictures of all meshes share: devices as dots, and links as lines.
#pragma once

#include "Pictures.h"

namespace fabc::report {

/// A place in a picture, or a step between two.
struct Spot {
  double x = 0, y = 0;

  Spot operator+(Spot other) const { return {x + other.x, y + other.y}; }
  Spot operator-(Spot other) const { return {x - other.x, y - other.y}; }
  Spot operator*(double factor) const { return {x * factor, y * factor}; }
  double length() const { return std::hypot(x, y); }
  int column() const { return static_cast<int>(std::lround(x)); }
  int row() const { return static_cast<int>(std::lround(y)); }
};

/// The `d` of a path, in whole pixels.
struct PathData {
  void line(Spot from, Spot to);
  /// A curve whose middle is `bulge` away from that of the line.
  void arc(Spot from, Spot to, Spot bulge);
  /// Leaves `from` along `out`, turns back to pass the line at the distance
  /// `aside`, and turns again to reach `to` along `out`.
  void loop(Spot from, Spot to, Spot out, Spot aside);

  std::string data;
};

/// The colour of an entry of a caption's key.
llvm::StringRef inkOfKey(size_t index);

/// A picture of one mesh in the making. Devices are numbered as in its graph.
struct MeshDrawing {
  const Scene &scene;
  const Mesh &mesh;
  llvm::ArrayRef<uint32_t> odd; ///< devices to draw in red, rising
  Canvas canvas = {};
  /// What the picture leaves out, or how to read it.
  std::vector<std::string> notes = {};

  /// Shortened, if it is long.
  std::string nameOf(uint32_t device) const;
  /// Draws each device at its spot, with its name as a tooltip.
  void dots(llvm::ArrayRef<std::pair<uint32_t, Spot>> devices, double radius,
            llvm::StringRef ink);
};

inline constexpr Font meshNameFont{.size = 9, .fill = colour::muted};

/// A grid of two or more axes.
void drawGridOfRows(MeshDrawing &drawing);
/// Any mesh, with its devices on a circle, and group by group if it has groups.
void drawCircle(MeshDrawing &drawing);
void drawSlimFly(MeshDrawing &drawing);

} // namespace fabc::report
