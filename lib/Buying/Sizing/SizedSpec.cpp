#include "fabc/Buying/SizedSpec.h"

#include "SizingSteps.h"

#include "fabc/Catalog/Media.h"
#include "fabc/Support/DiagPrinter.h"
#include "fabc/Support/Names.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <set>

namespace fabc {
namespace {

size_t digitsOf(uint32_t number) { return std::to_string(number).size(); }

/// "[01..32]" or "[G=1..8]", padded to `width`; just "1" for one number that
/// binds no index.
std::string span(uint32_t first, uint32_t last, size_t width,
                 llvm::StringRef index = "") {
  if (first == last && index.empty())
    return fmt::format("{:0{}}", first, width);
  return fmt::format("[{}{}{:0{}}..{:0{}}]", index, index.empty() ? "" : "=",
                     first, width, last, width);
}

std::string upTo(uint32_t last, llvm::StringRef index = "") {
  return span(1, last, digitsOf(last), index);
}

/// The longest row of evenly numbered names that starts with `name`, as a
/// range, and takes them out of `names`.
std::string takeRow(llvm::StringRef name, llvm::StringSet<> &names) {
  constexpr uint32_t longestStep = 8;
  const llvm::StringRef letters = name.rtrim("0123456789");
  const llvm::StringRef digits = name.substr(letters.size());
  const auto numbered = [&](uint32_t number) {
    return fmt::format("{}{:0{}}", letters, number, digits.size());
  };
  uint32_t first = 0, step = 1, count = 1;
  if (digits.getAsInteger(10, first) || spellName(name) != name ||
      letters.empty())
    return spellName(name);
  for (uint32_t tried = 1; tried <= longestStep; ++tried) {
    uint32_t length = 1;
    while (names.contains(numbered(first + length * tried)))
      ++length;
    if (length > count)
      std::tie(step, count) = std::pair(tried, length);
  }
  for (uint32_t index = 0; index < count; ++index)
    names.erase(numbered(first + index * step));
  std::string range = span(first, first + (count - 1) * step, digits.size());
  if (step > 1)
    range.insert(range.size() - 1, fmt::format(" by {}", step));
  return letters.str() + range;
}

/// "J[01..16]", or "J[01..61 by 4], J[02..62 by 4]".
std::string nameCages(llvm::ArrayRef<CageSpec> cages) {
  llvm::StringSet<> left;
  for (const CageSpec &cage : cages)
    left.insert(cage.name);
  std::vector<std::string> rows;
  for (const CageSpec &cage : cages)
    if (left.contains(cage.name))
      rows.push_back(takeRow(cage.name, left));
  return llvm::join(rows, ", ");
}

bool isOrdered(const Part *part) {
  return !part->module || !part->module->isBuiltIn;
}

/// The pieces of a name that are there, with hyphens between them.
std::string hyphenated(std::initializer_list<llvm::StringRef> pieces) {
  return llvm::join(
      llvm::make_filter_range(
          pieces, [](llvm::StringRef piece) { return !piece.empty(); }),
      "-");
}

template <typename Parts> std::string nameParts(const Parts &parts) {
  std::vector<std::string> names;
  for (const Part *part : llvm::make_filter_range(parts, isOrdered))
    names.push_back(spellName(part->name));
  return llvm::join(names, ", ");
}

class SizedSpecWriter {
public:
  SizedSpecWriter(const SizeRequest &wanted, const Sizing &sizing,
                  const Catalog &catalog, MediaStyle how)
      : request(wanted), hardware(sizing.hardware), shape(sizing.shape),
        style(how) {
    media.insert_range(hardware.down.parts);
    if (shape.tiers > 1)
      media.insert_range(hardware.up->parts);
    media.remove_if(std::not_fn(isOrdered));
    if (!request.switchPart->bays.empty())
      lineCard = &catalog[request.switchPart->bays.front().card];
  }

  std::string write(const SourceManager &sources, llvm::StringRef partsFile) {
    writeSummary();
    writeImports(sources, partsFile);
    writeRoles();
    line("network compute {} {}{} <", spelling(hardware.protocol),
         hardware.down.speed,
         hasPlanes() ? fmt::format(" planes {}", request.planes) : "");
    if (style == MediaStyle::Use) {
      auto modulesFirst = llvm::to_vector(media);
      std::stable_partition(modulesFirst.begin(), modulesFirst.end(),
                            [](const Part *part) { return part->module; });
      line("use {}", nameParts(modulesFirst));
    }
    line("length {} # assumed, until there is a floor plan\n", request.length);
    writeHostLinks();
    writeSwitchLinks();
    line(">\n");
    writeIntent();
    return std::move(text);
  }

private:
  template <typename... Args>
  void line(fmt::format_string<Args...> format, Args &&...args) {
    text += fmt::vformat(format, fmt::make_format_args(args...)) + '\n';
  }

