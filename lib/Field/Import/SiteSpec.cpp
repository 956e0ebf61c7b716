#include "fabc/Field/SiteSpec.h"

#include "Folding.h"
#include "Site.h"

#include "fabc/Support/Codes/Inputs.h"
#include "fabc/Support/DiagPrinter.h"
#include "fabc/Support/Names.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

#include <set>

namespace fabc::site {
namespace {

using Position = Pattern::Position;

llvm::StringRef spelling(SiteRole role) {
  static constexpr llvm::StringLiteral words[] = {"server", "node", "leaf",
                                                  "spine", "core"};
  return words[static_cast<size_t>(role)];
}

std::string fileNameOf(const SourceManager &sources, FileId file) {
  return printable(llvm::sys::path::filename(sources.nameOf(file)));
}

class SiteSpecWriter {
public:
  SiteSpecWriter(const Site &found, const Survey &source,
                 const SourceManager &files, const SiteSpecOptions &choices,
                 llvm::raw_ostream &stream)
      : site(found), survey(source), sources(files), options(choices),
        out(stream) {}

  /// Returns where the opening comments end.
  size_t write() {
    writeOrigin();
    const size_t endOfRemarks = out.tell();
    writeRoles();
    writeDevices();
    writeLinks();
    writeHostnames();
    writeGuids();
    return endOfRemarks;
  }

private:
  void writeOrigin() {
    for (const Capture &capture : survey.captures)
      print(out, "# Imported from {} ({}): {}{}.\n",
            fileNameOf(sources, capture.file), capture.format,
            counted(capture.links, "link"),
            capture.internalLinks ? fmt::format(", and {} inside switches",
                                                grouped(capture.internalLinks))
                                  : "");
    out << (llvm::any_of(site.devices,
                         [](const SiteDevice &device) {
                           return device.statedRole.has_value();
                         })
                ? "# Roles are the sheet's, or else inferred from the wiring.\n"
                : "# Roles are inferred from the wiring.\n");
    for (const auto &[range, reason, help] : site.skipped)
      print(out, "# Skipped {}: {}.\n", placeInComment(sources, range),
            printable(reason));
  }

  /// The card of a chassis; null for any other part.
  const Part *cardOf(const Part *part) const {
    if (!part)
      return nullptr;
    const auto *bay = llvm::find_if(
        part->bays, [](const Bay &each) { return isSet(each.card); });
    return bay == part->bays.end() ? nullptr
                                   : &options.parts->catalog[bay->card];
  }

  void writeImports() {
    std::set<llvm::StringRef> catalogs;
    bool hasEthernet = false, hasChassis = false;
    for (const auto &[role, parts] : partsOfRole)
      for (const Part *part : parts)
        if (part) {
          catalogs.insert(catalogDeclaring(part->name));
          hasChassis |= cardOf(part) != nullptr;
        }
    for (const SiteDevice &device : site.devices)
      hasEthernet |= device.part && isSet(device.heardModel);
    if (catalogs.empty()) {
      if (partsOfRole.contains(SiteRole::Node))
        out << '\n';
      return;
    }
    out << '\n';
    for (const llvm::StringRef catalog : catalogs)
      print(out, "import {}\n", catalog);
    out << "\n# A dump gives a switch's model, not its airflow: check each "
           "order number.\n";
    if (hasChassis)
      out << "# Nor does it give a chassis's line cards: these are the first "
             "that have its ports.\n";
    if (hasEthernet)
      out << "# A port's name may not show that its cage is split: check the "
             "splits and speeds.\n";
  }

  void writeRole(llvm::StringRef role, const Part &part) {
    const Part *card = cardOf(&part);
    print(out, "role {} = {}{}\n", role, spellName(part.name),
          card ? fmt::format(" < cards {} >", spellName(card->name)) : "");
  }

  /// Cards are a role's, so a chassis that shares its tier with other parts
  /// gets a role of its own.
  void setChassisApart() {
    for (const SiteDevice &device : site.devices)
      if (cardOf(device.part) && partsOfRole[device.role].size() > 1)
        chassisRoles.try_emplace(
            device.part,
            chassisRoles.empty()
                ? "chassis"
                : fmt::format("chassis{}", chassisRoles.size() + 1));
    for (auto &[role, parts] : partsOfRole)
      std::erase_if(
          parts, [&](const Part *part) { return chassisRoles.contains(part); });
  }

