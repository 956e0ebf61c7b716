#include "fabc/Handover/AssetFile.h"

#include "AssetCells.h"

#include "fabc/Formats/Sheet.h"
#include "fabc/Handover/DesignColumn.h"
#include "fabc/Support/Codes/Handover.h"
#include "fabc/Support/Codes/Inputs.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/ranges.h>

namespace fabc::assets {
namespace {

using ir::AdapterId;
using ir::DeviceId;
using ir::Endpoint;

enum AssetColumn : uint8_t {
  Device,
  Adapter,
  Hostname,
  Serial,
  Guid,
  Slot,
  VendorDevice,
  PartName,
  Category,
};
constexpr AssetColumn valueColumns[] = {Hostname, Serial, Guid, Slot,
                                        VendorDevice};

constexpr Sheet::Field fields[] = {
    {"device"},
    {"adapter|nic", Sheet::Optional},
    {"hostname", Sheet::Optional},
    {"serial|serial number|serial no|sn", Sheet::Optional},
    {"guid|node guid", Sheet::Optional},
    {"slot", Sheet::Optional},
    {"vendor_device|device name|ib device|rdma device|hca", Sheet::Optional},
    {"part", Sheet::Optional},
    {"category", Sheet::Optional}};
constexpr llvm::StringLiteral nouns[] = {
    "device", "adapter", "host name",         "serial number",
    "GUID",   "slot",    "vendor device name"};

llvm::StringRef headingOf(AssetColumn column) {
  return fields[column].headings.split('|').first;
}

bool isAssetHeader(Sheet::Row row) {
  return Sheet::isHeaderOf(fields, row) &&
         llvm::any_of(valueColumns, [&](AssetColumn column) {
           return Sheet::isHeaderOf(fields[column], row);
         });
}

/// What must be unique in a value: an adapter has a device name for each port.
llvm::SmallVector<llvm::StringRef, 2> itemsOf(AssetColumn column,
                                              llvm::StringRef value) {
  llvm::SmallVector<llvm::StringRef, 2> items;
  if (column == VendorDevice)
    llvm::SplitString(value, items, ir::deviceNameSeparators);
  else if (!value.empty())
    items.push_back(value);
  return items;
}

/// Finds a host's adapters by name, else in any letter case, however many it
/// has.
class AdapterIndex {
public:
  explicit AdapterIndex(const ir::Fabric &lowered) : fabric(lowered) {
    for (const AdapterId id : fabric.adapters.withOmitted().ids()) {
      const ir::Adapter &adapter = fabric.adapters[id];
      exact[{adapter.device, adapter.name}] = id;
      const auto [entry, isNew] = folded.try_emplace(
          {adapter.device,
           foldedNames.intern(withPlainBlanks(fabric.nameOf(id).lower()))},
          id);
      if (!isNew)
        entry->second = AdapterId::None;
    }
  }

  AdapterId find(DeviceId host, llvm::StringRef name) const {
    return exact.lookup_or(
        {host, fabric.symbols.find(name)},
        folded.lookup_or(
            {host, foldedNames.find(withPlainBlanks(name.lower()))},
            AdapterId::None));
  }

private:
  const ir::Fabric &fabric;
  ir::Symbols foldedNames;
  llvm::DenseMap<std::pair<DeviceId, ir::Symbol>, AdapterId> exact, folded;
};

class AssetReader {
public:
  AssetReader(const SourceManager &manager, DiagEngine &engine,
              ir::Fabric &lowered)
      : sources(manager), diags(engine), fabric(lowered), adapters(lowered) {
    for (const DeviceId device : fabric.devices.ids())
      learnFromSpec({device});
    for (const AdapterId adapter : fabric.adapters.ids())
      if (fabric.assets.ofAdapter.contains(adapter))
        learnFromSpec({fabric.adapters[adapter].device, adapter});
  }

