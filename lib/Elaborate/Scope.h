// The values, indices and groups that are visible at a statement.
#pragma once

#include "fabc/IR/Fabric.h"
#include "fabc/Support/Operators.h"
#include "fabc/Syntax/AST.h"

namespace fabc::elab {

struct Binding {
  llvm::StringRef name; ///< empty for an index that has none
  SpecValue value;
  /// For an index, how many values its range has; otherwise 0.
  uint64_t rangeSize = 0;
  unsigned paddedWidth = 0;
  /// For an index, how many values all indices had taken when it took its own.
  uint64_t takenAt = 0;
  /// Whether anything has looked at it since it was bound.
  bool wasRead = false;
  ir::Symbol symbol = ir::Symbol::None;
  ir::FrameId frame = ir::FrameId::None;
  /// The binding of the same name that it hides.
  uint32_t hidden = UINT32_MAX;
  /// The `let` or `param` that made it, and through how many imports.
  const ast::LetStmt *statement = nullptr;
  size_t importDepth = 0;
  /// The argument of a `make` that its value comes from, if any; and then where
  /// it was read last.
  SourceRange origin;
  mutable SourceRange lastUse;
};

/// One element of an enclosing `group`.
struct Group {
  llvm::StringRef name;
  SourceRange range;
  /// Its indices are the bindings from `firstIndex` up to `endIndex`.
  size_t firstIndex = 0, endIndex = 0;
};

/// A stack of bindings. Hold positions, never references, across `bind`.
class Scope {
public:
  explicit Scope(ir::Fabric &framesOwner) : fabric(framesOwner) {}

  size_t size() const { return bindings.size(); }
  const Binding &operator[](size_t position) const {
    return bindings[position];
  }
  /// The positions of the indices, outermost first.
  llvm::ArrayRef<uint32_t> indices() const { return indexPositions; }

  void bind(llvm::StringRef name, SpecValue value, uint64_t rangeSize = 0);
  void bind(const ast::LetStmt &let, SpecValue value, size_t importDepth) {
    bind(let.name.text, std::move(value));
    bindings.back().statement = &let;
    bindings.back().importDepth = importDepth;
  }
  /// Of the innermost binding.
  void setOrigin(SourceRange argument) { bindings.back().origin = argument; }
  /// The argument of a `make` that what was just worked out at `range` comes
  /// from; of several, one that is no whole number. Invalid if there is none.
  SourceRange argumentIn(SourceRange range) const;
  /// Gives the innermost binding, an index, its next value.
  void step(int64_t value, unsigned paddedWidth) {
    Binding &index = bindings.back();
    index.value.kind = SpecValue::Kind::Number;
    index.value.number = Number::integer(value);
    index.paddedWidth = paddedWidth;
    index.frame = ir::FrameId::None;
    index.takenAt = ++valuesTaken;
  }
  void step(llvm::StringRef text);
  void popTo(size_t size);

  /// The position of the innermost binding of that name, if it is in sight.
  std::optional<size_t> find(llvm::StringRef name) const;
  /// As `find`, with a template's top-level values too, and notes that what is
  /// being worked out depends on it.
  const Binding *read(llvm::StringRef name);
  /// Clears `wasRead` of the bindings from that position on.
  void forgetReads(size_t first) {
    for (Binding &binding : llvm::drop_begin(bindings, first))
      binding.wasRead = false;
  }
  /// The innermost binding read since the last call, as the size of the scope
  /// that holds it; 0 if none was.
  size_t takeDeepestRead() { return std::exchange(deepestRead, 0); }

  /// The values that the outermost bindings have now.
  struct Moment {
    size_t size = 0;
    uint64_t takenAt = 0;
  };
  Moment momentOf(size_t size) const {
    return {size, size == 0 ? 0 : bindings[size - 1].takenAt};
  }
  /// Holds within one statement, where only indices are bound: an index takes a
  /// new value whenever one outside it has.
  bool isUnchangedSince(const Moment &moment) const {
    return momentOf(moment.size).takenAt == moment.takenAt;
  }

  /// The current values of the named indices, as a frame of the fabric.
  ir::FrameId frame();

  /// What the body of a template sees; outside any, everything.
  struct Sight {
    size_t first = 0; ///< the bindings before this are the callers'
    const Scope *topLevel = nullptr;
    size_t topLevelCount = 0;
  };
  Sight sight;
  /// Outermost first.
  std::vector<Group> groups;

private:
  /// The innermost of that name among the first `count`; else null.
  const Binding *findAmong(size_t count, llvm::StringRef name) const;

  ir::Fabric &fabric;
  std::vector<Binding> bindings;
  std::vector<uint32_t> indexPositions;
  llvm::StringMap<uint32_t> innermost;
  size_t deepestRead = 0;
  uint64_t valuesTaken = 0;
};

} // namespace fabc::elab
