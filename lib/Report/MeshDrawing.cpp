#include "MeshDrawing.h"

#include "MeshCaption.h"

namespace fabc::report {
namespace {

/// Past this many kinds of mesh in a network, the rest are only counted.
constexpr size_t mostMeshPictures = 4;
constexpr int meshGap = 20;
constexpr Font factFont{.size = 11};

std::string textOf(Spot spot) {
  return fmt::format("{} {}", spot.column(), spot.row());
}

Canvas drawOne(const Scene &scene, const Mesh &mesh, const MeshCaption &caption,
               size_t copies) {
  MeshDrawing drawing{scene, mesh, caption.odd};
  if (mesh.shape.axes.size() > 1)
    drawGridOfRows(drawing);
  else if (mesh.shape.kind == MeshShape::Kind::SlimFly)
    drawSlimFly(drawing);
  else if (mesh.devices.size() <= mostInMesh)
    drawCircle(drawing);

  Canvas canvas;
  canvas.addLine(caption.title, {.size = 14, .isBold = true});
  canvas.height += 2;
  if (copies > 1)
    canvas.addLine(fmt::format("One of {} like it", grouped(copies)), factFont);
  for (const std::string &fact : caption.facts)
    canvas.addLine(fact, factFont);
  canvas.place(drawing.canvas, 0, canvas.height + 8);
  for (const auto &[index, words] : llvm::enumerate(caption.key)) {
    canvas.addLine(words, factFont, 26);
    canvas.stroke(fmt::format("M0 {}h20", canvas.height - 7), inkOfKey(index),
                  3);
  }
  for (const std::string &note : drawing.notes)
    canvas.addLine(note, {10, colour::muted});
  return canvas;
}

/// The bundle that has just the links of `mesh`, as an item.
std::optional<Item> itemOf(const FoldedNetwork &network, const Mesh &mesh,
                           const std::string &title) {
  for (const auto &[index, bundle] : llvm::enumerate(network.bundles))
    if (bundle.from == bundle.to &&
        network.groups[bundle.from].devices == mesh.devices)
      return Item{"bundle", index, bundle.phase, title};
  return std::nullopt;
}

} // namespace

void PathData::line(Spot from, Spot to) {
  data += fmt::format("M{} {}", textOf(from), textOf(to));
}

void PathData::arc(Spot from, Spot to, Spot bulge) {
  data += fmt::format("M{}Q{} {}", textOf(from),
                      textOf((from + to) * 0.5 + bulge * 2), textOf(to));
}

void PathData::loop(Spot from, Spot to, Spot out, Spot aside) {
  data += fmt::format("M{}C{} {} {}L{}C{} {} {}", textOf(from),
                      textOf(from + out), textOf(from + out + aside),
                      textOf(from + aside), textOf(to + aside),
                      textOf(to - out + aside), textOf(to - out), textOf(to));
}

llvm::StringRef inkOfKey(size_t index) {
  static constexpr llvm::StringRef inks[] = {colour::leaf.stroke,
                                             colour::spine.stroke, "#d97706"};
  return index < std::size(inks) ? inks[index] : colour::rule;
}

std::string MeshDrawing::nameOf(uint32_t device) const {
  return meshNameFont.fit(scene.fabric.nameOf(mesh.devices[device]), 96);
}

void MeshDrawing::dots(llvm::ArrayRef<std::pair<uint32_t, Spot>> devices,
                       double radius, llvm::StringRef ink) {
  canvas.markup("<g fill=\"{}\">\n", ink);
  for (const auto &[device, spot] : devices) {
    const ir::DeviceId id = mesh.devices[device];
    canvas.dot(spot.column(), spot.row(), radius, scene.fabric.nameOf(id),
               !scene.stressed[id] ? colour::empty.stroke
               : llvm::binary_search(odd, device)
                   ? llvm::StringRef(colour::alarm)
                   : llvm::StringRef());
  }
  canvas.markup("</g>\n");
}

Canvas drawMeshes(const Scene &scene, const FoldedNetwork &network) {
  struct Like {
    const Mesh *mesh = nullptr;
    MeshCaption caption;
    size_t copies = 0;
  };
  std::vector<Like> kinds;
  size_t others = 0;
  for (const Mesh &mesh : network.meshes) {
    MeshCaption caption = describeMesh(scene.fabric, mesh);
    const auto like = llvm::find_if(kinds, [&](const Like &kind) {
      return kind.caption == caption &&
             (mesh.shape.kind != MeshShape::Kind::Other ||
              kind.mesh->graph.pairs == mesh.graph.pairs);
    });
    if (like != kinds.end())
      ++like->copies;
    else if (kinds.size() < mostMeshPictures)
      kinds.push_back({&mesh, std::move(caption), 1});
    else
      ++others;
  }
  Canvas sheet;
  for (const auto &[mesh, caption, copies] : kinds) {
    const Canvas picture = drawOne(scene, *mesh, caption, copies);
    const auto place = [&] {
      sheet.place(picture, 0, sheet.height == 0 ? 0 : sheet.height + meshGap);
    };
    if (const auto item = itemOf(network, *mesh, caption.title))
      sheet.item(*item, place);
    else
      place();
  }
  if (others > 0)
    sheet.addLine(
        fmt::format("and {}", counted(others, "other mesh", "other meshes")),
        factFont);
  return sheet;
}

} // namespace fabc::report