  llvm::StringRef roleOf(const SiteDevice &device) const {
    const auto *own = chassisRoles.find(device.part);
    return own == chassisRoles.end() ? spelling(device.role)
                                     : llvm::StringRef(own->second);
  }

  void writeRoles() {
    for (const SiteDevice &device : site.devices)
      partsOfRole[device.role].insert(device.part);
    writeImports();
    setChassisApart();

    for (const auto &[role, parts] : partsOfRole)
      if (parts.size() == 1 && *parts.begin())
        writeRole(spelling(role), **parts.begin());
      else if (role == SiteRole::Node && !parts.empty())
        out << "role node # a host or a switch: the file does not say\n";
    for (const auto &[part, role] : chassisRoles)
      writeRole(role, *part);
    std::vector<Pattern> changes;
    for (const SiteDevice &device : site.devices)
      if (device.part && !chassisRoles.contains(device.part) &&
          partsOfRole[device.role].size() > 1)
        addDevice(changes.emplace_back().text("set "), device,
                  Position::Subject)
            .text(" part " + spellName(device.part->name));
    writeFolded(changes, "");
  }

  Pattern &addDevice(Pattern &pattern, const SiteDevice &device,
                     Position position) const {
    return pattern.text(roleOf(device))
        .text(" ")
        .name(spellName(device.name), position);
  }

  void writeFolded(llvm::ArrayRef<Pattern> patterns, llvm::StringRef indent) {
    for (const std::string &statement : fold(patterns))
      out << indent << statement << '\n';
  }

  void writeDevices() {
    std::vector<Pattern> declarations;
    for (const SiteDevice &device : site.devices)
      addDevice(declarations.emplace_back(), device, Position::Subject);
    out << '\n';
    writeFolded(declarations, "");
  }

  void addEnd(Pattern &pattern, const SiteEnd &end, Position position) const {
    addDevice(pattern, site.devices[end.device], position);
    if (!end.adapter.empty())
      pattern.text(" nic ").name(spellName(end.adapter), position);
    if (end.port.empty())
      return;
    pattern.text(".");
    if (end.port.size() <= 4 && end.port.front() != '0' &&
        llvm::all_of(end.port, llvm::isDigit))
      pattern.name(end.port, Position::PortNumber);
    else
      pattern.name(spellName(end.port), Position::Elsewhere);
  }

  /// The sheet's label if that is new, else the usual one if that is; empty for
  /// the usual one.
  std::string labelOf(const SiteLink &link) {
    const SiteEnd &a = link.ends[0];
    std::string usual = site.devices[a.device].name;
    for (const std::string &piece : {a.adapter, a.port})
      if (!piece.empty())
        usual += "-" + piece;
    std::string label = printable(survey.names[link.sighting->label]);
    if (label.empty() || !labels.insert(label).second) {
      label = usual;
      for (unsigned copy = 2; !labels.insert(label).second; ++copy)
        label = fmt::format("{} ({})", usual, copy);
    }
    return label == usual ? "" : label;
  }

  Pattern patternOf(const SiteLink &link, Speed usualSpeed) {
    Pattern pattern;
    addEnd(pattern, link.ends[0], Position::Subject);
    addEnd(pattern.text(" -> "), link.ends[1], Position::Elsewhere);
    const Sighting &sighting = *link.sighting;
    if (sighting.speed && sighting.speed != usualSpeed)
      pattern.text(" speed " + sighting.speed.str());
    if (sighting.length)
      pattern.text(" length " + sighting.length.str());
    if (const std::string label = labelOf(link); !label.empty()) {
      const std::string spelt = spellName(label);
      pattern.text(" label ").name(spelt == label ? '"' + label + '"' : spelt,
                                   Position::Elsewhere);
    }
    return pattern;
  }

  /// The commonest among InfiniBand links; zero if none has one.
  Speed networkSpeed() const {
    std::map<Speed, size_t> counts;
    for (const SiteLink &link : site.links)
      if (link.isInfiniBand && link.sighting->speed)
        ++counts[link.sighting->speed];
    const auto most = llvm::max_element(counts, llvm::less_second());
    return most == counts.end() ? Speed() : most->first;
  }

