// What the readers of captures share.
#pragma once

#include "fabc/Field/Capture.h"
#include "fabc/Support/Codes/Inputs.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc::capture {

/// The file being read, and where its content goes.
struct Input {
  FileId file;
  llvm::StringRef text;
  CaptureHints hints;
  const CaptureOptions &options;
  const SourceManager &sources;
  DiagEngine &diags;
  Survey &survey;
  CaptureId id;

  Capture &capture() const { return survey.captures[id]; }
  void recognise(llvm::StringRef format, Capture::Scope scope) const {
    capture().format = format;
    capture().scope = scope;
  }
  /// `part` lies in `text`.
  SourceRange rangeOf(llvm::StringRef part) const {
    const auto begin = static_cast<uint32_t>(part.data() - text.data());
    return {file, begin, static_cast<uint32_t>(begin + part.size())};
  }
  /// `None` for no text.
  ir::Symbol intern(llvm::StringRef name) const {
    return name.empty() ? ir::Symbol::None : survey.names.intern(name);
  }
  void add(const Sighting &sighting) const {
    survey.sightings.add(sighting);
    ++capture().links;
  }
  void add(const PortReading &reading) const;

  /// Reports a line that starts as a record does, but is not whole.
  void reportDamaged(llvm::StringRef line) const;
  /// Reports a list that lacks some of itself, which `--partial` accepts.
  void reportShort(llvm::StringRef line, llvm::StringRef message) const;
  /// Reports a row that gives no link, and keeps it for the record.
  void skip(SourceRange row, std::string reason) const;
  /// Says something of the whole file that is no fault in it.
  void note(llvm::StringRef message) const;
};

/// Takes the next line off `rest`, without its ending or trailing blanks. CRLF
/// gives an empty line too, which no format minds.
llvm::StringRef takeLine(llvm::StringRef &rest);
/// The same, past any empty lines.
inline llvm::StringRef takeFullLine(llvm::StringRef &rest) {
  rest = rest.ltrim("\r\n");
  return takeLine(rest);
}

/// Whether it is dashes, and perhaps blanks.
inline bool isRule(llvm::StringRef line) {
  return line.contains('-') &&
         line.find_first_not_of("- \t") == llvm::StringRef::npos;
}

/// Takes the tokens of a line from the left, passing over blanks. A failure is
/// sticky, so that a whole line can be read before it is tested.
class LineScanner {
public:
  explicit LineScanner(llvm::StringRef line) : rest(line) {}

  bool accept(llvm::StringRef token) {
    skipBlanks();
    return rest.consume_front(token);
  }
  void expect(llvm::StringRef token) { isGood &= accept(token); }
  llvm::StringRef digits() {
    return take([](char c) { return c >= '0' && c <= '9'; });
  }
  llvm::StringRef word() {
    return take([](char c) { return c != ' ' && c != '\t'; });
  }
  uint64_t hex();
  /// The text before the next `token`, which is taken too.
  llvm::StringRef upTo(llvm::StringRef token) {
    return cutAt(rest.find(token), token.size());
  }
  llvm::StringRef upToLast(llvm::StringRef token) {
    return cutAt(rest.rfind(token), token.size());
  }

  llvm::StringRef remainder() const { return rest.ltrim(); }
  explicit operator bool() const { return isGood; }

private:
  void skipBlanks() {
    while (!rest.empty() && (rest.front() == ' ' || rest.front() == '\t'))
      rest = rest.drop_front();
  }
  template <typename Test> llvm::StringRef take(Test belongs) {
    skipBlanks();
    size_t length = 0;
    while (length < rest.size() && belongs(rest[length]))
      ++length;
    isGood &= length > 0;
    return cutAt(length, 0);
  }
  llvm::StringRef cutAt(size_t position, size_t gap);

  llvm::StringRef rest;
  bool isGood = true;
};

/// Nodes that are known by name alone, in any letter case.
class NamedNodes {
public:
  explicit NamedNodes(const Input &source) : input(source) {}
  SeenNodeId get(llvm::StringRef name);

private:
  const Input &input;
  llvm::StringMap<SeenNodeId> byName;
};

// Each `is` function tells a line that only its format has.
bool isTopologyLine(llvm::StringRef line);
void readTopology(const Input &input);
bool isPortListLine(llvm::StringRef line);
void readPortList(const Input &input);
bool isLinkInfoLine(llvm::StringRef line);
void readLinkInfo(const Input &input);
bool isNetDumpLine(llvm::StringRef line);
void readNetDump(const Input &input);
bool isPortFiguresLine(llvm::StringRef line);
void readPortFigures(const Input &input);
bool isDatabaseLine(llvm::StringRef line);
void readDatabase(const Input &input);
bool isPtmLine(llvm::StringRef line);
void readPtm(const Input &input);
/// What devices print of themselves: their LLDP neighbours and their modules.
bool isDeviceLogLine(llvm::StringRef line);
void readDeviceLog(const Input &input);
/// False, with nothing reported, if the file has no header of a cut sheet.
bool readCutSheet(const Input &input);

/// Says what a file that no reader knows seems to be, and which are read.
void reportUnknown(const Input &input);
/// Likewise, of JSON that starts there.
void reportUnknownJson(const Input &input, SourceRange start);

} // namespace fabc::capture
