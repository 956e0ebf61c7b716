#include "CaptureReaders.h"

namespace fabc::capture {

void Input::reportDamaged(llvm::StringRef line) const {
  if (text.drop_front(rangeOf(line).end).ltrim().empty())
    diags
        .report(diag::TruncatedFile, rangeOf(line),
                "the file ends in the middle of this line")
        .help("capture it again, straight into a file");
  else
    diags
        .report(diag::DamagedLine, rangeOf(line),
                "this is not a whole line of {} output", capture().format)
        .help("a terminal may have wrapped or cut it: capture the output "
              "straight into a file");
}

void Input::add(const PortReading &reading) const {
  survey.readings.add(reading);
  ++capture().ports;
  capture().modules += isSet(reading.part) || reading.isUnreadable ? 1 : 0;
}

void Input::reportShort(llvm::StringRef line, llvm::StringRef message) const {
  DiagBuilder diag = diags.report(options.acceptsPartial ? diag::PartialCapture
                                                         : diag::TruncatedFile,
                                  rangeOf(line), "{}", message);
  if (!options.acceptsPartial)
    diag.help("capture it again, or pass `--partial` to use what it has");
}

void Input::skip(SourceRange row, std::string reason) const {
  diags.report(diag::SkippedRow, row, "this row is skipped: {}", reason);
  survey.skipped.push_back({row, std::move(reason)});
}

void Input::note(llvm::StringRef message) const {
  survey.notes.push_back(fmt::format("{}: {}", sources.nameOf(file), message));
}

llvm::StringRef takeLine(llvm::StringRef &rest) {
  const char *end = rest.begin();
  while (end != rest.end() && *end != '\n' && *end != '\r')
    ++end;
  llvm::StringRef line = rest.take_front(end - rest.begin());
  rest = rest.substr(line.size() + 1);
  while (!line.empty() && llvm::isSpace(line.back()))
    line = line.drop_back();
  return line;
}

uint64_t LineScanner::hex() {
  accept("0x");
  uint64_t value = 0;
  isGood &= !take(llvm::isHexDigit).getAsInteger(16, value);
  return value;
}

llvm::StringRef LineScanner::cutAt(size_t position, size_t gap) {
  if (position == llvm::StringRef::npos) {
    isGood = false;
    return {};
  }
  const llvm::StringRef before = rest.take_front(position);
  rest = rest.drop_front(position + gap);
  return before;
}

SeenNodeId NamedNodes::get(llvm::StringRef name) {
  auto [entry, isNew] = byName.try_emplace(name.lower());
  if (isNew) {
    SeenNode node;
    node.capture = input.id;
    node.name = node.description = input.intern(name);
    entry->second = input.survey.nodes.add(node);
  }
  return entry->second;
}

} // namespace fabc::capture