  void read(FileId file) {
    sheet = Sheet::open(file, sources, diags, fields);
    if (!sheet || !checkHeader())
      return;
    bool hasRows = false;
    DesignColumn design(*sheet, &fabric, diags);
    for (; sheet->next(); hasRows = true) {
      design.checkRow();
      readRow();
    }
    if (!hasRows && !diags.hasErrors())
      diags.report(diag::UnusedAsset, sheet->headerRange(),
                   "no row follows this header");
    listUnshownRows(file);
    if (const std::string unread = sheet->describeUnread(
            [&](size_t column) { return design.isRead(column); });
        !unread.empty())
      diags.remark(fmt::format("{}: {}", sources.nameOf(file), unread));
  }

private:
  /// Who has a value that must be unique, and where that is said.
  struct Claim {
    Endpoint owner;
    SourceRange range;
  };

  // Reporting.

  template <typename... Args>
  DiagBuilder report(const DiagCode &code, AssetColumn column,
                     fmt::format_string<Args...> format, Args &&...args) {
    const SourceRange range = sheet->field(column).range;
    DiagBuilder diag =
        diags.report(code, range, format, std::forward<Args>(args)...);
    if (code.severity != Severity::Error)
      return diag;
    if (diag)
      lastShown = diag;
    else
      unshownLines.push_back(sources.locate(range.file, range.begin).line);
    return diag;
  }

  /// Only so many errors are shown, but every bad row is to be named.
  void listUnshownRows(FileId file) {
    std::vector<std::string> spans;
    for (size_t first = 0, last = 0; first < unshownLines.size();
         first = last + 1) {
      for (last = first; last + 1 < unshownLines.size() &&
                         unshownLines[last + 1] <= unshownLines[last] + 1;)
        ++last;
      const uint32_t from = unshownLines[first], to = unshownLines[last];
      spans.push_back(from == to ? std::to_string(from)
                                 : fmt::format("{}-{}", from, to));
    }
    if (!spans.empty())
      lastShown.detail("{} has more errors on these lines: {}",
                       sources.nameOf(file), fmt::join(spans, ", "));
    unshownLines.clear();
  }

  bool checkHeader() {
    // Other columns are the user's own, unless they look like a slip.
    for (const Sheet::Cell &heading : sheet->header()) {
      Speller speller(heading.text);
      for (const auto &[column, field] : llvm::enumerate(fields))
        if (column < PartName && !sheet->hasField(column))
          for (const llvm::StringRef name : llvm::split(field.headings, '|'))
            if (name.size() > 3)
              speller.consider(name);
      if (!speller.best().empty())
        diags
            .report(diag::UnusedAsset, heading.range,
                    "the column `{}` is not read", heading.text)
            .suggest(speller.best(), heading.range);
    }
    std::vector<std::string> headings;
    for (const AssetColumn column : valueColumns) {
      if (sheet->hasField(column))
        return true;
      headings.push_back(fmt::format("`{}`", headingOf(column)));
    }
    diags
        .report(diag::MissingColumn, sheet->headerRange(),
                "the header has no column {}", listed(headings, "or"))
        .help("add one, or change the heading of the column that holds it");
    return false;
  }

  // Whose row it is.

  llvm::StringRef textOf(AssetColumn column) const {
    const llvm::StringRef text = sheet->field(column).text;
    return isBlank(text) ? llvm::StringRef() : text;
  }

  /// By its name, else by its name or host name in any letter case.
  DeviceId findDevice(llvm::StringRef name) {
    if (const DeviceId exact = fabric.findDevice(name); isSet(exact))
      return exact;
    const std::string folded = withPlainBlanks(name.lower());
    const auto found = byFoldedName.find(folded);
    if (found != byFoldedName.end() && isSet(found->second))
      return found->second;
    if (const auto claim = claims.find(keyOf(Hostname, {}, folded));
        found == byFoldedName.end() && claim != claims.end())
      return claim->second.owner.device;

    DiagBuilder diag =
        report(diag::UnknownAsset, Device, "there is no device `{}`", name);
    if (diag) {
      Speller speller(name);
      for (const ir::Device &device : fabric.devices.withOmitted()) {
        speller.consider(fabric.symbols[device.name]);
        if (isSet(device.hostname))
          speller.consider(fabric.symbols[device.hostname]);
      }
      diag.suggest(speller.best(), sheet->field(Device).range);
    }
    return DeviceId::None;
  }

