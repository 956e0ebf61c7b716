// A *stencil* is the links from one element of a statement's left end. It is
// the same for all elements that agree in the indices that the rest of the
// statement reads, so it is unrolled once and then copied.
#pragma once

#include "Expander.h"

namespace fabc::elab {

struct ResolvedEnd {
  ir::DeviceId device = ir::DeviceId::None;
  ir::AdapterId adapter = ir::AdapterId::None;
  ir::RequestId request = ir::RequestId::None;
};

/// Adds a link, with what follows the dots of its two ends.
inline ir::LinkId addLink(ir::Fabric &fabric, const ir::Link &link,
                          const std::array<ir::RequestId, 2> &requests) {
  const ir::LinkId id = fabric.links.add(link);
  if (requests != ir::Intent::noRequests) {
    fabric.intent.linkRequests.resize(indexOf(id), ir::Intent::noRequests);
    fabric.intent.linkRequests.add(requests);
  }
  return id;
}

/// The stencils of one unrolling of a statement, whose left indices are not yet
/// bound.
class Stencils {
public:
  Stencils(Evaluator &eval, Expander &counter)
      : fabric(eval.fabric), scope(eval.scope), expander(counter),
        firstIndex(eval.scope.size()) {}

  /// Makes the stencil of `left`, by `unroll` or as a copy. `unroll` must have
  /// no effect that depends on `left`, other than on end A of the links it
  /// adds.
  bool make(const ResolvedEnd &left, Expander::Body unroll);

private:
  /// What unrolling added to the fabric. Its frames lead up to `leftFrame`.
  struct Stencil {
    ir::FrameId leftFrame = ir::FrameId::None;
    uint32_t firstFrame = 0, endFrame = 0, firstLink = 0, endLink = 0;
    uint64_t steps = 0;
  };

  std::optional<Stencil> &stencilOfIndices();
  bool record(Expander::Body unroll);
  bool copy(const Stencil &stencil, const ResolvedEnd &left);

  ir::Fabric &fabric;
  Scope &scope;
  Expander &expander;
  size_t firstIndex;
  /// The positions of the left indices that some stencil has read.
  llvm::SmallVector<uint32_t, 2> read;
  /// A trie over their values: from a node and a value to the next node.
  llvm::DenseMap<std::pair<uint64_t, uint64_t>, uint32_t> branches;
  /// By node; the root is the first.
  llvm::SmallVector<std::optional<Stencil>, 1> stencils{1};
};

} // namespace fabc::elab
