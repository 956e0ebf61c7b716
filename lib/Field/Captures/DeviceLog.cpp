// A terminal log, or the bare output, of commands that devices run on
// themselves. It may hold several commands, and several devices.
#include "Lldp.h"
#include "ModuleLists.h"

namespace fabc::capture {
namespace {

/// Junos prints `{master:0}` above its prompt, and OpenSM's lists have braces.
bool startsJson(llvm::StringRef text) {
  if (!text.consume_front("{"))
    return false;
  text = text.ltrim();
  return text.empty() || text.front() == '"' || text.front() == '}';
}

class DeviceLogReader {
public:
  explicit DeviceLogReader(const Input &source)
      : input(source), reporter(source), neighbours(reporter),
        entries(neighbours), modules(reporter), rest(source.text) {}

  void read() {
    while (!rest.empty()) {
      const llvm::StringRef whole = takeLine(rest), line = whole.ltrim();
      if (startsJson(line)) {
        // Taking the line again for each of its objects would be quadratic.
        rest = input.text.drop_front(input.rangeOf(line).begin);
        do
          readJson();
        while (startsJson(rest.ltrim()));
      } else if (const llvm::StringRef host = reporter.hostOfPrompt(line);
                 !host.empty()) {
        finish();
        reporter.setPrompted(host);
        modules.readLine(line, rest);
      } else if (isLldpTableHeader(line)) {
        readLldpTable(neighbours, whole, rest);
      } else {
        entries.readLine(line);
        modules.readLine(line, rest);
      }
    }
    finish();
  }

private:
  void finish() {
    entries.finish();
    modules.flush();
  }

  void readJson() {
    rest = rest.ltrim();
    const llvm::StringRef start = rest.take_front();
    if (const std::optional<llvm::json::Value> root =
            takeJson(rest, input.rangeOf(start), input.diags);
        root && !readLldpJson(neighbours, &*root, start) &&
        !modules.readJson(&*root, start))
      reportUnknownJson(input, input.rangeOf(start));
  }

  const Input &input;
  Reporter reporter;
  Neighbours neighbours;
  LldpEntries entries;
  ModuleLists modules;
  llvm::StringRef rest;
};

} // namespace

bool isDeviceLogLine(llvm::StringRef line) {
  return startsJson(line) || isLldpTableHeader(line) ||
         LldpEntries::recognises(line) || ModuleLists::recognises(line);
}

void readDeviceLog(const Input &input) {
  input.recognise("LLDP", Capture::Scope::Neighbours);
  DeviceLogReader(input).read();
}

} // namespace fabc::capture