  bool hasGroups() const { return shape.groups > 1; }
  bool hasRails() const { return hardware.rails > 1; }
  bool hasPlanes() const { return request.planes > 1; }
  char lastPlane() const { return static_cast<char>('A' + request.planes - 1); }
  /// The pieces of a name that bind the plane, and that repeat it.
  std::string everyPlane() const {
    return hasPlanes() ? fmt::format(R"([X="A".."{}"])", lastPlane()) : "";
  }
  llvm::StringRef samePlane() const { return hasPlanes() ? "<X>" : ""; }

  void writeSummary() {
    const uint64_t gpus = uint64_t{request.hosts} * hardware.host->gpus;
    line("# {}{} on {}.", counted(request.hosts, "host"),
         gpus > 0 ? " with " + counted(gpus, "GPU") : "",
         counted(hardware.rails, "rail"));
    if (hasPlanes())
      line("# Each adapter runs as {} x {}, with a port in each of the planes "
           "A {} {}.",
           request.planes, hardware.down.speed,
           request.planes == 2 ? "and" : "to", lastPlane());
    if (shape.tiers == 1)
      line("# One switch is enough{}: {} of its {} are in use.",
           hasPlanes() ? " for a plane" : "", request.hosts * hardware.rails,
           counted(shape.downPorts, "port"));
    else
      writeTiers();
    if (shape.heldPorts > 0)
      line("# Held back for growth: {} of each leaf.",
           counted(shape.heldPorts, "host port"));
    const size_t dataCages =
        llvm::count_if(request.switchPart->cages, [](const CageSpec &cage) {
          return !cage.type->isManagement;
        });
    if (dataCages > hardware.cages.size())
      line("# Only the cages {} of a switch are counted.",
           printable(nameCages(hardware.cages)));
    writeIdleBandwidth();
  }

  /// Ports that run below what their cages could make for more switches.
  void writeIdleBandwidth() {
    const CageType &type = *hardware.cages.front().type;
    int64_t most = 0;
    for (const PortMode &mode : type.modes)
      if (mode.protocol == hardware.protocol)
        most = std::max(most, mode.speed.thousandths *
                                  sizing::mostPortsIn(type, mode));
    const Cabling &down = hardware.down;
    if (down.speed.thousandths * down.portsPerCage < most)
      line("# A cage of a leaf gives hosts {} x {}, though it can carry {}.",
           down.portsPerCage, down.speed, Speed{most});
  }

  /// "16 leaves and 8 spines"
  std::string countSwitches(uint64_t planes) const {
    std::vector<std::string> tiers = {
        counted(planes * shape.groups * shape.leavesPerGroup, "leaf", "leaves"),
        counted(planes * shape.pods * shape.spines.switches, "spine")};
    if (shape.tiers == 3)
      tiers.push_back(counted(
          planes * shape.spines.switches * shape.cores.switches, "core"));
    return listed(tiers);
  }

  void writeTiers() {
    line("# {} tiers: {}.", shape.tiers == 2 ? "Two" : "Three",
         countSwitches(request.planes));
    if (hasPlanes())
      line("# A plane has {}.", countSwitches(1));
    line("# A leaf has {} x {} down and {} x {} up.", shape.downPorts,
         hardware.down.speed, shape.upPorts, hardware.up->speed);
    if (railsPerLeaf() > 1)
      line("# {} rails share a leaf.", railsPerLeaf());
    if (!hasPlanes() && shape.pods * shape.spines.switches == 1)
      line("# The one spine is a single point of failure.");
  }

  void writeImports(const SourceManager &sources, llvm::StringRef partsFile) {
    auto parts = llvm::to_vector(media);
    parts.append({hardware.host, hardware.card, request.switchPart, lineCard});
    std::set<llvm::StringRef> catalogs;
    for (const Part *part : parts)
      if (part && sources.isBuiltIn(part->range.file))
        // "<catalog>/nvidia/switches.fab"
        catalogs.insert(sources.nameOf(part->range.file)
                            .split('/')
                            .second.take_while(llvm::isAlnum));
    for (const llvm::StringRef catalog : catalogs)
      line("import {}", catalog);
    if (!partsFile.empty())
      line("import {}", spellString(partsFile));
    std::vector<std::string> discontinued;
    for (const Part *part : parts)
      if (part && part->lifecycle == Lifecycle::Discontinued)
        discontinued.push_back(printable(part->name));
    if (!discontinued.empty())
      line("allow discontinued-part # ask whether {} can still be had",
           listed(discontinued));
    line("");
  }

  /// An empty list of cages makes no pool.
  void writeSwitchRole(llvm::StringRef role, llvm::ArrayRef<CageSpec> down = {},
                       llvm::ArrayRef<CageSpec> up = {}) {
    std::vector<std::string> properties;
    if (lineCard)
      properties.push_back("cards " + spellName(lineCard->name));
    if (!down.empty())
      properties.push_back("pool down = " + nameCages(down));
    if (!up.empty())
      properties.push_back("pool up = " + nameCages(up));
    line("role {} = {}{}", role, spellName(request.switchPart->name),
         properties.empty()
             ? ""
             : fmt::format(" < {} >", llvm::join(properties, "; ")));
  }

