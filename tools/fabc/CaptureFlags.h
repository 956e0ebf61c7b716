// The options of the commands that read discovery dumps and cut sheets.
#pragma once

#include "Command.h"

#include "fabc/Field/Capture.h"

namespace fabc::tool {

class CaptureFlags {
public:
  llvm::Expected<Survey> read(Operands files, SourceManager &sources,
                              DiagEngine &diags,
                              const ir::Fabric *design = nullptr) const {
    CaptureOptions options;
    options.design = design;
    options.acceptsPartial = partial;
    for (const std::string &choice : columns)
      if (llvm::Error error = options.columns.add(choice))
        return error;
    return readSurvey(*llvm::vfs::getRealFileSystem(), files, options, sources,
                      diags);
  }

private:
  cl::list<std::string> columns{
      "column", cl::CommaSeparated, cl::value_desc("FIELD=COLUMN"),
      cl::desc(
          "where a cut sheet has a_device, a_port, b_device, b_port, "
          "label, speed, length, a_module, b_module, cable, a_role or b_role")};
  cl::opt<bool> partial{
      "partial", cl::desc("accept a dump that is cut short or an excerpt")};
};

} // namespace fabc::tool
