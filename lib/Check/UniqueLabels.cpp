#include "Rules.h"

#include "fabc/IR/Report.h"
#include "fabc/Support/Codes/Rules.h"

namespace fabc::check {
namespace {

using namespace ir;

/// A default label is "DEVICE-PORT". Two can be equal only if a hyphen can be
/// read in two ways: one device's name continues another's, or the name of an
/// adapter meets that of a port. Few fabrics have such names.
bool defaultLabelsMayClash(const Fabric &fabric) {
  for (const DeviceId device : fabric.devices.ids()) {
    const llvm::StringRef name = fabric.nameOf(device);
    for (size_t at = name.find('-'); at != llvm::StringRef::npos;
         at = name.find('-', at + 1))
      if (isSet(fabric.findDevice(name.take_front(at))))
        return true;
  }
  std::vector<bool> namesAdapter(fabric.symbols.size());
  for (const Adapter &adapter : fabric.adapters) {
    if (!namesAdapter[indexOf(adapter.name)] &&
        fabric.symbols[adapter.name].contains('-'))
      return true;
    namesAdapter[indexOf(adapter.name)] = true;
  }
  return llvm::any_of(fabric.ports, [&](const Port &port) {
    const Symbol stem = fabric.symbols.find(port.name.split('-').first);
    return !port.isOnAdapter && isSet(stem) && namesAdapter[indexOf(stem)];
  });
}

SourceRange labelRangeOf(const Fabric &fabric, const Link &link) {
  const Statement &statement = fabric.statementOf(link);
  return statement.labelRange.isValid() ? statement.labelRange
                                        : statement.rangeOf(Side::A);
}

void reportDuplicate(const Fabric &fabric, DiagEngine &diags, const Link &link,
                     const Link &first, llvm::StringRef label) {
  DiagBuilder diag = reportLink(diags, fabric, link, diag::DuplicateLabel,
                                labelRangeOf(fabric, link),
                                "two links have the label `{}`", label);
  if (!diag)
    return;
  diag.note(labelRangeOf(fabric, first), "the other is {} -> {}",
            fabric.describe(first.a()), fabric.describe(first.b()));
  const bool isLocked = noteLockRow(diag, fabric, link);
  if (noteLockRow(diag, fabric, first) || isLocked)
    diag.help("a locked link keeps its label; give the other a `label` clause");
  else if (link.startsCount)
    diag.help("interpolate every index of the statement into its `label`");
  else
    diag.help("the links of a `count` share their clauses; to label each, "
              "repeat the statement with `for`");
}

} // namespace

void checkLabels(const Fabric &fabric, DiagEngine &diags) {
  const bool defaultsMayClash = defaultLabelsMayClash(fabric);
  if (!defaultsMayClash && fabric.labels.empty())
    return;

  // A label that is a Symbol, as every given one is, needs no table of its own.
  Store<Symbol, LinkId> bySymbol(fabric.symbols.size(), LinkId::None);
  llvm::StringMap<LinkId, llvm::BumpPtrAllocator> byText;
  llvm::SmallString<64> label;
  for (const LinkId id : fabric.links.ids()) {
    const Link &link = fabric.links[id];
    label.clear();
    fabric.appendLabel(label, link);
    const Symbol given = fabric.givenLabelOf(link);
    const Symbol symbol = isSet(given) ? given : fabric.symbols.find(label);
    if (!isSet(symbol) && !defaultsMayClash)
      continue;
    LinkId &first = isSet(symbol)
                        ? bySymbol[symbol]
                        : byText.try_emplace(label, LinkId::None).first->second;
    if (isSet(first))
      reportDuplicate(fabric, diags, link, fabric.links[first], label);
    else
      first = id;
  }
}

} // namespace fabc::check
