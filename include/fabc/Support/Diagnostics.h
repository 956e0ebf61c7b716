// Diagnostics as data. Nothing here prints.
#pragma once

#include "fabc/Support/Format.h"
#include "fabc/Support/LockRelease.h"
#include "fabc/Support/SourceManager.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace fabc {

enum class Severity : uint8_t { Warning, Error };

/// A kind of diagnostic. Each is declared once, in a list under Codes/.
struct DiagCode {
  Severity severity;
  llvm::StringLiteral name; ///< kebab-case; never changes once released
  llvm::StringLiteral summary;
};

/// Turns an entry of a list under Codes/ into a constant.
#define FABC_DECLARE_DIAG(Id, Level, name, summary)                            \
  inline constexpr DiagCode Id{Severity::Level, name, summary};

/// Every code, sorted by name.
llvm::ArrayRef<const DiagCode *> allDiagCodes();
/// The code of that name, or null.
const DiagCode *findDiagCode(llvm::StringRef name);

struct Diagnostic {
  /// Another place that is involved or, with no range, a further fact.
  struct Note {
    SourceRange range;
    std::string message;
  };
  /// An edit that mends the fault. Only a person may choose to apply it.
  struct Fix {
    SourceRange range;
    std::string replacement;
  };

  const DiagCode *code = nullptr;
  Severity severity = Severity::Error;
  SourceRange range; ///< invalid if no place in a file is at fault
  std::string message;
  std::vector<Note> notes;
  std::vector<std::string> helps;
  std::vector<Fix> fixes;
  /// How many more times it was reported, and what each report stood for.
  uint64_t repeats = 0;
  llvm::StringRef repeatNoun;

  /// "and 2,047 more links", or empty.
  std::string describeRepeats() const;
  /// The notes to show: those reported and, for each place in a template, one
  /// for each `make` on the way to it.
  std::vector<Note> notesWithMakes(const SourceManager &sources) const;
};

class DiagEngine;

/// Adds to the diagnostic just reported. It is false, and does nothing, for one
/// that will not be shown: test it before working out costly advice.
class DiagBuilder {
public:
  explicit DiagBuilder(Diagnostic *target, DiagEngine *source = nullptr)
      : engine(source), diagnostic(target) {}
  explicit operator bool() const { return diagnostic != nullptr; }

  /// Points at another place; does nothing if `range` is invalid.
  template <typename... Args>
  DiagBuilder &note(SourceRange range, fmt::format_string<Args...> format,
                    Args &&...args) {
    if (diagnostic && range.isValid())
      addNote(range, format, fmt::make_format_args(args...));
    return *this;
  }

  /// States a further fact that has no place of its own.
  template <typename... Args>
  DiagBuilder &detail(fmt::format_string<Args...> format, Args &&...args) {
    if (diagnostic)
      addNote({}, format, fmt::make_format_args(args...));
    return *this;
  }

  template <typename... Args>
  DiagBuilder &help(fmt::format_string<Args...> format, Args &&...args) {
    if (diagnostic)
      addHelp(format, fmt::make_format_args(args...));
    return *this;
  }

  DiagBuilder &fix(SourceRange range, llvm::StringRef replacement);
  /// "did you mean `name`?", with a fix for `range` if that is valid. Does
  /// nothing if `name` is empty.
  DiagBuilder &suggest(llvm::StringRef name, SourceRange range = {});
  /// Says that `fabc lock` mends this by forgetting so much of the rows of a
  /// label or device. Call it for repeats too, since one command is to mend
  /// all. `purpose` starts the help, which `DiagEngine::finishRemedies`
  /// completes.
  DiagBuilder &remedy(LockRelease::What what, llvm::StringRef name,
                      llvm::StringRef purpose);
  /// Each repeat of this report stands for one more `noun` (a literal).
  DiagBuilder &counting(llvm::StringRef noun);

private:
  void addNote(SourceRange range, fmt::string_view format,
               fmt::format_args args);
  void addHelp(fmt::string_view format, fmt::format_args args);

  DiagEngine *engine;
  Diagnostic *diagnostic;
};

/// Collects diagnostics. Reports of one code at one range are one diagnostic,
/// so a mistake that touches 2,048 links gives one message.
class DiagEngine {
public:
  /// Past this many of a severity, more are only counted.
  static constexpr size_t maxShown = 50;

  template <typename... Args>
  [[gnu::cold]] DiagBuilder report(const DiagCode &code, SourceRange range,
                                   fmt::format_string<Args...> format,
                                   Args &&...args) {
    return reportFormatted(code, range, format, fmt::make_format_args(args...));
  }

  /// Says something that is no fault, such as which columns were not read.
  void remark(std::string message) { said.push_back(std::move(message)); }
  llvm::ArrayRef<std::string> remarks() const { return said; }

  /// All that `DiagBuilder::remedy` was told.
  const std::set<LockRelease> &remedies() const { return releases; }
  /// Ends each remedy's help with the command for releases of its kind.
  void
  finishRemedies(llvm::function_ref<std::string(LockRelease::What)> commandFor);

  /// Gives a warning another severity or, with none, silences it. Call it
  /// before the warning can be reported.
  void setPolicy(const DiagCode &warning, std::optional<Severity> severity);
  /// Makes errors of the warnings that have no policy of their own.
  void denyWarnings() { warningsAreErrors = true; }

  /// None for a warning that is silenced.
  std::optional<Severity> severityOf(const DiagCode &code) const;
  /// Whether a report would be shown, rather than counted or silenced.
  bool wouldShow(const DiagCode &code, SourceRange range) const;

  /// An empty engine with the same policies, for work on another thread.
  DiagEngine fork() const;
  /// Takes over what a fork has, as if that were reported here and now.
  void absorb(DiagEngine &&forked);

  bool hasErrors() const { return count(Severity::Error) > 0; }
  /// Distinct diagnostics, shown or not.
  size_t count(Severity severity) const {
    return counts[static_cast<size_t>(severity)];
  }
  /// Those to show, in the order reported.
  const std::deque<Diagnostic> &diagnostics() const { return shown; }

private:
  friend class DiagBuilder;
  struct OpenHelp {
    Diagnostic *diagnostic = nullptr;
    size_t index = 0;
    LockRelease::What what = LockRelease::What::Row;
  };

  DiagBuilder reportFormatted(const DiagCode &code, SourceRange range,
                              fmt::string_view format, fmt::format_args args);

  std::deque<Diagnostic> shown;
  std::vector<std::string> said;
  std::set<LockRelease> releases;
  std::vector<OpenHelp> openHelps;
  /// Null for a diagnostic past `maxShown`.
  std::map<std::pair<const DiagCode *, SourceRange>, Diagnostic *> reported;
  std::map<const DiagCode *, std::optional<Severity>> policies;
  size_t counts[2] = {};
  bool warningsAreErrors = false;
};

} // namespace fabc
