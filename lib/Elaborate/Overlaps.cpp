#include "Overlaps.h"

namespace fabc::elab {

void MakeOverlaps::note(const ast::Name &name, ir::DeviceId device) {
  if (!context.sources.makeOf(name.range).isValid())
    return;
  const ir::Fabric &fabric = context.eval.fabric;
  const ir::SiteId own = context.devices.siteOf(&name, name.range),
                   first = fabric.devices[device].site;
  ++declared[own];
  if (fabric.sites[first].file == name.range.file || !declared.contains(first))
    return;
  Overlap &overlap = overlaps[{own, first}];
  if (overlap.count++ == 0)
    overlap.example = device;
}

void MakeOverlaps::report() const {
  const ir::Fabric &fabric = context.eval.fabric;
  const SourceManager &sources = context.sources;
  const auto makeAt = [&](ir::SiteId site) {
    return sources.inUsersFile(sources.makeOf(fabric.sites[site]));
  };
  for (const auto &[sites, overlap] : overlaps) {
    const auto [own, first] = sites;
    const uint64_t ownCount = declared.lookup(own),
                   firstCount = declared.lookup(first);
    const ir::Device &device = fabric.devices[overlap.example];
    const llvm::StringRef role = fabric.roles[device.role].name;
    if (device.kind == ir::DeviceKind::Switch)
      context.eval.diags
          .report(
              diag::OverlappingMakes, makeAt(own),
              "this declares the {} `{}`, as an earlier `make` does, so the "
              "two share one switch",
              role, fabric.nameOf(overlap.example))
          .note(makeAt(first), "the earlier one is here")
          .help("to keep them apart, give one a `prefix` if it takes one, or "
                "put it in a `group`");
    else if (overlap.count != ownCount || overlap.count != firstCount)
      context.eval.diags
          .report(diag::OverlappingMakes, makeAt(own),
                  "this declares {} of the role `{}` and an earlier `make` {}, "
                  "but only {} are the same ones",
                  grouped(ownCount), role, grouped(firstCount),
                  grouped(overlap.count))
          .note(makeAt(first), "the earlier one is here")
          .help("to join the same hosts, give both the same numbers");
  }
}

} // namespace fabc::elab