  AdapterId findAdapter(DeviceId device, llvm::StringRef name) {
    if (const AdapterId found = adapters.find(device, name); isSet(found))
      return found;

    const Part *host = fabric.partOrNull(fabric.devices[device].part);
    if (host && llvm::any_of(host->builtIns, [&](const BuiltInAdapter &own) {
          return own.name.equals_insensitive(name);
        }))
      report(diag::UnusedAsset, Adapter,
             "the design does not use `{} {}`, so this row is passed over",
             fabric.nameOf(device), name);
    else if (DiagBuilder diag =
                 report(diag::UnknownAsset, Adapter, "`{}` has no adapter `{}`",
                        fabric.nameOf(device), name))
      diag.help("it has {}", listAdapters(device));
    return AdapterId::None;
  }

  std::string listAdapters(DeviceId device) const {
    std::vector<std::string> names;
    for (AdapterId id = fabric.devices[device].firstAdapter; isSet(id);
         id = fabric.adapters[id].next)
      names.push_back(fabric.nameOf(id).str());
    return names.empty() ? "none" : listed(names, "and", 16);
  }

  std::optional<Endpoint> findOwner() {
    if (textOf(Device).empty()) {
      report(diag::UnknownAsset, Device, "this row names no device")
          .help("repeat the device in each row; merged cells are saved empty");
      return std::nullopt;
    }
    Endpoint owner{findDevice(textOf(Device))};
    if (!isSet(owner.device))
      return std::nullopt;
    bool isOmitted = fabric.devices[owner.device].isOmitted;
    if (!isOmitted && !textOf(Adapter).empty()) {
      owner.adapter = findAdapter(owner.device, textOf(Adapter));
      if (!isSet(owner.adapter))
        return std::nullopt;
      isOmitted = fabric.adapters[owner.adapter].isOmitted;
    }
    if (!isOmitted)
      return owner;
    report(diag::UnusedAsset, Device,
           "the design omits `{}`, so this row is passed over",
           fabric.describe(owner));
    return std::nullopt;
  }

  // Values.

  /// What the row says that it is about, as a row of the inventory does.
  std::optional<PartKind> kindOfRow() const {
    if (const Part *part = fabric.catalog.find(textOf(PartName)))
      return part->kind;
    for (const PartKind kind :
         {PartKind::Adapter, PartKind::LineCard, PartKind::Module,
          PartKind::Cable, PartKind::Accessory})
      if (textOf(Category).equals_insensitive(spelling(kind)))
        return kind;
    return std::nullopt;
  }

  /// Whether the row is of something in a device, and so not of the device.
  bool reportOtherHardware() {
    const std::optional<PartKind> kind = kindOfRow();
    const AssetColumn column = textOf(PartName).empty() ? Category : PartName;
    if (kind == PartKind::Adapter && textOf(Adapter).empty()) {
      report(diag::BadAsset, column,
             "this row is of an adapter, but names none")
          .help("name the adapter in the column `adapter`");
      return true;
    }
    if (kind != PartKind::LineCard && kind != PartKind::Module &&
        kind != PartKind::Cable && kind != PartKind::Accessory)
      return false;
    report(diag::BadAsset, column,
           "this row is of {} {}, but only devices and adapters have serial "
           "numbers here",
           kind == PartKind::Accessory ? "an" : "a", spelling(*kind))
        .help("leave its cells empty, or keep them in a file of their own");
    return true;
  }

  void readRow() {
    const bool hasValues = llvm::any_of(
        valueColumns, [&](AssetColumn each) { return !textOf(each).empty(); });
    if (hasValues ? reportOtherHardware() : textOf(Device).empty())
      return;
    const std::optional<Endpoint> owner = findOwner();
    for (const AssetColumn column : valueColumns) {
      if (textOf(column).empty())
        continue;
      const std::optional<std::string> value = readValue(column);
      if (value && owner)
        merge(column, column == Hostname ? Endpoint{owner->device} : *owner,
              *value);
    }
  }

