// Reads discovery dumps and cut sheets into a Survey.
#pragma once

#include "fabc/Field/Survey.h"
#include "fabc/Support/Diagnostics.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace fabc {
namespace ir {
struct Fabric;
} // namespace ir

/// The columns of a cut sheet that the user has named.
struct ColumnChoices {
  enum Field : uint8_t {
    ADevice,
    APort,
    BDevice,
    BPort,
    Label,
    Rate,
    Route,
    AModule,
    BModule,
    Cable,
    ARole,
    BRole,
    FieldCount
  };
  /// The `ordinal`-th column with that heading (0 if there must be just one),
  /// or with no heading the `ordinal`-th of all. Both count from 1.
  struct Column {
    std::string heading;
    unsigned ordinal = 0;
  };

  /// The cells that are joined to make each field; none if it is to be found.
  std::array<std::vector<Column>, FieldCount> fields;

  /// Takes in "a_port=Tray+Port", "b_port=Port#2" or "b_device=10".
  llvm::Error add(llvm::StringRef choice);
  bool empty() const;
};

struct CaptureOptions {
  ColumnChoices columns;
  /// Take a dump that lacks part of its subnet, with a warning.
  bool acceptsPartial = false;
  /// What the files are to be compared with, if anything. A switch of several
  /// chips is one node, unless this makes its chips devices.
  const ir::Fabric *design = nullptr;
};

/// The file without what a terminal or a web page adds to text: colour codes,
/// and no-break spaces for blanks. Its lines keep their numbers, and a workbook
/// stays as it is.
std::unique_ptr<llvm::MemoryBuffer>
withPlainText(std::unique_ptr<llvm::MemoryBuffer> file);

/// What the user says of a file. Any of these may be empty.
struct CaptureHints {
  /// Whose neighbours or modules it lists. Else a prompt in the file or the
  /// file's name says so.
  llvm::StringRef device, port;
  llvm::StringRef sheet; ///< of a workbook
};

/// Recognises a file by its content and adds what it says to `survey`, which is
/// of no use if an error is reported. Each sheet of a workbook, and each host's
/// share of what pdsh has printed, becomes a source and a capture of its own.
void readCapture(FileId file, const CaptureHints &hints,
                 const CaptureOptions &options, SourceManager &sources,
                 DiagEngine &diags, Survey &survey);

/// Reads each operand: a path or `-` for standard input, perhaps with `DEVICE=`
/// or `DEVICE:PORT=` before it, or `:SHEET` after it. An Error is a file that
/// cannot be read.
llvm::Expected<Survey> readSurvey(llvm::vfs::FileSystem &files,
                                  llvm::ArrayRef<std::string> operands,
                                  const CaptureOptions &options,
                                  SourceManager &sources, DiagEngine &diags);

} // namespace fabc