  bool leafHasPools() const {
    return shape.tiers > 1 || shape.downCages.size() < hardware.cages.size();
  }

  void writeRoles() {
    line("role server = {}", spellName(hardware.host->name));
    if (hardware.card)
      line("role nic = {}", spellName(hardware.card->name));
    if (leafHasPools())
      writeSwitchRole("leaf", shape.downCages, shape.upCages);
    else
      writeSwitchRole("leaf");
    if (shape.tiers == 2)
      writeSwitchRole("spine");
    if (shape.tiers == 3) {
      writeSwitchRole("spine", hardware.cages.take_front(shape.spineDownCages),
                      hardware.cages.drop_front(shape.spineDownCages));
      writeSwitchRole("core");
    }
    line("");
  }

  std::string clauses(const Cabling &cabling, uint32_t count) const {
    std::string words;
    if (count > 1)
      words += fmt::format(" count {}", count);
    if (cabling.speed != hardware.down.speed)
      words += fmt::format(" speed {}", cabling.speed);
    if (style == MediaStyle::Via)
      words += " via " + nameParts(cabling.parts);
    return words;
  }

  uint32_t railsPerLeaf() const {
    return hardware.rails / shape.leavesPerGroup;
  }

  /// A leaf's name has its plane, its group and its place in that, where there
  /// are several.
  std::string leafName(llvm::StringRef group, llvm::StringRef place) const {
    if (shape.tiers == 1 && !hasPlanes())
      return "L1";
    return "L" + hyphenated({everyPlane(), hasGroups() ? group : "",
                             shape.leavesPerGroup > 1 ? place : ""});
  }

  void writeHostLinks() {
    const std::string links = fmt::format(
        "server S{} nic {}{} -> leaf {}{}", upTo(shape.hostsPerGroup),
        hardware.adapterLetters,
        span(1, hardware.rails, 1,
             hardware.adapterLetters == "N" || !hasRails() ? "" : "N"),
        leafName("<G>", railsPerLeaf() == 1
                            ? "<N>"
                            : fmt::format("<(N-1)/{}+1>", railsPerLeaf())),
        clauses(hardware.down, 1));
    if (hasGroups())
      line("group G{} < {} >", upTo(shape.groups), links);
    else
      line("{}", links);
  }

  void writeSwitchLinks() {
    if (shape.tiers == 1)
      return;
    const std::string leaves =
        leafName(upTo(shape.groups, shape.tiers == 3 ? "G" : ""),
                 span(1, shape.leavesPerGroup, 1));
    const std::string spines = upTo(shape.spines.switches);
    if (shape.tiers == 2) {
      line("leaf {} -> spine P{}{}", leaves, hyphenated({samePlane(), spines}),
           clauses(*hardware.up, shape.spines.linksEach));
      return;
    }
    line("\n# A pod of {} has its own spines. The K-th spines of all pods "
         "share cores.",
         counted(shape.groupsPerPod, "group"));
    const std::string pod = fmt::format("<(G-1)/{}+1>", shape.groupsPerPod);
    line("leaf {} -> spine P{}{}", leaves,
         hyphenated({samePlane(), pod, spines}),
         clauses(*hardware.up, shape.spines.linksEach));
    line("spine P{} -> core C{}{}",
         hyphenated({everyPlane(), span(1, shape.pods, 1),
                     upTo(shape.spines.switches, "K")}),
         hyphenated({samePlane(), "<K>", upTo(shape.cores.switches)}),
         clauses(*hardware.up, shape.cores.linksEach));
  }

  void writeIntent() {
    const uint32_t inLast =
        request.hosts - (shape.groups - 1) * shape.hostsPerGroup;
    if (inLast < shape.hostsPerGroup)
      line(
          "omit server G{}-S{} # their ports stay free\n", shape.groups,
          span(inLast + 1, shape.hostsPerGroup, digitsOf(shape.hostsPerGroup)));
    line("assert count(server) == {}", request.hosts);
    const Number &ratio = request.oversubscription;
    if (shape.tiers > 1)
      line("assert oversubscription(leaf) <= {}{}", ratio.numerator,
           ratio.denominator > 1 ? fmt::format(" / {}", ratio.denominator)
                                 : "");
    // `free` counts an empty cage as its native ports, and an empty bay as
    // none.
    if (shape.heldPorts > 0 && !lineCard &&
        hardware.down.portsPerCage == hardware.cages.front().type->ports)
      line("assert free(leaf{}) >= {}", leafHasPools() ? ", down" : "",
           shape.heldPorts);
  }

  const SizeRequest &request;
  const Hardware &hardware;
  const Topology &shape;
  MediaStyle style;
  const Part *lineCard = nullptr;
  llvm::SetVector<const Part *> media;
  std::string text;
};

} // namespace

std::string writeSizedSpec(const SizeRequest &request, const Sizing &sizing,
                           const Catalog &catalog, const SourceManager &sources,
                           llvm::StringRef partsFile, MediaStyle style) {
  return SizedSpecWriter(request, sizing, catalog, style)
      .write(sources, partsFile);
}

} // namespace fabc
