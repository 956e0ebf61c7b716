#include "fabc/Support/Diagnostics.h"

namespace fabc {

std::string Diagnostic::describeRepeats() const {
  if (repeats == 0 || repeatNoun.empty())
    return {};
  const char *plural = repeatNoun.ends_with("ch") ? "es" : "s";
  return fmt::format("and {} more {}{}", grouped(repeats), repeatNoun,
                     repeats == 1 ? "" : plural);
}

std::vector<Diagnostic::Note>
Diagnostic::notesWithMakes(const SourceManager &sources) const {
  std::vector<Note> all;
  std::set<SourceRange> told;
  const auto addMakes = [&](SourceRange place) {
    for (const auto &[make, call] : sources.makesOf(place)) {
      if (!told.insert(make).second)
        return;
      all.push_back({encloses(make, range) ? SourceRange() : make,
                     fmt::format("in `make {}`", call)});
    }
  };
  addMakes(range);
  for (const Note &note : notes) {
    all.push_back(note);
    addMakes(note.range);
  }
  return all;
}

void DiagBuilder::addNote(SourceRange range, fmt::string_view format,
                          fmt::format_args args) {
  diagnostic->notes.push_back({range, fmt::vformat(format, args)});
}

void DiagBuilder::addHelp(fmt::string_view format, fmt::format_args args) {
  diagnostic->helps.push_back(fmt::vformat(format, args));
}

DiagBuilder &DiagBuilder::fix(SourceRange range, llvm::StringRef replacement) {
  if (diagnostic && range.isValid())
    diagnostic->fixes.push_back({range, replacement.str()});
  return *this;
}

DiagBuilder &DiagBuilder::suggest(llvm::StringRef name, SourceRange range) {
  if (!name.empty())
    help("did you mean `{}`?", name).fix(range, name);
  return *this;
}

DiagBuilder &DiagBuilder::remedy(LockRelease::What what, llvm::StringRef name,
                                 llvm::StringRef purpose) {
  assert(engine && "only a report can have a remedy");
  engine->releases.insert({what, name.str()});
  if (diagnostic) {
    engine->openHelps.push_back({diagnostic, diagnostic->helps.size(), what});
    diagnostic->helps.push_back(purpose.str());
  }
  return *this;
}

DiagBuilder &DiagBuilder::counting(llvm::StringRef noun) {
  if (diagnostic)
    diagnostic->repeatNoun = noun;
  return *this;
}

void DiagEngine::finishRemedies(
    llvm::function_ref<std::string(LockRelease::What)> commandFor) {
  for (const auto &[diagnostic, index, what] : std::exchange(openHelps, {}))
    diagnostic->helps[index] += fmt::format(", run `{}`", commandFor(what));
}

void DiagEngine::setPolicy(const DiagCode &warning,
                           std::optional<Severity> severity) {
  policies[&warning] = severity;
}

std::optional<Severity> DiagEngine::severityOf(const DiagCode &code) const {
  if (code.severity == Severity::Error)
    return Severity::Error;
  if (auto policy = policies.find(&code); policy != policies.end())
    return policy->second;
  return warningsAreErrors ? Severity::Error : Severity::Warning;
}

bool DiagEngine::wouldShow(const DiagCode &code, SourceRange range) const {
  const std::optional<Severity> severity = severityOf(code);
  return severity && count(*severity) < maxShown &&
         !reported.contains({&code, range});
}

DiagEngine DiagEngine::fork() const {
  DiagEngine forked;
  forked.policies = policies;
  forked.warningsAreErrors = warningsAreErrors;
  return forked;
}

void DiagEngine::absorb(DiagEngine &&forked) {
  assert(forked.releases.empty() && "remedies are not carried over");
  size_t uncounted[] = {forked.counts[0], forked.counts[1]};
  for (Diagnostic &diagnostic : forked.shown) {
    const auto severity = static_cast<size_t>(diagnostic.severity);
    --uncounted[severity];
    auto [entry, isNew] =
        reported.try_emplace({diagnostic.code, diagnostic.range}, nullptr);
    if (!isNew && diagnostic.range.isValid()) {
      if (entry->second)
        entry->second->repeats += diagnostic.repeats + 1;
    } else if (++counts[severity] <= maxShown) {
      entry->second = &shown.emplace_back(std::move(diagnostic));
    }
  }
  // What the fork could not show is past the limit here too.
  for (const auto &[key, diagnostic] : forked.reported)
    if (const std::optional<Severity> severity = severityOf(*key.first);
        severity && !diagnostic && !reported.try_emplace(key, nullptr).second &&
        key.second.isValid())
      --uncounted[static_cast<size_t>(*severity)];
  for (auto [count, more] : llvm::zip(counts, uncounted))
    count += more;
  llvm::append_range(said, forked.said);
}

DiagBuilder DiagEngine::reportFormatted(const DiagCode &code, SourceRange range,
                                        fmt::string_view format,
                                        fmt::format_args args) {
  const std::optional<Severity> severity = severityOf(code);
  if (!severity)
    return DiagBuilder(nullptr, this);

  auto [entry, isNew] = reported.try_emplace({&code, range}, nullptr);
  // Reports with no place cannot be told to be repeats, so each is kept.
  if (!isNew && range.isValid()) {
    if (entry->second)
      ++entry->second->repeats;
    return DiagBuilder(nullptr, this);
  }
  if (++counts[static_cast<size_t>(*severity)] > maxShown)
    return DiagBuilder(nullptr, this);

  Diagnostic &diagnostic = shown.emplace_back();
  diagnostic.code = &code;
  diagnostic.severity = *severity;
  diagnostic.range = range;
  diagnostic.message = fmt::vformat(format, args);
  entry->second = &diagnostic;
  return DiagBuilder(&diagnostic, this);
}

} // namespace fabc
