#include "MeshCaption.h"

#include "Canvas.h"

namespace fabc::report {
namespace {

using Row = GridAxis::Row;

/// "4", or "3 to 4".
std::string rangeOf(uint64_t least, uint64_t most) {
  return (least == most ? "" : grouped(least) + " to ") + grouped(most);
}

std::string countOf(const Mesh &mesh, uint64_t devices) {
  return mesh.isOfSwitches ? counted(devices, "switch", "switches")
                           : counted(devices, "host");
}

std::string describeHosts(const Mesh &mesh) {
  std::string all = countOf(mesh, mesh.devices.size());
  std::vector<uint32_t> counts = mesh.hosts;
  llvm::erase(counts, 0U);
  if (counts.empty())
    return all;
  const auto [least, most] = std::ranges::minmax(counts);
  const std::string hosts =
      rangeOf(least, most) + (most == 1 ? " host" : " hosts");
  const llvm::StringRef note =
      mesh.sharesHosts ? "; a host counts at each of its switches" : "";
  if (counts.size() == mesh.devices.size())
    return fmt::format("{}, each with {}{}", all, hosts, note);
  return fmt::format("{}, {} of them with {}{}{}", all, grouped(counts.size()),
                     hosts, counts.size() > 1 ? " each" : "", note);
}

std::string describeLinks(const Mesh &mesh, llvm::ArrayRef<uint64_t> degrees) {
  const uint64_t ends =
      std::accumulate(degrees.begin(), degrees.end(), uint64_t{0});
  std::string all = counted(ends / 2, "link") + " among them";
  if (mesh.shape.kind == MeshShape::Kind::DragonflyPlus)
    return all;
  const auto [least, most] = std::ranges::minmax(degrees);
  return fmt::format("{}, {} at each", all, rangeOf(least, most));
}

std::string describeAxis(const GridAxis &axis) {
  std::string words = fmt::format("{} of {}",
                                  axis.row == Row::Ring   ? "rings"
                                  : axis.row == Row::Line ? "open rows"
                                                          : "full meshes",
                                  grouped(axis.size));
  const uint64_t links =
      axis.parallel * (axis.row == Row::Ring && axis.size == 2 ? 2 : 1);
  if (links > 1)
    words += fmt::format(", with {} links between neighbours", grouped(links));
  return words;
}

void describeGrid(const Mesh &mesh, MeshCaption &caption) {
  const llvm::ArrayRef<GridAxis> axes = mesh.shape.axes;
  const auto are = [&](Row row, uint32_t most = UINT32_MAX) {
    return llvm::all_of(axes, [&](const GridAxis &axis) {
      return axis.row == row && axis.size <= most;
    });
  };
  if (axes.size() == 1) {
    caption.title =
        fmt::format("{} of {}", are(Row::Ring) ? "Ring" : "Full mesh",
                    grouped(axes[0].size));
    if (axes[0].parallel > 1)
      caption.facts.push_back(
          fmt::format("Each line is {}", counted(axes[0].parallel, "link")));
    if (axes[0].size == 3)
      caption.facts.emplace_back("A ring of 3 is also a full mesh");
    if (are(Row::Ring, 4) && axes[0].size == 4 && axes[0].parallel % 2 == 0)
      caption.facts.emplace_back("It is also a torus of 2 × 2");
    return;
  }
  std::vector<std::string> sizes;
  static constexpr llvm::StringRef ways[] = {"across", "down", "into the page",
                                             "not drawn"};
  for (const auto &[index, axis] : llvm::enumerate(axes)) {
    sizes.push_back(grouped(axis.size));
    caption.key.push_back(
        fmt::format("{}: {}", ways[std::min(index, std::size(ways) - 1)],
                    describeAxis(axis)));
  }
  caption.title = fmt::format("{}D {}, {}", axes.size(),
                              are(Row::Ring)          ? "torus"
                              : are(Row::FullMesh, 2) ? "hypercube"
                              : are(Row::FullMesh)    ? "HyperX"
                                                      : "grid",
                              fmt::join(sizes, " × "));
  if (are(Row::Ring, 3))
    caption.facts.emplace_back(
        "Rings this short are full meshes, so it is also a HyperX");
}

void describeGroups(const Mesh &mesh, MeshCaption &caption) {
  const MeshShape &shape = mesh.shape;
  const std::string groups = grouped(shape.groups());
  const std::string local = counted(shape.localLinks, "link");
  const std::string global = counted(shape.globalLinks, "link");
  if (shape.kind == MeshShape::Kind::SlimFly) {
    caption.title = fmt::format("Slim Fly, q = {}", shape.groupSize);
    caption.facts.push_back(
        fmt::format("Two halves of {0} groups of {0}; any two {1} are at most "
                    "2 links apart",
                    shape.groupSize, mesh.isOfSwitches ? "switches" : "hosts"));
    caption.key = {
        "within a group",
        fmt::format("{} from each group to each of the other half", global)};
    return;
  }
  if (shape.kind == MeshShape::Kind::Dragonfly) {
    caption.title = fmt::format("Dragonfly, {} groups of {}", groups,
                                grouped(shape.groupSize));
    caption.key = {fmt::format("local: {} between each two of a group", local)};
  } else {
    caption.title =
        fmt::format("Dragonfly+, {} groups of {} under {}", groups,
                    counted(shape.groupSize - shape.spines, "leaf", "leaves"),
                    counted(shape.spines, "spine"));
    caption.key = {fmt::format(
        "local: {} from each leaf to each spine of its group", local)};
  }
  caption.key.push_back(
      fmt::format("global: {} between each two groups", global));
}

/// A shape that lacks a link or two shows in the devices at their ends.
void findOdd(const ir::Fabric &fabric, const Mesh &mesh,
             llvm::ArrayRef<uint64_t> degrees, MeshCaption &caption) {
  std::vector<uint64_t> sorted = degrees;
  llvm::sort(sorted);
  const uint64_t usual = sorted[sorted.size() / 2];
  if (2 * llvm::count(sorted, usual) <= std::ssize(sorted))
    return;
  constexpr size_t mostNamed = 4;
  std::vector<std::string> names;
  for (const auto &[device, degree] : llvm::enumerate(degrees)) {
    if (degree == usual)
      continue;
    caption.odd.push_back(device);
    if (names.size() < mostNamed)
      names.push_back(fmt::format(
          "{} has {}", Font().fit(fabric.nameOf(mesh.devices[device]), 160),
          grouped(degree)));
  }
  if (caption.odd.size() > mostNamed)
    names.push_back(counted(caption.odd.size() - mostNamed, "other") +
                    " in red");
  if (!names.empty())
    caption.facts.push_back(fmt::format("Most have {}, but {}", grouped(usual),
                                        fmt::join(names, ", ")));
}

} // namespace

MeshCaption describeMesh(const ir::Fabric &fabric, const Mesh &mesh) {
  std::vector<uint64_t> degrees;
  for (uint32_t device = 0; device < mesh.graph.size(); ++device)
    degrees.push_back(mesh.graph.linksOf(device));
  MeshCaption caption{fmt::format("Mesh of {}", grouped(degrees.size())),
                      {describeHosts(mesh), describeLinks(mesh, degrees)}};
  if (degrees.size() > mostInMesh) {
    caption.facts.push_back(
        fmt::format("Past {}, a mesh is not drawn and its shape is not named",
                    grouped(mostInMesh)));
  } else if (mesh.shape.kind == MeshShape::Kind::Other) {
    caption.title += ", of no known shape";
    findOdd(fabric, mesh, degrees, caption);
  } else if (mesh.shape.kind == MeshShape::Kind::Grid) {
    describeGrid(mesh, caption);
  } else {
    describeGroups(mesh, caption);
  }
  return caption;
}

} // namespace fabc::report
