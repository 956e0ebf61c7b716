#include "Stencils.h"

#include "fabc/IR/Route.h"

#include "llvm/Support/SaveAndRestore.h"

namespace fabc::elab {
namespace {

/// With so many, the stencils are taken to be all different.
constexpr size_t mostStencils = size_t{1} << 16U;

} // namespace

bool Stencils::make(ir::DeviceId left, Expander::Body unroll) {
  // No two elements agree in all of their indices.
  if (firstIndex + read.size() == scope.size() ||
      stencils.size() > mostStencils)
    return unroll();
  std::optional<Stencil> &known = stencilOfIndices();
  if (!known)
    return record(unroll);
  if (!isFaultless(*known, left))
    return unroll();
  copy(*known, left);
  return true;
}

std::optional<Stencils::Stencil> &Stencils::stencilOfIndices() {
  uint32_t node = 0;
  for (const uint32_t position : read) {
    const Binding &index = scope[position];
    const bool isText = index.value.isText();
    const auto value = static_cast<uint32_t>(
        isText ? indexOf(fabric.symbols.intern(index.value.text))
               : index.value.number.numerator);
    const uint64_t form = isText ? UINT32_MAX : index.paddedWidth;
    const auto [branch, isNew] =
        branches.try_emplace({node, form << 32U | value}, stencils.size());
    if (isNew)
      stencils.emplace_back();
    node = branch->second;
  }
  return stencils[node];
}

bool Stencils::record(Expander::Body unroll) {
  Stencil stencil{fabric.frames.startBranch(scope.frame())};
  stencil.firstLink = fabric.links.size();
  stencil.firstAdapter = adapters.size();
  const llvm::SaveAndRestore recording(isRecording, true);
  const uint64_t stepsBefore = expander.size.steps;
  scope.forgetReads(firstIndex);
  if (!unroll())
    return false;
  fabric.frames.endBranch(stencil.frames);
  stencil.endLink = fabric.links.size();
  stencil.endAdapter = adapters.size();
  stencil.steps = expander.size.steps - stepsBefore;

  for (size_t position = firstIndex; position < scope.size(); ++position) {
    if (!scope[position].wasRead || llvm::is_contained(read, position))
      continue;
    read.push_back(position);
    branches.clear();
    stencils.assign(1, std::nullopt);
  }
  stencilOfIndices() = stencil;
  return true;
}

/// A fault must be met while unrolling, since its message tells the indices.
bool Stencils::isFaultless(const Stencil &stencil, ir::DeviceId left) const {
  const llvm::ArrayRef<ir::AdapterId> models = adaptersOf(stencil);
  if (!expander.hasRoomFor(
          {0,
           fabric.devices.idCount() + fabric.adapters.idCount() + models.size(),
           llvm::SaturatingAdd(expander.size.steps, stencil.steps)}))
    return false;
  return !isSet(fabric.devices[left].firstAdapter) ||
         llvm::all_of(models, [&](ir::AdapterId id) {
           const ir::Adapter &model = fabric.adapters[id];
           const ir::AdapterId own = devices.findAdapter(left, model.name);
           return !isSet(own) || fabric.adapters[own].role == model.role;
         });
}

void Stencils::copyLink(ir::LinkId model, const ir::Endpoint &left,
                        ir::FrameId frame) {
  const ir::LinkId id = addLink(fabric, fabric.links[model], frame,
                                fabric.intent.requestsOf(model));
  ir::End &end = fabric.links[id].ends[0];
  end.device = left.device;
  end.adapter = left.adapter;
  if (const ir::Symbol label = fabric.givenLabelOf(fabric.links[model]);
      isSet(label))
    fabric.giveLabel(id, label);
  if (indexOf(model) < fabric.routes.size())
    fabric.giveRoute(id, fabric.routeLengthOf(fabric.links[model]));
  if (indexOf(model) < fabric.patchEnds.size())
    for (const ir::Patch &patch :
         llvm::to_vector<2>(ir::patchesOf(fabric, model)))
      fabric.addPatch({id, patch.panel});
}

void Stencils::copy(Stencil &stencil, ir::DeviceId left) {
  if (stencil.linkFrames.empty())
    for (const uint32_t link : llvm::seq(stencil.firstLink, stencil.endLink))
      stencil.linkFrames.push_back(
          fabric.linkFrames[static_cast<ir::LinkId>(link)]);
  const ir::Frames::Graft copyOf =
      fabric.frames.graft(stencil.frames, scope.frame());
  uint32_t next = stencil.firstLink;
  const auto copyLinksOf = [&](ir::AdapterId model, ir::AdapterId own) {
    for (; next < stencil.endLink &&
           fabric.links[static_cast<ir::LinkId>(next)].a().adapter == model;
         ++next)
      copyLink(static_cast<ir::LinkId>(next), {left, own},
               copyOf(stencil.linkFrames[next - stencil.firstLink]));
  };
  copyLinksOf(ir::AdapterId::None, ir::AdapterId::None);
  for (const ir::AdapterId id : adaptersOf(stencil)) {
    const ir::Adapter &model = fabric.adapters[id];
    copyLinksOf(id,
                devices.adapter(left, model.role, model.name, *adapterName));
  }
  Expander::add(expander.size.steps, stencil.steps);
}

} // namespace fabc::elab
