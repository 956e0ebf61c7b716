// Factors a graph into rows. Two steps along different axes span a square, and
// two along one axis do not, so the peers of one corner give the axes, and the
// squares then give every other device its place.
#include "MeshShape.h"

#include "llvm/ADT/STLExtras.h"

namespace fabc {
namespace {

using Row = GridAxis::Row;

/// An axis, and the devices of its row through the corner, from the corner on.
struct Factor {
  GridAxis axis;
  std::vector<uint32_t> devices;
};

class Factoring {
public:
  explicit Factoring(const PeerGraph &source) : graph(source) {
    for (uint32_t device = 1; device < graph.size(); ++device)
      if (graph.peersOf(device).size() < graph.peersOf(corner).size())
        corner = device;
  }

  std::optional<MeshShape> find() {
    if (!findFactors())
      return std::nullopt;
    nameShortRows();
    // Where names count along the axes, the first number is the first axis.
    std::ranges::reverse(factors);
    MeshShape shape{.kind = MeshShape::Kind::Grid};
    for (const Factor &factor : factors)
      shape.axes.push_back(factor.axis);
    if (!fill(shape.order) || !hasExactly(shape))
      return std::nullopt;
    return shape;
  }

private:
  /// The fourth corner of the square that `from` spans with two of its peers.
  std::optional<uint32_t> across(uint32_t from, uint32_t one,
                                 uint32_t other) const {
    for (const uint32_t shared : graph.sharedPeers(one, other))
      if (shared != from)
        return shared;
    return std::nullopt;
  }

  /// Goes straight on, until the row ends or is back at the corner.
  Factor walk(uint32_t first) const {
    Factor factor{{}, {corner, first}};
    while (factor.devices.size() <= graph.size()) {
      const uint32_t at = factor.devices.back();
      const uint32_t last = factor.devices[factor.devices.size() - 2];
      const auto peers = graph.peersOf(at);
      const auto *next = llvm::find_if(peers, [&](uint32_t peer) {
        return peer != last && !across(at, last, peer);
      });
      if (next == peers.end())
        break;
      if (*next == corner) {
        factor.axis.row = Row::Ring;
        break;
      }
      factor.devices.push_back(*next);
    }
    return factor;
  }

  bool findFactors() {
    std::vector<uint32_t> left = graph.peersOf(corner);
    uint64_t product = 1;
    while (!left.empty() && product < graph.size()) {
      const uint32_t first = left.front();
      Factor factor{{.row = Row::FullMesh}, {corner}};
      for (const uint32_t peer : left)
        if (peer == first || graph.linksBetween(first, peer) != 0)
          factor.devices.push_back(peer);
      if (factor.devices.size() == 2)
        factor = walk(first);
      factor.axis.size = factor.devices.size();
      factor.axis.parallel = graph.linksBetween(corner, first);
      llvm::erase_if(left, [&](uint32_t peer) {
        return llvm::is_contained(factor.devices, peer);
      });
      product *= factor.axis.size;
      factors.push_back(std::move(factor));
    }
    return left.empty() && product == graph.size();
  }

  /// Short rows have two names: a full mesh of 3 is a ring, a ring of 4 is two
  /// axes of 2, and a ring of 2 is two parallel links. Long rows decide.
  void nameShortRows() {
    const auto has = [&](Row row, uint32_t least) {
      return llvm::any_of(factors, [&](const Factor &factor) {
        return factor.axis.row == row && factor.axis.size >= least;
      });
    };
    if (has(Row::Line, 3) && !has(Row::Ring, 3))
      return;
    const bool hasRings = has(Row::Ring, 3);
    if (hasRings || !has(Row::FullMesh, 4)) {
      std::vector<Factor> rings = asRings();
      if (hasRings || llvm::all_of(rings, [](const Factor &factor) {
            return factor.axis.row == Row::Ring;
          })) {
        factors = std::move(rings);
        return;
      }
    }
    for (Factor &factor : factors)
      if (factor.axis.size == 2)
        factor.axis.row = Row::FullMesh;
  }

