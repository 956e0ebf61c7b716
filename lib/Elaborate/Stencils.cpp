#include "Stencils.h"

namespace fabc::elab {
namespace {

/// With so many, the stencils are taken to be all different.
constexpr size_t mostStencils = size_t{1} << 16U;

} // namespace

bool Stencils::make(const ResolvedEnd &left, Expander::Body unroll) {
  // No two elements agree in all of their indices.
  if (firstIndex + read.size() == scope.size() ||
      stencils.size() > mostStencils)
    return unroll();
  const std::optional<Stencil> &known = stencilOfIndices();
  return known ? copy(*known, left) : record(unroll);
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
  Stencil stencil{scope.frame()};
  stencil.firstFrame = fabric.frames.size();
  stencil.firstLink = fabric.links.size();
  const uint64_t stepsBefore = expander.size.steps;
  scope.forgetReads(firstIndex);
  if (!unroll())
    return false;
  stencil.endFrame = fabric.frames.size();
  stencil.endLink = fabric.links.size();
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

bool Stencils::copy(const Stencil &stencil, const ResolvedEnd &left) {
  const ir::FrameId leftFrame = scope.frame();
  const size_t shift = fabric.frames.size() - stencil.firstFrame;
  const auto copyOf = [&](ir::FrameId frame) {
    return frame == stencil.leftFrame
               ? leftFrame
               : static_cast<ir::FrameId>(indexOf(frame) + shift);
  };
  for (uint32_t index = stencil.firstFrame; index < stencil.endFrame; ++index) {
    const ir::Frame &model = fabric.frames[static_cast<ir::FrameId>(index)];
    fabric.frames.add({copyOf(model.parent), model.index, model.value});
  }
  for (uint32_t index = stencil.firstLink; index < stencil.endLink; ++index) {
    const auto model = static_cast<ir::LinkId>(index);
    ir::Link &link =
        fabric
            .links[addLink(fabric, fabric.links[model],
                           {left.request, fabric.intent.requestsOf(model)[1]})];
    link.ends[0].device = left.device;
    link.ends[0].adapter = left.adapter;
    link.frame = copyOf(link.frame);
  }
  Expander::add(expander.size.steps, stencil.steps);
  return expander.checkLimits();
}

} // namespace fabc::elab
