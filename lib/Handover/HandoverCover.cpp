#include "HandoverCover.h"

#include "fabc/Analysis/Summary.h"
#include "fabc/Emit/Subject.h"

namespace fabc {
namespace {

using Section = WorkbookCover::Section;

Section describeDesign(const EmitInput &input, llvm::StringRef digest) {
  const std::string scope = describeScope(input);
  return {.heading = {"Design"},
          .lines = {{"Name", specNameOf(input.sources)},
                    {"Digest", digest.str()},
                    {"Whole design", summarize(input.fabric, {})},
                    {"This workbook", scope.empty() ? "all of it" : scope}}};
}

Section listContents(const HandoverTally &tally) {
  Section contents{{"Contents"}, WorkbookCover::Kind::Contents};
  for (const HandoverTally::Entry &sheet : tally.sheets)
    contents.lines.push_back(
        {sheet.name.str(),
         fmt::format("{}. {}", counted(sheet.count, sheet.row, sheet.rows),
                     sheet.use)});
  return contents;
}

Section listParts(const HandoverTally &tally) {
  Section totals{{"Parts"}};
  for (const auto &[category, parts] : tally.parts)
    totals.lines.push_back(
        {category,
         fmt::format("{} to install{}", grouped(parts.installed),
                     parts.spare == 0
                         ? ""
                         : fmt::format(", {} spare", grouped(parts.spare)))});
  return totals;
}

Section explainUse() {
  return {
      .heading = {"How to use it"},
      .lines = {
          {"Before you start",
           "Check that the design at the foot of each page is the current one, "
           "which \"fabc emit digest\" prints. If it is not, ask for new "
           "pages."},
          {"Headings", "Blue is end a, and green is end b. Yellow is for you "
                       "to fill in."},
          {"On paper", "Sign and date each page when its rows are done."},
          {"On a screen",
           "Fill in a copy, since the next build replaces this file. The "
           "copy can be read back with --assets, and by \"fabc verify\"."}}};
}

Section askForSignatures() {
  return {{"Sign-off", "Name, signature and date"},
          WorkbookCover::Kind::Signatures,
          {{"Installed by"}, {"Checked by"}, {"Accepted by"}}};
}

} // namespace

WorkbookCover makeHandoverCover(const EmitInput &input, llvm::StringRef digest,
                                const HandoverTally &tally) {
  WorkbookCover cover{"Installation and handover",
                      {describeDesign(input, digest), listContents(tally),
                       listParts(tally), explainUse(), askForSignatures()}};
  llvm::erase_if(cover.sections,
                 [](const Section &section) { return section.lines.empty(); });
  return cover;
}

} // namespace fabc
