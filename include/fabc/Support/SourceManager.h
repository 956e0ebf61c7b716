// The text of every input file, and positions in it.
#pragma once

#include "fabc/Support/Store.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/MemoryBuffer.h"

#include <memory>
#include <string>
#include <vector>

namespace fabc {

/// A file, or an *instance* of one: the same text, as one `make` reads a
/// template in it. So a range in a template's body also tells which `make`
/// statements led there.
enum class FileId : uint32_t { None = UINT32_MAX };

/// The bytes from `begin` up to `end` of a file.
struct SourceRange {
  FileId file = FileId::None;
  uint32_t begin = 0, end = 0;

  bool isValid() const { return isSet(file); }
  /// From the start of this range to the end of `last`.
  SourceRange through(SourceRange last) const {
    return {file, begin, last.end};
  }
  auto operator<=>(const SourceRange &) const = default;
};

inline bool encloses(SourceRange outer, SourceRange inner) {
  return outer.isValid() && outer.file == inner.file &&
         outer.begin <= inner.begin && inner.end <= outer.end;
}

/// Both count from 1. A column counts characters, not bytes.
struct LineColumn {
  uint32_t line = 0, column = 0;
};

class SourceManager {
public:
  /// Offsets have 32 bits; whoever reads a file refuses a larger one.
  static constexpr size_t maxFileBytes = size_t{1} << 31;

  /// `name` is what messages show. Built-in files have no path on disk.
  FileId add(std::string name, std::unique_ptr<llvm::MemoryBuffer> contents,
             bool isBuiltIn = false);

  /// Text that was taken out of a file, and that messages call "FILE:PART".
  FileId addPart(FileId whole, llvm::StringRef part, llvm::StringRef text,
                 bool isWorksheet = false);

  FileId addInstance(FileId file, SourceRange make);
  /// The template's name and the arguments, for messages: `pod(hosts = 32)`.
  void setCall(FileId instance, std::string call) {
    instances[indexOf(instance) - firstInstance].call = std::move(call);
  }

  llvm::StringRef nameOf(FileId file) const { return entryOf(file).name; }
  bool isBuiltIn(FileId file) const { return entryOf(file).isBuiltIn; }
  /// Whether it is a sheet of a workbook; see Formats/SheetFile.h.
  bool isWorksheet(FileId file) const { return entryOf(file).isWorksheet; }
  /// The whole file, less any UTF-8 byte-order mark. Offsets count from here.
  llvm::StringRef textOf(FileId file) const { return entryOf(file).text; }
  llvm::StringRef textOf(SourceRange range) const {
    return textOf(range.file).slice(range.begin, range.end);
  }
  /// The files, and no instances.
  auto fileIds() const { return files.ids(); }

  /// The file that it is, or is an instance of.
  FileId fileOf(FileId file) const {
    return isInstance(file) ? instanceOf(file).file : file;
  }
  /// The same text, whichever `make` reads it.
  SourceRange asWritten(SourceRange range) const {
    return {fileOf(range.file), range.begin, range.end};
  }
  /// The `make` whose instance holds `range`; invalid if there is none.
  SourceRange makeOf(SourceRange range) const {
    return isInstance(range.file) ? instanceOf(range.file).make : SourceRange();
  }
  /// Each `make` on the way to `range`, innermost first, with its call.
  std::vector<std::pair<SourceRange, llvm::StringRef>>
  makesOf(SourceRange range) const;
  /// `range` or, if that is in a built-in template, the nearest `make` on the
  /// way to it that is in a file of the user's.
  SourceRange inUsersFile(SourceRange range) const;

  LineColumn locate(FileId file, uint32_t offset) const;
  /// The line that holds `offset`, without its line ending.
  SourceRange lineAround(FileId file, uint32_t offset) const;
  /// "hall.fab:13:3".
  std::string describe(SourceRange range) const;

private:
  struct File {
    std::string name;
    std::unique_ptr<llvm::MemoryBuffer> contents;
    llvm::StringRef text;
    bool isBuiltIn;
    mutable std::vector<uint32_t> lineStarts; ///< filled on first use
    bool isWorksheet = false;
  };

  struct Instance {
    FileId file;
    SourceRange make;
    std::string call;
  };
  static constexpr uint32_t firstInstance = 1U << 31;

  static bool isInstance(FileId file) {
    return isSet(file) && indexOf(file) >= firstInstance;
  }
  const Instance &instanceOf(FileId file) const {
    return instances[indexOf(file) - firstInstance];
  }
  const File &entryOf(FileId file) const { return files[fileOf(file)]; }
  /// Counted from 0.
  size_t lineIndex(FileId file, uint32_t offset) const;

  Store<FileId, File> files;
  std::vector<Instance> instances;
};

} // namespace fabc