  /// The pieces that the InfiniBand switches form.
  size_t planes() const {
    llvm::IntEqClasses pieces(site.devices.size());
    std::set<size_t> switches, leaders;
    for (const SiteLink &link : site.links) {
      const auto &[a, b] = link.ends;
      if (!link.isInfiniBand || !b.adapter.empty())
        continue;
      switches.insert(b.device);
      if (a.adapter.empty())
        pieces.join(a.device, b.device);
    }
    for (const size_t device : switches)
      leaders.insert(pieces.findLeader(device));
    return leaders.size();
  }

  void writeLinks() {
    const Speed speed = networkSpeed();
    std::vector<Pattern> inNetwork, others;
    for (const SiteLink &link : site.links)
      if (speed && link.isInfiniBand)
        inNetwork.push_back(patternOf(link, speed));
      else
        others.push_back(patternOf(link, {}));

    if (speed) {
      const size_t count = planes();
      print(out, "\nnetwork fabric infiniband {}{} <\n", speed,
            count > 1 ? fmt::format(" planes {}", count) : "");
      writeFolded(inNetwork, "  ");
      out << ">\n";
    }
    if (!others.empty())
      out << '\n';
    writeFolded(others, "");
  }

  void writeHostnames() {
    llvm::StringRef lead =
        "\n# The exports cannot hold these names, and use the "
        "host names instead.\n";
    for (const SiteDevice &device : site.devices)
      if (!device.hostname.empty())
        print(out, "{}set {} {} hostname {}\n", std::exchange(lead, ""),
              roleOf(device), spellName(device.name),
              spellString(device.hostname));
  }

  void writeGuids() {
    // An adapter exists only if a link names it.
    std::set<std::pair<size_t, llvm::StringRef>> linked;
    for (const SiteLink &link : site.links)
      for (const SiteEnd &end : link.ends)
        linked.emplace(end.device, end.adapter);
    llvm::StringRef gap = "\n";
    for (const auto &[index, device] : llvm::enumerate(site.devices))
      for (const auto &[adapter, guid] : device.guids)
        if (adapter.empty() || linked.contains({index, adapter}))
          print(out, "{}set {} {}{} guid \"{}\"\n", std::exchange(gap, ""),
                roleOf(device), spellName(device.name),
                adapter.empty() ? "" : " nic " + spellName(adapter),
                ir::spellGuid(guid));
  }

  const Site &site;
  const Survey &survey;
  const SourceManager &sources;
  const SiteSpecOptions &options;
  llvm::raw_ostream &out;
  std::map<SiteRole, std::set<const Part *>> partsOfRole;
  llvm::MapVector<const Part *, std::string> chassisRoles;
  llvm::StringSet<> labels;
};

} // namespace
} // namespace fabc::site

std::string fabc::placeInComment(const SourceManager &sources,
                                 SourceRange range) {
  return fmt::format("{}:{}", site::fileNameOf(sources, range.file),
                     sources.locate(range.file, range.begin).line);
}

fabc::SiteSpec fabc::writeSiteSpec(const Survey &survey,
                                   const SourceManager &sources,
                                   const SiteSpecOptions &options,
                                   DiagEngine &diags) {
  site::Site found = site::nameSite(survey);
  for (const auto &[range, reason, help] :
       llvm::drop_begin(found.skipped, survey.skipped.size())) {
    DiagBuilder diag = diags.report(diag::SkippedRow, range,
                                    "this link is skipped: {}", reason);
    if (!help.empty())
      diag.help("{}", help);
  }
  for (std::string &note : found.notes)
    diags.remark(std::move(note));
  llvm::stable_sort(found.skipped, [](const auto &left, const auto &right) {
    return left.range < right.range;
  });
  site::assignRoles(found);
  if (options.parts) {
    site::assignParts(found, survey, *options.parts);
    site::assignEthernetParts(found, survey, *options.parts);
  }

  SiteSpec spec;
  llvm::raw_string_ostream out(spec.text);
  spec.endOfRemarks =
      site::SiteSpecWriter(found, survey, sources, options, out).write();
  spec.skipped = std::move(found.skippedLinks);
  return spec;
}
