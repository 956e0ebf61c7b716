// A *stencil* is the adapters and links that a statement makes for one device
// of its left end. It is the same for all devices that agree in the indices
// that the rest of the statement reads, so it is unrolled once and then copied.
#pragma once

#include "Devices.h"
#include "Expander.h"

#include "llvm/ADT/DenseMap.h"

namespace fabc::elab {

/// Adds a link, with what follows the dots of its two ends.
inline ir::LinkId addLink(ir::Fabric &fabric, const ir::Link &link,
                          ir::FrameId frame,
                          const std::array<ir::RequestId, 2> &requests) {
  const ir::LinkId id = fabric.links.add(link);
  fabric.linkFrames.add(frame);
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
  /// `adapter` is the name of the left end's adapters; null if it has none.
  Stencils(Evaluator &eval, Expander &counter, DeviceTable &table,
           const ast::Name *adapter)
      : fabric(eval.fabric), scope(eval.scope), expander(counter),
        devices(table), adapterName(adapter), firstIndex(eval.scope.size()) {}

  /// Makes the stencil of `left`, by `unroll` or as a copy. `unroll` must have
  /// no effect that depends on `left`, other than on end A of the links it adds
  /// and on the adapters that it tells to `noteAdapter`.
  bool make(ir::DeviceId left, Expander::Body unroll);
  void noteAdapter(ir::AdapterId adapter) {
    if (isRecording)
      adapters.push_back(adapter);
  }

private:
  /// What unrolling added to the fabric.
  struct Stencil {
    ir::Frames::Branch frames;
    uint32_t firstLink = 0, endLink = 0;
    uint32_t firstAdapter = 0, endAdapter = 0; ///< in `adapters`
    uint64_t steps = 0;
    /// Of its links, once it has been copied.
    std::vector<ir::FrameId> linkFrames;
  };

  std::optional<Stencil> &stencilOfIndices();
  bool record(Expander::Body unroll);
  llvm::ArrayRef<ir::AdapterId> adaptersOf(const Stencil &stencil) const {
    return llvm::ArrayRef(adapters)
        .take_front(stencil.endAdapter)
        .drop_front(stencil.firstAdapter);
  }
  bool isFaultless(const Stencil &stencil, ir::DeviceId left) const;
  void copy(Stencil &stencil, ir::DeviceId left);
  void copyLink(ir::LinkId model, const ir::Endpoint &left, ir::FrameId frame);

  ir::Fabric &fabric;
  Scope &scope;
  Expander &expander;
  DeviceTable &devices;
  const ast::Name *adapterName;
  size_t firstIndex;
  /// The positions of the left indices that some stencil has read.
  llvm::SmallVector<uint32_t, 2> read;
  /// A trie over their values: from a node and a value to the next node.
  llvm::DenseMap<std::pair<uint64_t, uint64_t>, uint32_t> branches;
  /// By node; the root is the first.
  llvm::SmallVector<std::optional<Stencil>, 1> stencils{1};
  llvm::SmallVector<ir::AdapterId, 8> adapters;
  bool isRecording = false;
};

} // namespace fabc::elab