  std::vector<Factor> asRings() const {
    // Links for each step: the fewest of any axis, unless all may be doubled.
    uint32_t step = UINT32_MAX;
    for (const Factor &factor : factors)
      step = std::min(step, factor.axis.parallel);
    if (step % 2 == 0 && factors.size() == 3 && graph.size() == 8 &&
        graph.linksOf(corner) == 3 * step)
      step /= 2;
    std::vector<Factor> rings;
    for (Factor factor : factors) {
      GridAxis &axis = factor.axis;
      if (axis.size == 3 && axis.row == Row::FullMesh) {
        axis.row = Row::Ring;
      } else if (axis.size == 2 && axis.parallel == 2 * step) {
        axis = {Row::Ring, 2, step};
      } else if (axis.size == 2) {
        const auto half = llvm::find_if(rings, [&](const Factor &other) {
          return other.axis.size == 2 && other.axis.row == Row::Line &&
                 other.axis.parallel == axis.parallel;
        });
        const uint32_t last = factor.devices[1];
        if (const auto far = half == rings.end()
                                 ? std::nullopt
                                 : across(corner, half->devices[1], last)) {
          half->axis = {Row::Ring, 4, axis.parallel};
          half->devices.insert(half->devices.end(), {*far, last});
          continue;
        }
      }
      rings.push_back(std::move(factor));
    }
    return rings;
  }

  /// Copies the block of the earlier axes along each next one.
  bool fill(std::vector<uint32_t> &order) const {
    order = {corner};
    std::vector<uint32_t> before = {0}; // for each place, one a step back
    for (const Factor &factor : factors) {
      const uint32_t block = order.size();
      for (const uint32_t start : llvm::drop_begin(factor.devices)) {
        const uint32_t base = order.size();
        order.push_back(start);
        before.push_back(base - block);
        for (uint32_t place = 1; place < block; ++place) {
          const uint32_t back = base + before[place];
          const auto device = across(order[back - block], order[back],
                                     order[base + place - block]);
          if (!device)
            return false;
          order.push_back(*device);
          before.push_back(back);
        }
      }
    }
    return true;
  }

  /// Whether the graph has every link of the shape, and no other.
  bool hasExactly(const MeshShape &shape) const {
    std::vector<bool> isPlaced(graph.size());
    for (const uint32_t device : shape.order) {
      if (isPlaced[device])
        return false;
      isPlaced[device] = true;
    }
    size_t pairs = 0;
    uint32_t stride = 1;
    for (const GridAxis &axis : shape.axes) {
      const bool isDoubled = axis.row == Row::Ring && axis.size == 2;
      for (uint32_t place = 0; place < graph.size(); ++place) {
        const auto reaches = [&](uint32_t steps) {
          ++pairs;
          return graph.linksBetween(shape.order[place],
                                    shape.order[place + steps * stride]) ==
                 axis.parallel * (isDoubled ? 2 : 1);
        };
        const uint32_t ahead = axis.size - 1 - place / stride % axis.size;
        const uint32_t most =
            axis.row == Row::FullMesh ? ahead : std::min(ahead, 1U);
        for (uint32_t steps = 1; steps <= most; ++steps)
          if (!reaches(steps))
            return false;
        if (axis.row == Row::Ring && !isDoubled && ahead == axis.size - 1 &&
            !reaches(ahead))
          return false;
      }
      stride *= axis.size;
    }
    return pairs == graph.pairs.size();
  }

  const PeerGraph &graph;
  uint32_t corner = 0; ///< the first device with the fewest peers
  std::vector<Factor> factors;
};

} // namespace

std::optional<MeshShape> findGrid(const PeerGraph &graph) {
  return Factoring(graph).find();
}

} // namespace fabc
