#include "fabc/Analysis/Selection.h"

namespace fabc {
namespace {

template <typename Id, typename Record>
llvm::Expected<Id> require(const Store<Id, Record> &records,
                           llvm::StringRef noun, llvm::StringRef name) {
  Speller speller(name);
  std::vector<std::string> known;
  for (const Id id : records.ids()) {
    if (records[id].name == name)
      return id;
    speller.consider(records[id].name);
    known.push_back(fmt::format("`{}`", records[id].name));
  }
  std::string message = fmt::format("the spec has no {} `{}`\n", noun, name);
  if (known.empty())
    message += fmt::format("help: it declares no {}s", noun);
  else if (known.size() > 1 && speller.best().size() > 1)
    message += fmt::format("help: did you mean `{}`?", speller.best());
  else
    message += fmt::format("help: it has {}", listed(known));
  return llvm::createStringError(message);
}

} // namespace

llvm::Expected<Selection> select(const ir::Fabric &fabric,
                                 const SelectionNames &names) {
  Selection selection;
  if (names.through && names.phase)
    return llvm::createStringError("give --through or --phase, not both");
  if (const auto &name = names.phase ? names.phase : names.through) {
    if (llvm::Error error = require(fabric.phases, "phase", *name)
                                .moveInto(selection.lastPhase))
      return error;
    if (names.phase)
      selection.firstPhase = selection.lastPhase;
  }
  if (names.network)
    if (llvm::Error error = require(fabric.networks, "network", *names.network)
                                .moveInto(selection.network))
      return error;
  return selection;
}

Store<ir::DeviceId, bool> shownDevices(const ir::Fabric &fabric,
                                       const Selection &selection) {
  Store<ir::DeviceId, bool> shown(fabric.devices.idCount(), false);
  if (!isSet(selection.network))
    for (const ir::DeviceId id : fabric.devices.ids())
      shown[id] = selection.has(fabric.devices[id].phase);
  if (!selection.isWhole())
    for (const ir::Link &link : fabric.links)
      if (selection.has(fabric, link))
        shown[link.a().device] = shown[link.b().device] = true;
  return shown;
}

} // namespace fabc
