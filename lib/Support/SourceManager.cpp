#include "fabc/Support/SourceManager.h"

#include "fabc/Support/Format.h"

#include <mutex>

namespace fabc {

FileId SourceManager::add(std::string name,
                          std::unique_ptr<llvm::MemoryBuffer> contents,
                          bool isBuiltIn) {
  llvm::StringRef text = contents->getBuffer();
  text.consume_front("\xEF\xBB\xBF");
  return files.add({std::move(name), std::move(contents), text, isBuiltIn, {}});
}

FileId SourceManager::addPart(FileId whole, llvm::StringRef part,
                              llvm::StringRef text, bool isWorksheet) {
  const FileId file = add(fmt::format("{}:{}", nameOf(whole), part),
                          llvm::MemoryBuffer::getMemBufferCopy(text));
  files[file].isWorksheet = isWorksheet;
  return file;
}

FileId SourceManager::addInstance(FileId file, SourceRange make) {
  instances.push_back({fileOf(file), make, {}});
  return static_cast<FileId>(firstInstance + instances.size() - 1);
}

std::vector<std::pair<SourceRange, llvm::StringRef>>
SourceManager::makesOf(SourceRange range) const {
  std::vector<std::pair<SourceRange, llvm::StringRef>> makes;
  for (; isInstance(range.file); range = makeOf(range))
    makes.emplace_back(makeOf(range), instanceOf(range.file).call);
  return makes;
}

SourceRange SourceManager::inUsersFile(SourceRange range) const {
  while (isInstance(range.file) && isBuiltIn(range.file))
    range = makeOf(range);
  return range;
}

size_t SourceManager::lineIndex(FileId file, uint32_t offset) const {
  const llvm::StringRef text = textOf(file);
  std::vector<uint32_t> &starts = entryOf(file).lineStarts;
  // Documents that are written side by side may both ask.
  static std::mutex filling;
  const std::scoped_lock lock(filling);
  if (starts.empty()) {
    starts.push_back(0);
    for (size_t at = text.find('\n'); at != llvm::StringRef::npos;
         at = text.find('\n', at + 1))
      starts.push_back(at + 1);
  }
  return llvm::upper_bound(starts, offset) - starts.begin() - 1;
}

LineColumn SourceManager::locate(FileId file, uint32_t offset) const {
  const size_t line = lineIndex(file, offset);
  const llvm::StringRef before =
      textOf(file).slice(entryOf(file).lineStarts[line], offset);
  const auto characters =
      llvm::count_if(before, [](char byte) { return (byte & 0xC0) != 0x80; });
  return {static_cast<uint32_t>(line + 1),
          static_cast<uint32_t>(characters + 1)};
}

SourceRange SourceManager::lineAround(FileId file, uint32_t offset) const {
  const size_t line = lineIndex(file, offset);
  const uint32_t begin = entryOf(file).lineStarts[line];
  const llvm::StringRef text =
      textOf(file).substr(begin).split('\n').first.rtrim('\r');
  return {file, begin, static_cast<uint32_t>(begin + text.size())};
}

std::string SourceManager::describe(SourceRange range) const {
  const LineColumn at = locate(range.file, range.begin);
  return fmt::format("{}:{}:{}", nameOf(range.file), at.line, at.column);
}

} // namespace fabc
