#include "Stencils.h"

namespace fabc::elab {
namespace {

/// With so many, the fans are taken to be all different.
constexpr size_t mostFans = size_t{1} << 16U;

} // namespace

bool Fans::make(const ResolvedEnd &left, Expander::Body unroll) {
  // No two elements agree in all of their indices.
  if (firstIndex + read.size() == scope.size() || fans.size() > mostFans)
    return unroll();
  const std::optional<Fan> &known = fanOfIndices();
  return known ? copy(*known, left) : record(unroll);
}

std::optional<Fans::Fan> &Fans::fanOfIndices() {
  uint32_t node = 0;
  for (const uint32_t position : read) {
    const Binding &index = scope[position];
    const bool isText = index.value.isText();
    const auto value = static_cast<uint32_t>(
        isText ? indexOf(fabric.symbols.intern(index.value.text))
               : index.value.number.numerator);
    const uint64_t form = isText ? UINT32_MAX : index.paddedWidth;
    const auto [branch, isNew] =
        branches.try_emplace({node, form << 32U | value}, fans.size());
    if (isNew)
      fans.emplace_back();
    node = branch->second;
  }
  return fans[node];
}

bool Fans::record(Expander::Body unroll) {
  Fan fan{scope.frame()};
  fan.firstFrame = fabric.frames.size();
  fan.firstLink = fabric.links.size();
  const uint64_t stepsBefore = expander.size.steps;
  scope.forgetReads(firstIndex);
  if (!unroll())
    return false;
  fan.endFrame = fabric.frames.size();
  fan.endLink = fabric.links.size();
  fan.steps = expander.size.steps - stepsBefore;

  for (size_t position = firstIndex; position < scope.size(); ++position) {
    if (!scope[position].wasRead || llvm::is_contained(read, position))
      continue;
    read.push_back(position);
    branches.clear();
    fans.assign(1, std::nullopt);
  }
  fanOfIndices() = fan;
  return true;
}

bool Fans::copy(const Fan &fan, const ResolvedEnd &left) {
  const ir::FrameId leftFrame = scope.frame();
  const size_t shift = fabric.frames.size() - fan.firstFrame;
  const auto copyOf = [&](ir::FrameId frame) {
    return frame == fan.leftFrame
               ? leftFrame
               : static_cast<ir::FrameId>(indexOf(frame) + shift);
  };
  for (uint32_t index = fan.firstFrame; index < fan.endFrame; ++index) {
    const ir::Frame &model = fabric.frames[static_cast<ir::FrameId>(index)];
    fabric.frames.add({copyOf(model.parent), model.index, model.value});
  }
  for (uint32_t index = fan.firstLink; index < fan.endLink; ++index) {
    const auto model = static_cast<ir::LinkId>(index);
    ir::Link &link =
        fabric
            .links[addLink(fabric, fabric.links[model],
                           {left.request, fabric.intent.requestsOf(model)[1]})];
    link.ends[0].device = left.device;
    link.ends[0].adapter = left.adapter;
    link.frame = copyOf(link.frame);
  }
  Expander::add(expander.size.steps, fan.steps);
  return expander.checkLimits();
}

} // namespace fabc::elab
