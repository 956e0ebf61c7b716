// The values that the indices had where each link or device was made.
#pragma once

#include "fabc/IR/Ids.h"
#include "fabc/IR/Symbols.h"

namespace fabc::ir {

/// One index value. The chain of parents spells "G = 3, S = 17".
struct Frame {
  FrameId parent = FrameId::None;
  /// The index's name. Its top bit is set if `value` is a Symbol: "A".
  uint32_t index = 0;
  int32_t value = 0;

  static constexpr uint32_t textBit = 1U << 31;

  Symbol name() const { return static_cast<Symbol>(index & ~textBit); }
};

/// Nearly every link has a frame of its own, and only messages read them. So an
/// index that counts up is stored once for all its values.
class Frames {
public:
  FrameId add(const Frame &frame) { return addSeries(frame, 1); }
  FrameId nextId() const { return static_cast<FrameId>(count); }
  /// Takes a search.
  Frame operator[](FrameId id) const;

  /// A stretch of frames whose chains all lead up to `root`.
  struct Branch {
    FrameId root = FrameId::None;
    uint32_t first = 0, end = 0;
    uint32_t firstSeries = 0; ///< that has `first`, or is before the one
  };
  /// An empty one, which `endBranch` makes those that were added since.
  Branch startBranch(FrameId root) const {
    return {root, count, count,
            static_cast<uint32_t>(std::max<size_t>(series.size(), 1) - 1)};
  }
  void endBranch(Branch &branch) const { branch.end = count; }

  /// Tells which frame of a copy stands for each of the original.
  struct Graft {
    FrameId oldRoot = FrameId::None, newRoot = FrameId::None;
    uint32_t shift = 0;

    FrameId operator()(FrameId original) const {
      return original == oldRoot
                 ? newRoot
                 : static_cast<FrameId>(indexOf(original) + shift);
    }
  };
  /// Adds a copy of `branch` under another root.
  Graft graft(const Branch &branch, FrameId root);

private:
  /// Frames with one parent and one index, whose values and ids count up.
  struct Series {
    uint32_t firstId = 0;
    Frame first;

    Frame at(uint32_t id) const {
      return {first.parent, first.index,
              static_cast<int32_t>(first.value + (id - firstId))};
    }
  };

  FrameId addSeries(const Frame &first, uint32_t length) {
    const Frame next = series.empty() ? Frame() : series.back().at(count);
    if (series.empty() || next.parent != first.parent ||
        next.index != first.index || next.value != first.value)
      series.push_back({count, first});
    return static_cast<FrameId>(std::exchange(count, count + length));
  }

  llvm::SmallVector<Series, 0> series;
  uint32_t count = 0;
};

/// The frame of each link. Links in a row mostly have frames in a row, each for
/// as many links as their `count`, so only the breaks are stored.
class LinkFrames {
public:
  /// Of the next link.
  void add(FrameId frame) {
    if (!rows.empty() && count == rows.back().firstLink + rows.back().each &&
        frame == rows.back().first)
      ++rows.back().each;
    else if (rows.empty() || frame != rows.back().at(count))
      rows.push_back({count, frame});
    ++count;
  }
  /// `None` past the last that was added.
  FrameId operator[](LinkId link) const;

private:
  struct Row {
    uint32_t firstLink = 0;
    FrameId first = FrameId::None;
    uint32_t each = 1; ///< links to a frame

    FrameId at(uint32_t link) const {
      const uint32_t offset = link - firstLink;
      return static_cast<FrameId>(indexOf(first) +
                                  (each == 1 ? offset : offset / each));
    }
  };

  llvm::SmallVector<Row, 0> rows;
  uint32_t count = 0;
};

} // namespace fabc::ir
