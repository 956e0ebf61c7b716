// break-fabric SPEC...         prints the breaches of each compiled spec
// break-fabric --damage SPEC   does so after each kind of damage to its fabric
#include "fabc/Driver/Compile.h"
#include "fabc/IR/Floor.h"
#include "fabc/IR/Verifier.h"

using namespace fabc;
using namespace fabc::ir;

namespace {

template <typename Id> constexpr Id first = static_cast<Id>(0);

/// The links of verifier.test: two to one cage, two through panels, and two
/// between devices with no parts.
Link &link(Fabric &fabric, unsigned index) {
  return fabric.links[static_cast<LinkId>(index)];
}

Segment &segment(Fabric &fabric, unsigned ofLink, unsigned index = 0) {
  return fabric.segmentsToChange(link(fabric, ofLink))[index];
}

struct Damage {
  const char *name;
  void (*apply)(Fabric &);
};

constexpr Damage damages[] = {
    {"none", [](Fabric &) {}},
    {"role", [](Fabric &f) { f.devices[first<DeviceId>].role = RoleId::None; }},
    {"chain",
     [](Fabric &f) { f.adapters[first<AdapterId>].next = first<AdapterId>; }},
    {"host",
     [](Fabric &f) { f.devices[link(f, 0).a().device].isOmitted = true; }},
    {"end", [](Fabric &f) { link(f, 1).ends[0].adapter = first<AdapterId>; }},
    {"patch", [](Fabric &f) { f.patches.back().link = first<LinkId>; }},
    {"rows", [](Fabric &f) { f.pinned.rows.resize(3); }},
    {"ids", [](Fabric &f) { f.pinned.cableIds.add(Symbol::None); }},
    {"mounts", [](Fabric &f) { f.floor = std::make_shared<Floor>(); }},
    {"cages", [](Fabric &f) { f.cages.add({}); }},
    {"port", [](Fabric &f) { link(f, 0).ends[1].port = PortId::None; }},
    {"cage", [](Fabric &f) { link(f, 0).ends[1].cage = link(f, 2).b().cage; }},
    {"mode", [](Fabric &f) { link(f, 0).modes[0] = ModeId::None; }},
    {"lane", [](Fabric &f) { link(f, 1).ends[1] = link(f, 0).b(); }},
    {"plain", [](Fabric &f) { link(f, 5).ends[1] = link(f, 4).b(); }},
    {"split", [](Fabric &f) { f.cages[link(f, 0).a().cage].ways = 2; }},
    {"module",
     [](Fabric &f) {
       f.cages[first<CageId>].module = f.cables[first<CableId>].part;
     }},
    {"part", [](Fabric &f) { f.cables[first<CableId>].part = PartId::None; }},
    {"cable", [](Fabric &f) { segment(f, 0).cable = f.cables.nextId(); }},
    {"leg", [](Fabric &f) { segment(f, 0).leg = 1; }},
    {"unplugged", [](Fabric &f) { segment(f, 2, 1).leg = 2; }},
    {"order", [](Fabric &f) { segment(f, 2).cable = first<CableId>; }},
    {"position", [](Fabric &f) { segment(f, 3, 1).leg = 0; }},
    {"omitted",
     [](Fabric &f) { f.adapters[link(f, 1).a().adapter].isOmitted = true; }},
    {"phase", [](Fabric &f) { link(f, 4).phase = PhaseId{1}; }},
    {"idle", [](Fabric &f) { link(f, 0).segmentCount = 0; }},
};

bool show(llvm::StringRef title, const std::string &spec,
          void (*damage)(Fabric &)) {
  CompileOptions options;
  options.spec = spec;
  const auto compiled = llvm::expectedToOptional(
      compile(*llvm::vfs::getRealFileSystem(), options));
  if (!compiled || (*compiled)->diags.hasErrors()) {
    print(llvm::errs(), "{} does not compile\n", spec);
    return false;
  }
  Fabric &fabric = (*compiled)->fabric;
  damage(fabric);
  const std::vector<std::string> breaches =
      findBreaches(fabric, Progress::Settled);
  print(llvm::outs(), "{}: {}\n", title,
        breaches.empty() ? "sound" : listed(breaches));
  return true;
}

} // namespace

int main(int count, char **words) {
  const std::vector<std::string> arguments(words + 1, words + count);
  bool isFine = !arguments.empty();
  if (arguments.size() == 2 && arguments[0] == "--damage")
    for (const Damage &damage : damages)
      isFine &= show(damage.name, arguments[1], damage.apply);
  else
    for (const std::string &spec : arguments)
      isFine &= show(spec, spec, damages[0].apply);
  return isFine ? 0 : 1;
}
