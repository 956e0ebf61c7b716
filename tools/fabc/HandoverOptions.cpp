#include "HandoverOptions.h"

#include "fabc/Driver/Backends.h"
#include "fabc/Handover/LabelSheet.h"
#include "fabc/IR/Floor.h"

namespace fabc::tool {

llvm::Error HandoverOptions::apply(llvm::StringRef document,
                                   const Backend *backend,
                                   EmitOptions &options) const {
  if (valueOf(rack) && !(backend && backend->takesRack))
    return wrongCall("`{}` takes no --rack\nhelp: {}", document,
                     describeTakers(&Backend::takesRack));
  if (valueOf(rack) && rack.empty())
    return wrongCall("--rack needs the name of a rack");
  if (valueOf(sheet) && !(backend && backend->takesSheet))
    return wrongCall("`{}` takes no --sheet", document);
  options.rack = rack;
  options.labelSheet = sheet;
  return LabelSheet::parse(sheet).takeError();
}

llvm::Error checkRack(const ir::Fabric &fabric, llvm::StringRef name) {
  if (name.empty())
    return llvm::Error::success();
  if (!fabric.floor)
    return wrongCall("there is no rack `{}`: the spec has no racks", name);
  std::vector<llvm::StringRef> names;
  for (const ir::RackId rack : ir::racksByName(fabric))
    names.push_back(fabric.nameOf(fabric.floor->racks[rack].device));
  return llvm::is_contained(names, name) ? llvm::Error::success()
                                         : unknownName("rack", name, names);
}

} // namespace fabc::tool
