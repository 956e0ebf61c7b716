#include "CaptureReaders.h"

#include "fabc/Formats/Sheet.h"
#include "fabc/Support/InputFile.h"
#include "fabc/Support/Stage.h"

namespace fabc {
namespace capture {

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

namespace {

struct CaptureFormat {
  bool (*recognises)(llvm::StringRef line);
  void (*read)(const Input &input);
};
constexpr CaptureFormat dumpFormats[] = {{isTopologyLine, readTopology},
                                         {isPortListLine, readPortList},
                                         {isLinkInfoLine, readLinkInfo},
                                         {isLldpLine, readLldp}};

/// Reads the file as the format of the first line that gives one away.
bool readDump(const Input &input) {
  for (llvm::StringRef rest = input.text; !rest.empty();) {
    const llvm::StringRef line = takeLine(rest).ltrim();
    for (const CaptureFormat &format : dumpFormats)
      if (format.recognises(line)) {
        format.read(input);
        return true;
      }
  }
  return false;
}

void reportUnknown(const Input &input) {
  const SourceRange start{input.file, 0, 0};
  if (input.text.trim().empty()) {
    input.diags.report(diag::UnknownFormat, start, "this file is empty");
    return;
  }
  if (!input.options.columns.empty()) {
    input.diags
        .report(diag::MissingColumn, start,
                "no row of this file has the columns that `--column` names")
        .help("a column is a heading, `HEADING#2` for the second of that "
              "heading, or a position from 1");
    return;
  }
  input.diags
      .report(diag::UnknownFormat, start,
              "this is no output of ibnetdiscover, iblinkinfo or LLDP, and no "
              "cut sheet with known headings")
      .help("head the columns of a sheet a_device, a_port, b_device and "
            "b_port, or name them: `--column a_device=Host,a_port=2,...`");
}

} // namespace
} // namespace capture

std::unique_ptr<llvm::MemoryBuffer>
withPlainText(std::unique_ptr<llvm::MemoryBuffer> file) {
  llvm::StringRef rest = file->getBuffer();
  if (!rest.contains('\x1B') && !rest.contains('\xA0'))
    return file;
  std::string plain;
  while (!rest.empty()) {
    if (rest.consume_front("\x1B[")) {
      rest = rest.ltrim("0123456789;?");
      rest =
          rest.drop_front(!rest.empty() && llvm::isAlpha(rest.front()) ? 1 : 0);
    } else if (rest.consume_front("\xC2\xA0")) {
      plain += ' ';
    } else {
      plain += rest.front();
      rest = rest.drop_front();
    }
  }
  return llvm::MemoryBuffer::getMemBufferCopy(plain);
}

void readCapture(FileId file, llvm::StringRef device,
                 const CaptureOptions &options, const SourceManager &sources,
                 DiagEngine &diags, Survey &survey) {
  const Stage stage("reading a capture");
  if (!requireText(file, sources, diags))
    return;
  survey.sources = &sources;
  Capture record;
  record.file = file;
  const capture::Input input{
      file,   sources.textOf(file),       device, options, sources, diags,
      survey, survey.captures.add(record)};
  const size_t errors = diags.count(Severity::Error);

  // A header is looked for in the first rows only, so it is the cheaper test;
  // but columns chosen by position would fit any text.
  const bool isKnown =
      options.columns.empty()
          ? capture::readCutSheet(input) || capture::readDump(input)
          : capture::readDump(input) || capture::readCutSheet(input);
  if (!isKnown)
    capture::reportUnknown(input);
  else if (diags.count(Severity::Error) == errors &&
           input.capture().links == 0 &&
           input.capture().scope != Capture::Scope::Neighbours)
    diags.report(diag::NoLinks, {file, 0, 0}, "this file lists no links")
        .help("check that all of it was saved, and that its tool could reach "
              "the fabric");
}

llvm::Expected<Survey> readSurvey(llvm::vfs::FileSystem &files,
                                  llvm::ArrayRef<std::string> operands,
                                  const CaptureOptions &options,
                                  SourceManager &sources, DiagEngine &diags) {
  Survey survey;
  for (const llvm::StringRef operand : operands) {
    llvm::StringRef device, path = operand;
    if (operand.contains('=') && !files.exists(operand))
      std::tie(device, path) = operand.split('=');
    InputFile contents = readInputFileOrStdin(files, path);
    if (!contents)
      return contents.takeError();
    readCapture(sources.add(path == "-" ? "<stdin>" : path.str(),
                            withPlainText(std::move(*contents))),
                device, options, sources, diags, survey);
  }
  return survey;
}

} // namespace fabc
