// The topology.dot of Cumulus Linux's Prescriptive Topology Manager: a graph
// whose edges are `"leaf1":"swp1" -- "spine1":"swp3"`.
#include "CaptureReaders.h"

namespace fabc::capture {
namespace {

class PtmReader {
public:
  explicit PtmReader(const Input &source)
      : input(source), nodes(source), rest(source.text) {}

  void read() {
    unsigned depth = 0;
    llvm::StringRef last = rest.take_front(0);
    for (skipFiller(); !rest.empty(); skipFiller()) {
      last = rest.take_front();
      if (rest.consume_front("{"))
        ++depth;
      else if (rest.consume_front("}"))
        depth -= depth > 0 ? 1 : 0;
      else if (rest.starts_with("["))
        skipAttributes();
      else if (startsName())
        readEdges();
      else
        rest = rest.drop_front();
    }
    if (depth > 0)
      input.reportShort(last, "the graph ends here, without its `}`");
  }

private:
  struct GraphEnd {
    llvm::StringRef device, port;
  };

  void skipFiller() {
    while (true) {
      rest = rest.ltrim();
      if (rest.starts_with("//") || rest.starts_with("#"))
        takeLine(rest);
      else if (rest.consume_front("/*"))
        rest = rest.split("*/").second;
      else
        return;
    }
  }

  bool accept(llvm::StringRef token) {
    skipFiller();
    return rest.consume_front(token);
  }

  static bool isInName(char c) {
    return llvm::isAlnum(c) || !llvm::isASCII(c) ||
           llvm::StringRef("_./-").contains(c);
  }
  bool startsName() const {
    return rest.starts_with("\"") ||
           (!rest.empty() && rest.front() != '-' && isInName(rest.front()));
  }

  llvm::StringRef takeName() {
    skipFiller();
    const bool isQuoted = rest.consume_front("\"");
    size_t size = 0;
    while (size < rest.size() &&
           (isQuoted ? rest[size] != '"'
                     : isInName(rest[size]) && !startsArrow(rest.substr(size))))
      size += isQuoted && rest[size] == '\\' ? 2 : 1;
    const llvm::StringRef name = rest.take_front(size);
    rest = rest.substr(size + (isQuoted ? 1 : 0));
    return name;
  }

  static bool startsArrow(llvm::StringRef text) {
    return text.starts_with("--") || text.starts_with("->");
  }

  void skipAttributes() {
    while (!rest.empty() && !rest.consume_front("]"))
      if (rest.starts_with("\""))
        takeName();
      else
        rest = rest.drop_front();
  }

  GraphEnd takeEnd() {
    const llvm::StringRef device = takeName();
    return {device, accept(":") ? takeName() : ""};
  }

  /// Any other statement starts with a name too, and is passed over.
  void readEdges() {
    const SourceRange range = input.rangeOf(rest.take_front());
    for (GraphEnd from = takeEnd(); accept("--") || accept("->");) {
      const GraphEnd to = takeEnd();
      if (from.device.empty() || from.port.empty() || to.device.empty() ||
          to.port.empty()) {
        input.skip(range, "it does not name a device and a port at each end");
      } else {
        Sighting sighting;
        sighting.ends = {
            SeenEnd{nodes.get(from.device), input.intern(from.port)},
            SeenEnd{nodes.get(to.device), input.intern(to.port)}};
        sighting.range = range;
        input.add(sighting);
      }
      from = to;
    }
  }

  const Input &input;
  NamedNodes nodes;
  llvm::StringRef rest;
};

} // namespace

bool isPtmLine(llvm::StringRef text) {
  LineScanner line(text);
  line.accept("strict ");
  if (!line.accept("graph") && !line.accept("digraph"))
    return false;
  const llvm::StringRef name = line.remainder().split('{').first.trim();
  return name.starts_with("\"") || !name.contains(' ');
}

void readPtm(const Input &input) {
  input.recognise("PTM topology", Capture::Scope::Sheet);
  PtmReader(input).read();
}

} // namespace fabc::capture
