// Tells what a file is, and gives it to its reader.
#include "CaptureReaders.h"
#include "Columns.h"
#include "HostPrefixes.h"

#include "fabc/Formats/SheetFile.h"
#include "fabc/Support/InputFile.h"
#include "fabc/Support/Stage.h"

namespace fabc {
namespace capture {
namespace {

struct CaptureFormat {
  bool (*recognises)(llvm::StringRef line);
  void (*read)(const Input &input);
};
constexpr CaptureFormat dumpFormats[] = {{isTopologyLine, readTopology},
                                         {isPortListLine, readPortList},
                                         {isLinkInfoLine, readLinkInfo},
                                         {isNetDumpLine, readNetDump},
                                         {isPortFiguresLine, readPortFigures},
                                         {isDatabaseLine, readDatabase},
                                         {isPtmLine, readPtm},
                                         {isDeviceLogLine, readDeviceLog}};

/// That of the first line that gives one away; or null.
const CaptureFormat *formatOf(llvm::StringRef text) {
  while (!text.empty()) {
    const llvm::StringRef line = takeLine(text).ltrim();
    for (const CaptureFormat &format : dumpFormats)
      if (format.recognises(line))
        return &format;
  }
  return nullptr;
}

bool readDump(const Input &input) {
  const CaptureFormat *format = formatOf(input.text);
  if (format)
    format->read(input);
  return format != nullptr;
}

class CaptureOpener {
public:
  const CaptureOptions &options;
  SourceManager &sources;
  DiagEngine &diags;
  Survey &survey;

  void open(FileId file, const CaptureHints &hints) const {
    const SheetFile book = unpackSheets(file, hints.sheet, sources, diags);
    if (book.isWorkbook())
      readWorkbook(book);
    else if (requireText(file, sources, diags) && !readByHost(file, hints))
      read(file, hints);
  }

private:
  void read(FileId file, const CaptureHints &hints) const {
    Capture record;
    record.file = file;
    const Input input{
        file,   sources.textOf(file),       hints, options, sources, diags,
        survey, survey.captures.add(record)};
    const size_t errors = diags.count(Severity::Error);

    // A header is looked for in the first rows only, so it is the cheaper test;
    // but columns chosen by position would fit any text.
    const bool isKnown = sources.isWorksheet(file) ? readCutSheet(input)
                         : options.columns.empty()
                             ? readCutSheet(input) || readDump(input)
                             : readDump(input) || readCutSheet(input);
    if (!isKnown)
      reportUnknown(input);
    else if (diags.count(Severity::Error) == errors &&
             input.capture().links + input.capture().ports == 0 &&
             input.capture().scope != Capture::Scope::Neighbours)
      diags.report(diag::NoLinks, {file, 0, 0}, "this file lists no links")
          .help("check that all of it was saved, and that its tool could reach "
                "the fabric");
  }

  /// Beside an acceptance record, other sheets hold the plan, and would pass
  /// the links that the record fails.
  void readWorkbook(const SheetFile &book) const {
    const auto isCutSheet = [&](Sheet::Row row) {
      return findColumns(row, options.columns).has_value();
    };
    const auto isRecord = [&](Sheet::Row row) {
      return findColumn(row, "observed_wiring") && isCutSheet(row);
    };
    const bool hasRecord = llvm::any_of(book.sheets, [&](FileId sheet) {
      return Sheet::openAt(sheet, sources, diags, isRecord).has_value();
    });
    for (const FileId sheet : book.sheetsWith(
             [&](Sheet::Row row) {
               return hasRecord ? isRecord(row) : isCutSheet(row);
             },
             "`a_device`, `a_port`, `b_device` and `b_port`", sources, diags))
      read(sheet, {});
  }

  /// False unless the file is what several hosts have printed.
  bool readByHost(FileId file, const CaptureHints &hints) const {
    const std::vector<HostOutput> outputs = splitByHost(sources.textOf(file));
    if (llvm::none_of(outputs, [](const HostOutput &output) {
          return !output.host.empty() && formatOf(output.text);
        }))
      return false;
    const bool isNamedByUser =
        !hints.device.empty() &&
        llvm::count_if(outputs, [](const HostOutput &output) {
          return !output.host.empty();
        }) == 1;
    for (const auto &[host, text, offset] : outputs) {
      const SourceRange start{file, offset, offset};
      const bool isCapture = formatOf(text) != nullptr;
      if (isCapture && !host.empty())
        read(sources.addPart(file, host, text),
             {isNamedByUser ? hints.device : host, hints.port, {}});
      else if (isCapture)
        diags.report(diag::SkippedRow, start,
                     "the lines that name no host are skipped");
      else if (!host.empty())
        diags.report(
            diag::SkippedRow, start,
            "the lines of `{}` are skipped: they are no capture that is read",
            host);
    }
    return true;
  }
};

} // namespace
} // namespace capture

std::unique_ptr<llvm::MemoryBuffer>
withPlainText(std::unique_ptr<llvm::MemoryBuffer> file) {
  llvm::StringRef rest = file->getBuffer();
  if (isArchive(rest) || (!rest.contains('\x1B') && !rest.contains('\xA0')))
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

void readCapture(FileId file, const CaptureHints &hints,
                 const CaptureOptions &options, SourceManager &sources,
                 DiagEngine &diags, Survey &survey) {
  const Stage stage("reading a capture");
  survey.sources = &sources;
  capture::CaptureOpener{options, sources, diags, survey}.open(file, hints);
}

llvm::Expected<Survey> readSurvey(llvm::vfs::FileSystem &files,
                                  llvm::ArrayRef<std::string> operands,
                                  const CaptureOptions &options,
                                  SourceManager &sources, DiagEngine &diags) {
  Survey survey;
  for (const llvm::StringRef operand : operands) {
    const auto [device, rest] = splitNamedPath(files, operand);
    const SheetPath path(files, rest);
    CaptureHints hints{device, {}, path.sheet};
    // A device that is named after its MAC address has more colons.
    if (hints.device.count(':') == 1)
      std::tie(hints.device, hints.port) = hints.device.split(':');
    InputFile contents = readInputFileOrStdin(files, path.file);
    if (!contents)
      return contents.takeError();
    readCapture(sources.add(path.file == "-" ? "<stdin>" : path.file.str(),
                            withPlainText(std::move(*contents))),
                hints, options, sources, diags, survey);
  }
  return survey;
}

} // namespace fabc
