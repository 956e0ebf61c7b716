// All that a run has to say, and its forms for programs.
#pragma once

#include "fabc/Support/Diagnostics.h"

namespace fabc {

/// Diagnostics with their places worked out, so that it outlives the sources.
struct DiagLog {
  struct Place {
    std::string file;
    /// False for a built-in catalog, standard input or a git revision.
    bool isOnDisk = false;
    LineColumn begin, end; ///< `end` is just past the last character

    /// "hall.fab:13:3".
    std::string describe() const;
  };
  struct Note {
    std::optional<Place> place;
    std::string message;
  };
  struct Edit {
    Place place;
    std::string replacement;
  };
  struct Entry {
    const DiagCode *code = nullptr;
    Severity severity = Severity::Error;
    std::string message;
    std::optional<Place> place;
    /// `place` if that is on disk; else the nearest stand-in that is, for the
    /// readers that show a diagnostic only in a file.
    std::optional<Place> anchor;
    std::vector<Note> notes;
    std::vector<std::string> helps;
    std::vector<Edit> edits; ///< together they are one fix
    uint64_t repeats = 0;

    /// The message and its notes and helps, a line each, safe to print.
    std::string fullText() const;
  };

  void add(const DiagEngine &diags, const SourceManager &sources);
  /// `remarks`, and how many diagnostics were counted but not kept.
  std::vector<std::string> allRemarks() const;

  std::vector<Entry> entries;
  size_t errors = 0, warnings = 0; ///< with those that were not kept
  /// Notes on the run as a whole.
  std::vector<std::string> remarks;
  /// Wrong calls, and files that could not be read or written.
  std::vector<std::string> failures;
};

inline llvm::StringRef nameOfSeverity(Severity severity) {
  return severity == Severity::Error ? "error" : "warning";
}

void writeDiagJson(const DiagLog &log, llvm::raw_ostream &out);
/// SARIF 2.1.0.
void writeDiagSarif(const DiagLog &log, llvm::raw_ostream &out);
/// The workflow commands of GitHub Actions, a line each.
void writeDiagAnnotations(const DiagLog &log, llvm::raw_ostream &out);

} // namespace fabc
