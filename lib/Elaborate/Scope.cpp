#include "Scope.h"

namespace fabc::elab {

void Scope::bind(llvm::StringRef name, SpecValue value, uint64_t rangeSize) {
  const auto position = static_cast<uint32_t>(bindings.size());
  Binding &binding = bindings.emplace_back();
  binding.name = name;
  binding.value = std::move(value);
  binding.rangeSize = rangeSize;
  binding.hidden = std::exchange(
      innermost.try_emplace(name, UINT32_MAX).first->second, position);
  if (rangeSize != 0)
    indexPositions.push_back(position);
}

void Scope::step(llvm::StringRef text) {
  Binding &index = bindings.back();
  index.value = SpecValue::ofText(text.str());
  index.paddedWidth = 0;
  index.frame = ir::FrameId::None;
  index.takenAt = ++valuesTaken;
}

void Scope::popTo(size_t size) {
  while (bindings.size() > size) {
    const Binding &binding = bindings.back();
    innermost[binding.name] = binding.hidden;
    if (binding.rangeSize != 0)
      indexPositions.pop_back();
    bindings.pop_back();
  }
}

std::optional<size_t> Scope::find(llvm::StringRef name) const {
  // Most names are of the nearest few indices, and need no hashing.
  constexpr size_t nearby = 6;
  const size_t last = bindings.size() - std::min(nearby, bindings.size());
  for (size_t position = bindings.size(); position-- > last;) {
    const llvm::StringRef bound = bindings[position].name;
    if (bound.size() == name.size() && !name.empty() && bound[0] == name[0] &&
        (name.size() == 1 || bound == name))
      return position >= sight.first ? std::optional(position) : std::nullopt;
  }
  const auto entry = innermost.find(name);
  if (name.empty() || entry == innermost.end() || entry->second == UINT32_MAX ||
      entry->second < sight.first)
    return std::nullopt;
  return entry->second;
}

const Binding *Scope::read(llvm::StringRef name) {
  const std::optional<size_t> position = find(name);
  if (!position)
    return sight.topLevel ? sight.topLevel->findAmong(sight.topLevelCount, name)
                          : nullptr;
  deepestRead = std::max(deepestRead, *position + 1);
  bindings[*position].wasRead = true;
  return &bindings[*position];
}

const Binding *Scope::findAmong(size_t count, llvm::StringRef name) const {
  size_t position = find(name).value_or(UINT32_MAX);
  while (position != UINT32_MAX && position >= count)
    position = bindings[position].hidden;
  return position == UINT32_MAX ? nullptr : &bindings[position];
}

SourceRange Scope::argumentIn(SourceRange range) const {
  SourceRange found;
  if (!sight.topLevel)
    return found;
  for (const Binding &binding : llvm::drop_begin(bindings, sight.first)) {
    if (!encloses(range, binding.lastUse))
      continue;
    if (!binding.value.isInteger())
      return binding.origin;
    if (!found.isValid())
      found = binding.origin;
  }
  return found;
}

ir::FrameId Scope::frame() {
  // An index takes its next value only when those inside it are gone.
  size_t known = indexPositions.size();
  while (known > 0 && !isSet(bindings[indexPositions[known - 1]].frame))
    --known;
  ir::FrameId parent =
      known > 0 ? bindings[indexPositions[known - 1]].frame : ir::FrameId::None;
  for (const uint32_t position : indices().drop_front(known)) {
    Binding &index = bindings[position];
    if (index.name.empty())
      continue;
    if (!isSet(index.symbol))
      index.symbol = fabric.symbols.intern(index.name);
    ir::Frame entry{parent, static_cast<uint32_t>(index.symbol),
                    static_cast<int32_t>(index.value.number.numerator)};
    if (index.value.isText()) {
      entry.index |= ir::Frame::textBit;
      entry.value =
          static_cast<int32_t>(fabric.symbols.intern(index.value.text));
    }
    parent = index.frame = fabric.frames.add(entry);
  }
  return parent;
}

} // namespace fabc::elab
