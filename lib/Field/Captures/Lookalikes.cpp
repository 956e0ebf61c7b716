// What to say of a file that no reader knows.
#include "CaptureReaders.h"

namespace fabc::capture {
namespace {

struct UnreadFormat {
  /// Text that gives it away.
  llvm::StringLiteral mark, what, instead;
};

constexpr llvm::StringLiteral takeIbNetDiscover = "capture `ibnetdiscover`",
                              takeDatabase =
                                  "give `ibdiagnet2.db_csv` of the same run",
                              takeLldp = "capture `show lldp neighbors detail`";

constexpr UnreadFormat lookalikes[] = {
    {"%PDF-", "a PDF", "save the table as CSV or .xlsx"},
    {"fabc_lock_v", "a lock file", "give it in place of the spec"},
    {"Hldtme", "a list of CDP neighbours", takeLldp},
    {"Holdtme", "a list of CDP neighbours", takeLldp},
    {"<lldp-neighbors-information", "LLDP as Junos's XML",
     "capture it with `| display json`"},
    {"<lldp label=", "LLDP as lldpd's XML", "capture `lldpctl -f json0`"},
    {"<html", "a web page", "save the table as CSV or .xlsx"},
    {"<?xml", "XML", "capture it as JSON or text"},
    {"{ SW Ports:", "a subnet manager's .lst file", takeIbNetDiscover},
    {"{ CA Ports:", "a subnet manager's .lst file", takeIbNetDiscover},
    {" Port Name=", "ibdiagnet's .cables or .pm file", takeDatabase},
    {"-I- Discovering", "ibdiagnet's log", takeDatabase},
    {"CA type:", "the output of ibstat, which has no peers", takeIbNetDiscover},
    {"Infiniband device '", "the output of ibstatus, which has no peers",
     takeIbNetDiscover},
    {"Errors for 0x", "the output of ibqueryerrors",
     "run ibdiagnet, and give its `ibdiagnet2.db_csv`"},
    {" port 0 lid ", "the output of ibswitches, which has no links",
     takeIbNetDiscover},
    {"Supported link modes:", "the output of ethtool without `-m`",
     "capture `ethtool -m`"},
    {"command not found", "an error from a shell", "run the command again"},
    {"Permission denied", "an error from a shell", "run the command as root"},
    {"Invalid input", "an error from a switch", "run the command again"},
    {"Invalid command", "an error from a switch", "run the command again"},
    {"lldp", "LLDP in a form that is not read",
     "capture it as JSON, or on the device's neighbours"},
};

void listFormats(DiagBuilder &diag) {
  diag.detail("these are read: ibnetdiscover, iblinkinfo, and ibdiagnet2's "
              "net_dump, net_dump_ext and db_csv")
      .detail("the LLDP of lldpd, SONiC, Cumulus, EOS, NX-OS, Junos and OS10")
      .detail("modules from mlxlink, `ethtool -m`, SONiC and EOS; PTM's "
              "topology.dot; cut sheets as CSV or .xlsx");
}

} // namespace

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
  constexpr size_t bytesLookedAt = 1 << 16;
  const llvm::StringRef head = input.text.take_front(bytesLookedAt);
  const auto *like = llvm::find_if(lookalikes, [&](const UnreadFormat &each) {
    return head.contains_insensitive(each.mark);
  });
  const bool isTold = like != std::end(lookalikes);
  DiagBuilder diag = input.diags.report(
      diag::UnknownFormat, start, "{}",
      isTold ? fmt::format("this seems to be {}", like->what)
             : "this is no output of ibnetdiscover, iblinkinfo or LLDP, and no "
               "cut sheet with known headings");
  listFormats(diag);
  diag.help("{}", isTold ? llvm::StringRef(like->instead)
                         : llvm::StringRef(
                               "head the columns of a sheet a_device, a_port, "
                               "b_device and b_port, or name them: `--column "
                               "a_device=Host,a_port=2,...`"));
}

void reportUnknownJson(const Input &input, SourceRange start) {
  DiagBuilder diag = input.diags.report(
      diag::UnknownFormat, start,
      "this JSON is not a list of LLDP neighbours or of modules");
  listFormats(diag);
  diag.help("capture `lldpctl -f json0`, `nv show interface lldp -o json` or "
            "`show lldp neighbors | json`");
}

} // namespace fabc::capture
