#include "fabc/IR/Frames.h"

namespace fabc::ir {

Frame Frames::operator[](FrameId id) const {
  const Series *after = llvm::partition_point(
      series, [&](const Series &each) { return each.firstId <= indexOf(id); });
  return std::prev(after)->at(indexOf(id));
}

Frames::Graft Frames::graft(const Branch &branch, FrameId root) {
  const Graft copyOf{branch.root, root, count - branch.first};
  uint32_t id = branch.first;
  for (size_t index = branch.firstSeries; id < branch.end; ++index) {
    const uint32_t end = index + 1 < series.size()
                             ? std::min(series[index + 1].firstId, branch.end)
                             : branch.end;
    if (end <= id)
      continue;
    Frame first = series[index].at(id);
    first.parent = copyOf(first.parent);
    addSeries(first, end - id);
    id = end;
  }
  return copyOf;
}

FrameId LinkFrames::operator[](LinkId link) const {
  if (indexOf(link) >= count)
    return FrameId::None;
  const Row *after = llvm::partition_point(
      rows, [&](const Row &row) { return row.firstLink <= indexOf(link); });
  return std::prev(after)->at(indexOf(link));
}

} // namespace fabc::ir