  /// The cell in the form in which it is compared.
  std::optional<std::string> readValue(AssetColumn column) {
    const llvm::StringRef text = textOf(column);
    if (llvm::Error error = checkIdentifier(text)) {
      report(diag::BadAsset, column, "{}", llvm::toString(std::move(error)));
      return std::nullopt;
    }
    if (isMangled(text)) {
      report(diag::BadAsset, column,
             "`{}` is no {}: a spreadsheet has changed it", text, nouns[column])
          .help("format the column as text, then enter the values again");
      return std::nullopt;
    }
    if (column >= Slot && textOf(Adapter).empty()) {
      report(diag::BadAsset, column, "a {} belongs to an adapter",
             nouns[column])
          .help("name the adapter in the column `adapter`");
      return std::nullopt;
    }
    if (column != Guid)
      return llvm::join(itemsOf(column, text), " ");
    llvm::Expected<uint64_t> guid = parseGuid(text);
    if (guid)
      return ir::spellGuid(*guid);
    report(diag::BadAsset, column, "{}", llvm::toString(guid.takeError()))
        .help("write it as 0x0002c90300001234, which a spreadsheet keeps");
    return std::nullopt;
  }

  ir::Asset knownOf(const Endpoint &owner) const {
    return isSet(owner.adapter) ? fabric.assets.ofAdapter.lookup(owner.adapter)
                                : fabric.assets.ofDevice.lookup(owner.device);
  }

  std::string valueOf(AssetColumn column, const Endpoint &owner) const {
    if (column == Hostname)
      return fabric.symbols[fabric.devices[owner.device].hostname].str();
    const ir::Asset asset = knownOf(owner);
    if (column == Guid)
      return asset.guid ? ir::spellGuid(asset.guid) : std::string();
    return (column == Serial ? asset.serial
            : column == Slot ? asset.slot
                             : asset.deviceNames)
        .str();
  }

  void store(AssetColumn column, const Endpoint &owner, llvm::StringRef value) {
    if (column == Hostname) {
      fabric.devices[owner.device].hostname = fabric.symbols.intern(value);
      return;
    }
    ir::Asset &asset = isSet(owner.adapter)
                           ? fabric.assets.ofAdapter[owner.adapter]
                           : fabric.assets.ofDevice[owner.device];
    asset.range = sheet->rowRange();
    if (column == Guid)
      asset.guid = llvm::cantFail(parseGuid(value));
    else
      (column == Serial ? asset.serial
       : column == Slot ? asset.slot
                        : asset.deviceNames) = fabric.symbols.save(value);
  }

  /// Whether the catalog already gives an adapter these device names, as the
  /// adapter map lists them.
  bool isCatalogName(const Endpoint &owner, llvm::StringRef value) const {
    return value.equals_insensitive(
        llvm::join(fabric.deviceNamesOf(owner.adapter), " "));
  }

  void merge(AssetColumn column, const Endpoint &owner, llvm::StringRef value) {
    if (const std::string known = valueOf(column, owner); !known.empty()) {
      if (!value.equals_insensitive(known))
        reportConflict(column, owner, value, known);
      return;
    }
    if (llvm::all_of(
            itemsOf(column, value),
            [&](llvm::StringRef item) { return claim(column, owner, item); }) &&
        (column != VendorDevice || !isCatalogName(owner, value)))
      store(column, owner, value);
  }

  void reportConflict(AssetColumn column, const Endpoint &owner,
                      llvm::StringRef value, llvm::StringRef known) {
    const auto row = rowsThatGave.find(identityOf(column, owner));
    const bool isFromRow = row != rowsThatGave.end();
    SourceRange earlier = isFromRow ? row->second : SourceRange();
    if (const auto items = itemsOf(column, known);
        !isFromRow && column != Hostname && !items.empty())
      earlier = claims.lookup(keyOf(column, owner, items.front())).range;
    report(diag::ConflictingAsset, column,
           "`{}` has the {} `{}` here, but `{}` in {}", fabric.describe(owner),
           nouns[column], value, known,
           isFromRow ? "an earlier row" : "the spec")
        .note(earlier, "the other is given here")
        .help("correct or delete the one that is wrong");
  }

