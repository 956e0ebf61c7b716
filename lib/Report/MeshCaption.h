// What the picture of a mesh says in words.
#pragma once

#include "Meshes.h"

namespace fabc::report {

struct MeshCaption {
  std::string title; ///< "2D torus, 4 × 4"
  std::vector<std::string> facts = {};
  /// What each colour of link stands for: each axis of a grid, or the links
  /// within groups and then those between them.
  std::vector<std::string> key = {};
  /// In a mesh of no known shape, the few devices that have more or fewer links
  /// than the rest.
  std::vector<uint32_t> odd = {};

  bool operator==(const MeshCaption &) const = default;
};

MeshCaption describeMesh(const ir::Fabric &fabric, const Mesh &mesh);

} // namespace fabc::report
