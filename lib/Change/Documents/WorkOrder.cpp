// A diff for the crew: a row for each job, in an order in which every port is
// free by the time that it is needed.
#include "Causes.h"

#include "fabc/Formats/Table.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace fabc {
namespace {

using namespace ir;
using Kind = LinkChange::Kind;

class WorkOrder {
public:
  WorkOrder(const DiffReport &source, Table &target)
      : changes(source.changes), old{source.before.version.lock},
        now{source.after.version.lock}, table(target) {
    for (Side *side : {&old, &now})
      for (const LockedDevice &device : side->lock.devices)
        side->locations[device.name] = side->lock.locationOf(device);
  }

  void fill() {
    findLiveParts();
    table.setColumns({"step", "action", "reason", "label", "a_device", "a_port",
                      "a_location", "a_module", "b_device", "b_port",
                      "b_location", "b_module", "cable", "cable_id",
                      "positions", "note"});
    for (const LinkChange &change : changes.links)
      if (change.isInstalled && goesDown(change))
        addLink(
            "unplug", change, old, change.before,
            withWarnings(counterpart("to", now, change.after), change.before));
    for (const TrunkChange &change : changes.trunks)
      if (change.isInstalled && !keepsCable(change))
        addTrunk("remove-trunk", change, old, *change.before);
    for (const bool isRemoval : {true, false})
      for (const DeviceChange &change : changes.devices)
        if ((change.kind == DeviceChange::Kind::Removed) == isRemoval &&
            (change.isInstalled || !change.before))
          addDevice(change);
    for (const TrunkChange &change : changes.trunks)
      if (change.after && (change.isInstalled || !change.before))
        addTrunk(actionOn(change), change, now, *change.after);
    // A link that is not installed yet is a job of its own phase.
    for (const LinkChange &change : changes.links)
      if (change.kind == Kind::Added ||
          (change.isInstalled && isSet(change.after) && goesDown(change)))
        addLink("plug", change, now, change.after,
                counterpart("from", old, change.before));
    for (const LinkChange &change : changes.links)
      if (change.isInstalled && !goesDown(change))
        addLink(change.kind == Kind::Relabelled ? "relabel" : "reconfigure",
                change, now, change.after, describeUpdate(change));
  }

private:
  struct Side {
    const Lock &lock;
    std::map<Symbol, std::string> locations = {};

    llvm::StringRef locationOf(Symbol device) const {
      const auto found = locations.find(device);
      return found == locations.end() ? llvm::StringRef() : found->second;
    }
  };

  static bool goesDown(const LinkChange &change) {
    return change.kind <= Kind::Recabled ||
           change.sideEffect != LinkChange::SideEffect::None;
  }

  using Cage = std::pair<Symbol, Symbol>;
  Cage cageOf(ConnectionId id, size_t end) const {
    return {old.lock.wiring[id].ends[end].device,
            old.lock.links[id].cages[end]};
  }
  /// The cords and assemblies of an old link: all but its trunks.
  llvm::SmallVector<std::string, 1> cordsOf(ConnectionId id) const {
    auto ids = old.lock.cableIdsOf(id);
    llvm::erase_if(ids,
                   [&](llvm::StringRef name) { return trunks.contains(name); });
    return ids;
  }

  /// Finds the cables and cages that a link to be unplugged shares with one
  /// that stays up.
  void findLiveParts() {
    for (const LockedTrunk &trunk : old.lock.trunks)
      trunks.insert(old.lock.names[trunk.id]);
    Store<ConnectionId, bool> isDown(old.lock.wiring.size());
    for (const LinkChange &change : changes.links) {
      if (!isSet(change.before) || !goesDown(change))
        continue;
      isDown[change.before] = true;
      for (const std::string &cord : cordsOf(change.before))
        liveCables[cord] = ConnectionId::None;
      for (const size_t end : {0, 1})
        liveCages[cageOf(change.before, end)] = ConnectionId::None;
    }
    if (liveCables.empty())
      return;
    const auto mark = [](auto &users, const auto &key, ConnectionId id) {
      if (const auto found = users.find(key); found != users.end())
        found->second = id;
    };
    for (const ConnectionId id : llvm::reverse(old.lock.wiring.ids())) {
      if (isDown[id])
        continue;
      for (const std::string &cord : cordsOf(id))
        mark(liveCables, cord, id);
      for (const size_t end : {0, 1})
        mark(liveCages, cageOf(id, end), id);
    }
  }

  /// Adds to a note what the crew must not pull out with an old link.
  std::string withWarnings(std::string note, ConnectionId id) const {
    const auto warn = [&](const std::string &part, ConnectionId user) {
      if (isSet(user))
        note +=
            fmt::format("{}leave {} in place for {}", note.empty() ? "" : "; ",
                        part, old.lock.labelOf(user));
    };
    for (const std::string &cord : cordsOf(id))
      warn("the cable " + cord, liveCables.lookup(cord));
    for (const size_t end : {0, 1})
      if (const Cage cage = cageOf(id, end);
          isSet(old.lock.termsOf(id).modules[end]) && isSet(cage.second))
        warn(fmt::format("the module in {} {}", old.lock.names[cage.first],
                         old.lock.names[cage.second]),
             liveCages.lookup(cage));
    return note;
  }