  // Uniqueness.

  /// Slots and device names need only differ within a host.
  static std::string keyOf(AssetColumn column, const Endpoint &owner,
                           llvm::StringRef value) {
    return fmt::format("{} {} {}", static_cast<int>(column),
                       column >= Slot ? indexOf(owner.device) : 0,
                       value.lower());
  }

  using Identity = std::tuple<unsigned, DeviceId, AdapterId>;
  static Identity identityOf(AssetColumn column, const Endpoint &owner) {
    return {column, owner.device, owner.adapter};
  }

  void learnFromSpec(const Endpoint &owner) {
    if (!isSet(owner.adapter)) {
      const auto [entry, isNew] = byFoldedName.try_emplace(
          withPlainBlanks(fabric.nameOf(owner.device).lower()), owner.device);
      if (!isNew)
        entry->second = DeviceId::None;
    }
    for (const AssetColumn column : valueColumns) {
      if (column == Hostname && isSet(owner.adapter))
        continue;
      const std::string value = valueOf(column, owner);
      for (const llvm::StringRef item : itemsOf(column, value))
        claims.try_emplace(keyOf(column, owner, item),
                           Claim{owner, column == Hostname
                                            ? SourceRange()
                                            : knownOf(owner).range});
    }
  }

  bool isCard(const Endpoint &owner) const {
    return isSet(owner.adapter) && !fabric.adapters[owner.adapter].isBuiltIn();
  }

  /// Built-in adapters share a board, and a host's GUID is commonly that of one
  /// of its adapters.
  bool mayShare(AssetColumn column, const Endpoint &one,
                const Endpoint &other) const {
    if (one.device != other.device)
      return false;
    if (one.adapter == other.adapter)
      return true;
    if (column == Guid)
      return !isSet(one.adapter) || !isSet(other.adapter);
    return column != VendorDevice && !isCard(one) && !isCard(other);
  }

  bool claim(AssetColumn column, const Endpoint &owner, llvm::StringRef value) {
    const SourceRange range = sheet->field(column).range;
    Claim rival{{column == Hostname ? fabric.findDevice(value) : owner.device}};
    if (!isSet(rival.owner.device) || rival.owner.device == owner.device) {
      Claim &first =
          claims.try_emplace(keyOf(column, owner, value), Claim{owner, range})
              .first->second;
      if (mayShare(column, owner, first.owner)) {
        // An adapter is the stricter rival for any that follow.
        if (isSet(owner.adapter))
          first = {owner, range};
        rowsThatGave[identityOf(column, owner)] = range;
        return true;
      }
      rival = first;
    }
    report(diag::DuplicateAsset, column,
           "`{}` gets the {} `{}`, which already stands for `{}`",
           fabric.describe(owner), nouns[column], value,
           fabric.describe(rival.owner))
        .note(rival.range, "the other is given here")
        .help(
            "correct the one that is wrong; a cell may have been copied down");
    return false;
  }

  const SourceManager &sources;
  DiagEngine &diags;
  ir::Fabric &fabric;
  AdapterIndex adapters;
  std::optional<Sheet> sheet;

  /// `None` for a name that two devices have but for letter case.
  llvm::StringMap<DeviceId> byFoldedName;
  llvm::StringMap<Claim> claims;
  llvm::DenseMap<Identity, SourceRange> rowsThatGave;
  DiagBuilder lastShown{nullptr};
  std::vector<uint32_t> unshownLines;
};

} // namespace
} // namespace fabc::assets

namespace fabc {

void readAssetFiles(llvm::ArrayRef<SheetFile> files,
                    const SourceManager &sources, DiagEngine &diags,
                    ir::Fabric &fabric) {
  if (files.empty())
    return;
  assets::AssetReader reader(sources, diags, fabric);
  for (const SheetFile &file : files)
    for (const FileId sheet : file.sheetsWith(
             assets::isAssetHeader,
             "`device` and one such as `serial` or `guid`", sources, diags))
      reader.read(sheet);
}

} // namespace fabc
