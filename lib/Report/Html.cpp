// The report: embed/report/page.html with its {{slots}} filled in.
#include "PageData.h"

#include "fabc/Analysis/Summary.h"
#include "fabc/Emit/SharedFacts.h"
#include "fabc/Emit/Subject.h"
#include "fabc/Formats/Xml.h"
#include "fabc/Support/EmbeddedFile.h"
#include "fabc/Support/Version.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/SHA256.h"

namespace fabc {

llvm::ArrayRef<EmbeddedFile> embeddedReportFiles();

namespace {

using namespace report;

/// The page's files whose names end so, one after another.
std::string pageFiles(llvm::StringRef suffix) {
  std::string text;
  for (const EmbeddedFile &file : embeddedReportFiles())
    if (file.name.ends_with(suffix))
      text += file.text;
  return text;
}

class PageWriter {
public:
  PageWriter(const EmitInput &source, llvm::raw_ostream &stream)
      : input(source), out(stream), scene(source),
        networks(foldNetworks(source.fabric, source.selection, scene.tiers)),
        trays(FillScale::of(source.fabric, source.selection)),
        script(pageFiles(".js")), omission(explainOmission()) {}

  void write() {
    const std::string page = pageFiles(".html");
    for (llvm::StringRef rest = page; !rest.empty();) {
      const auto [text, tail] = rest.split("{{");
      out << text;
      llvm::StringRef slot;
      std::tie(slot, rest) = tail.split("}}");
      fill(slot);
    }
  }

private:
  /// Empty if the page has every link and device.
  std::string explainOmission() const {
    size_t links = 0;
    for (const FoldedNetwork &network : networks)
      for (const GroupLinks &bundle : network.bundles)
        links += bundle.links;
    const size_t devices = llvm::count(scene.stressed, true);
    if (links <= mostDetailedLinks && devices <= mostDetailedDevices)
      return {};
    const bool byLinks = links > mostDetailedLinks;
    return fmt::format(
        "This fabric has {}. Past {}, the report leaves out the schedule, "
        "front panels and rack elevations. Narrow it with --network or "
        "--phase, or use fabc emit schedule.",
        byLinks ? counted(links, "link") : counted(devices, "device"),
        grouped(byLinks ? mostDetailedLinks : mostDetailedDevices));
  }

  void fill(llvm::StringRef slot) {
    if (slot == "title")
      writeText(specNameOf(input.sources));
    else if (slot == "kind")
      out << (input.options.site ? "Verification" : "Fabric");
    else if (slot == "summary")
      writeText(summarize(input.fabric, input.selection));
    else if (slot == "scope")
      writeText(describeScope(input));
    else if (slot == "design")
      writeText(input.facts->digest());
    else if (slot == "omission")
      writeText(omission);
    else if (slot == "version")
      writeText(version());
    else if (slot == "style")
      out << pageFiles(".css");
    else if (slot == "script")
      out << script;
    else if (slot == "scriptHash")
      out << llvm::encodeBase64(
          llvm::SHA256::hash(llvm::arrayRefFromStringRef(script)));
    else if (slot == "pictures")
      writePictures();
    else if (slot == "data")
      writeData();
  }

  void writeText(llvm::StringRef text) { out << XmlText{text}; }

  /// As inert text, which the page parses when it is wanted: thousands of racks
  /// would take seconds. Names are escaped, so none can end the element.
  void writePicture(llvm::StringRef id, const Canvas &canvas,
                    llvm::StringRef title) {
    print(out, R"(<script id="{}" type="image/svg+xml">)", id);
    canvas.write(out, title);
    out << "</script>\n";
  }

  void writePictures() {
    const ir::Fabric &fabric = input.fabric;
    for (const FoldedNetwork &network : networks)
      writePicture(
          fmt::format("topology-{}", indexOf(network.network)),
          drawTopology(scene, network),
          fmt::format("Topology of {}", fabric.nameOf(network.network)));
    if (hasFloorPlan(scene)) {
      writePicture("floor-plan", drawFloorPlan(scene), "Floor plan");
      if (trays)
        writePicture("floor-fill", drawFloorPlan(scene, {.fill = &*trays}),
                     "Fill of trays");
    }
    if (!omission.empty())
      return;
    for (const RackTotals &totals : scene.racks) {
      const ir::DeviceId rack = fabric.floor->racks[totals.rack].device;
      writePicture(fmt::format("rack-{}", indexOf(rack)),
                   drawElevation(scene, totals),
                   fmt::format("Rack {}", fabric.nameOf(rack)));
    }
  }

  void writeData() {
    PageData data;
    addSummary(data, input, scene, networks, trays ? &*trays : nullptr);
    addDetails(data, input, scene, networks, omission.empty());
    addSiteState(data, input, omission.empty());
    data.write(out);
  }

  const EmitInput &input;
  llvm::raw_ostream &out;
  const Scene scene;
  const std::vector<FoldedNetwork> networks;
  const std::optional<FillScale> trays;
  const std::string script, omission;
};

void writeHtml(const EmitInput &input, llvm::raw_ostream &out) {
  PageWriter(input, out).write();
}

} // namespace

extern const Backend htmlBackend = {
    .name = "html",
    .summary = "a report to browse: pictures, front panels, parts and links",
    .fileName = "report.html",
    .inBuild = InBuild::Always,
    .write = writeHtml,
};

} // namespace fabc