  bool keepsCable(const TrunkChange &change) const {
    return change.before && change.after &&
           old.lock.names[change.before->part] ==
               now.lock.names[change.after->part];
  }

  llvm::StringRef actionOn(const TrunkChange &change) const {
    if (!keepsCable(change))
      return "install-trunk";
    return change.before->positions == change.after->positions ? "relabel-trunk"
                                                               : "resize-trunk";
  }

  static std::string counterpart(llvm::StringRef word, const Side &side,
                                 ConnectionId id) {
    if (!isSet(id))
      return {};
    return fmt::format("{} {}: {} -> {}", word, side.lock.labelOf(id),
                       side.lock.describe(id, 0), side.lock.describe(id, 1));
  }

  /// The label and cable ids of a link, in no order of its ends.
  static std::string marksOf(const Side &side, ConnectionId id) {
    auto marks = side.lock.cableIdsOf(id);
    llvm::sort(marks);
    marks.insert(marks.begin(), side.lock.labelOf(id));
    return llvm::join(marks, " ");
  }

  std::string describeUpdate(const LinkChange &change) const {
    const std::string marks = marksOf(old, change.before);
    if (change.kind == Kind::Relabelled)
      return "was " + marks;
    const Terms &terms = now.lock.termsOf(change.after);
    return fmt::format(
        "now {}{}in the network {}{}",
        terms.speed ? terms.speed.str() + ' ' : "",
        isSet(terms.protocol) ? now.lock.names[terms.protocol].str() + ' ' : "",
        now.lock.names[terms.network],
        marks == marksOf(now, change.after) ? ""
                                            : "; relabel it: was " + marks);
  }

  void addLink(llvm::StringRef action, const LinkChange &change,
               const Side &side, ConnectionId id, const std::string &note) {
    const Lock &lock = side.lock;
    const auto &[a, b] = lock.wiring[id].ends;
    const Terms &terms = lock.termsOf(id);
    table.addRow({Cell::integer(++step), action,
                  change.sideEffect == LinkChange::SideEffect::None
                      ? spelling(change.kind)
                      : spelling(change.sideEffect),
                  lock.labelOf(id), lock.names[a.device], lock.portOf(id, 0),
                  side.locationOf(a.device), lock.names[terms.modules[0]],
                  lock.names[b.device], lock.portOf(id, 1),
                  side.locationOf(b.device), lock.names[terms.modules[1]],
                  llvm::join(lock.itemsOf(terms.cables), " | "),
                  llvm::join(lock.cableIdsOf(id), " | "),
                  llvm::join(lock.itemsOf(lock.links[id].positions), " | "),
                  note});
  }

  void addTrunk(llvm::StringRef action, const TrunkChange &change,
                const Side &side, const LockedTrunk &trunk) {
    const Symbols &names = side.lock.names;
    const auto positions = [&](size_t end) {
      return fmt::format("{}..{}", trunk.firstPositions[end],
                         trunk.firstPositions[end] + trunk.positions - 1);
    };
    table.addRow({Cell::integer(++step), action, diff::spelling(change), "",
                  names[trunk.panels[0]], positions(0),
                  side.locationOf(trunk.panels[0]), "", names[trunk.panels[1]],
                  positions(1), side.locationOf(trunk.panels[1]), "",
                  names[trunk.part], names[trunk.id], "", ""});
  }

  void addDevice(const DeviceChange &change) {
    static constexpr std::array verbs = {"install", "remove",   "rename",
                                         "replace", "relocate", "reassign"};
    const Side &side = change.after ? now : old;
    const Symbol name = (change.after ? change.after : change.before)->name;
    table.addRow({Cell::integer(++step),
                  fmt::format("{}-{}", verbs[static_cast<size_t>(change.kind)],
                              change.card.empty() ? "device" : "card"),
                  spelling(change.kind), "", side.lock.names[name], change.card,
                  side.locationOf(name), "", "", "", "", "", "", "", "",
                  change.was.empty() || change.now.empty()
                      ? change.was + change.now
                      : fmt::format("from {} to {}", change.was, change.now)});
  }

  const Changes &changes;
  Side old, now;
  Table &table;
  int64_t step = 0;
  llvm::StringSet<> trunks; ///< the ids of the old ones
  /// For the parts of each link that goes down, a link that still needs them.
  llvm::StringMap<ConnectionId> liveCables;
  llvm::DenseMap<Cage, ConnectionId> liveCages;
};

} // namespace

void writeWorkOrder(const DiffReport &report, llvm::raw_ostream &out) {
  writeCsv(out, [&](Table &table) { WorkOrder(report, table).fill(); });
}

} // namespace fabc
