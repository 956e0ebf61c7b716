#include "Claims.h"

#include "../Media/Choices.h"

#include "fabc/IR/Route.h"
#include "fabc/Support/Codes/Lock.h"

namespace fabc::lower {
using namespace ir;

llvm::StringRef ownPortName(llvm::StringRef adapter, llvm::StringRef port) {
  llvm::StringRef rest = port;
  if (adapter.empty() || !rest.consume_front(adapter))
    return port;
  if (rest.empty())
    return "P1";
  return rest.consume_front("-") ? rest : port;
}

Seats::Seats(const Fabric &lowered, const Lock &locked, PortSetTable &setTable)
    : fabric(lowered), lock(locked), sets(setTable) {
  for (const Move &move : fabric.intent.moves) {
    const PortSelection &source = move.source;
    for (const llvm::StringRef name :
         fabric.intent.requests[source.ports].names)
      for (const PortId port :
           sets.portsNamed({source.device, source.adapter}, name))
        moveSources.insert({source.device, source.adapter, port});
  }
}

Seat Seats::read(const End &end, Symbol adapter, Symbol name,
                 const Candidates &candidates) {
  const auto [entry, isNew] = known.try_emplace(
      {&candidates, uint64_t{indexOf(name)} << 32 | indexOf(adapter)});
  Seat &seat = entry->second;
  if (!isNew)
    return seat;
  const PortSet &asked = *candidates.set;
  PortSet named;
  named.ports =
      sets.portsNamed(end, ownPortName(lock.names[adapter], lock.names[name]));
  if (named.ports.empty())
    return seat = {Seat::Fit::NoSuchPort};
  seat.port = named.ports.front();
  bool isAsked =
      asked.ports.empty() || llvm::is_contained(asked.ports, seat.port);
  if (asked.part) {
    // A name such as `J01-1` is a port of every split: take the link's own.
    SplitHint layout{!asked.isShared};
    if (isSet(candidates.exact) || !candidates.openings.empty())
      layout = {false, isSet(candidates.exact)
                           ? fabric.ports[candidates.exact].ways
                           : candidates.openings.front().ways};
    const PortId reading =
        llvm::is_contained(named.ports, candidates.exact)
            ? candidates.exact
            : chooseReading(fabric, named, fabric.modes[candidates.mode],
                            layout);
    if (!isSet(reading))
      return seat = {Seat::Fit::OtherMode, seat.port};
    seat.port = reading;
    const Port &port = fabric.ports[reading];
    isAsked = llvm::any_of(asked.members, [&](PortSet::Member member) {
      return member.cage == port.cage && (port.laneMask() & ~member.lanes) == 0;
    });
  }
  if (isSet(candidates.exact) ? seat.port != candidates.exact : !isAsked)
    seat.fit = Seat::Fit::NotAsked;
  return seat;
}

Seat Seats::seatOf(const Link &link, Side side, const Candidates &candidates,
                   RowClaim claim) {
  const End &end = link.end(side);
  const Terminal &locked = lock.wiring[claim.row].ends[claim.endOf(side)];
  Seat seat = read(end, locked.adapter, locked.port, candidates);
  if ((moveSources.empty() && lock.movedFrom.empty()) || !isSet(seat.port))
    return seat;
  if (const auto moved = lock.movedFrom.find(claim.row);
      moved != lock.movedFrom.end() &&
      isSet(moved->second[claim.endOf(side)])) {
    Seat origin =
        read(end, locked.adapter, moved->second[claim.endOf(side)], candidates);
    origin.movedPort = seat.port;
    if (isMoveSource(end, origin.port))
      return origin;
    // The spec still asks for the port that the link was taken from.
    if (origin.fit == Seat::Fit::Fine && !isMoveSource(end, seat.port) &&
        !isSet(candidates.exact))
      seat.origin = origin.port;
  }
  if (isMoveSource(end, seat.port))
    seat.movedPort = seat.port;
  return seat;
}

namespace {

/// How well a row suits a link, the best last.
enum class Match : uint8_t {
  Clashes,
  Suits,
  /// It has the link's direction, network and label too.
  Agrees,
  /// Its cable is also the length that the route would be given.
  Same,
};

class Claimer {
public:
  Claimer(const Fabric &lowered, const Lock &locked, const PlanOf &plans,
          Seats &seatTable, const Bookings &booked)
      : fabric(lowered), lock(locked), planOf(plans), seats(seatTable),
        bookings(booked), claims(lowered.links.size()),
        isClaimed(locked.wiring.size()), translated(lowered.symbols.size()) {}

  Store<LinkId, RowClaim> run(DiagEngine &diags) {
    const PairIndex pairs(lock.wiring);
    // The links of each pair, chained from the pair's first row.
    Store<ConnectionId, LinkId> firstLinks(lock.wiring.size(), LinkId::None);
    Store<LinkId, LinkId> nextLinks(fabric.links.size(), LinkId::None);
    ConnectionId likely = ConnectionId::None;
    for (const LinkId id : llvm::reverse(fabric.links.ids())) {
      const Link &link = fabric.links[id];
      const ConnectionId row =
          pairs.find({{ownerOf(link.a()), ownerOf(link.b())}}, likely);
      if (isSet(row))
        nextLinks[id] = std::exchange(firstLinks[row], id);
      likely = static_cast<ConnectionId>(indexOf(row) - 1);
    }
    for (const ConnectionId first : lock.wiring.ids()) {
      const LinkId link = firstLinks[first];
      if (!isSet(link))
        continue;
      if (!isSet(nextLinks[link]) && !isSet(pairs.next(first))) {
        take(link, first);
        continue;
      }
      links.clear();
      rows.clear();
      for (LinkId id = link; isSet(id); id = nextLinks[id])
        links.push_back(id);
      for (ConnectionId row = first; isSet(row); row = pairs.next(row))
        rows.push_back(row);
      sharePair();
    }
    warnOfUnclaimed(diags);
    return std::move(claims);
  }

private:
  /// Past this many parallel links, no claim is revised to make room.
  static constexpr size_t mostRevised = 256;

  Symbol translate(Symbol name) {
    std::optional<Symbol> &known = translated[name];
    if (!known)
      known = lock.names.find(fabric.symbols[name]);
    return *known;
  }

  Terminal ownerOf(const End &end) {
    const Symbol device = translate(fabric.devices[end.device].name);
    if (!isSet(end.adapter))
      return {device};
    const Symbol adapter = translate(fabric.adapters[end.adapter].name);
    return isSet(adapter) ? Terminal{device, adapter} : Terminal();
  }

  RowClaim claimOf(LinkId id, ConnectionId row) {
    return {row,
            ownerOf(fabric.links[id].a()) != lock.wiring[row].ends[0].owner()};
  }

  void take(LinkId id, ConnectionId row) {
    claims[id] = claimOf(id, row);
    isClaimed[row] = true;
  }

  /// The cables of a row; none if it has none, or one is not known. A passage
  /// with no trunk has a null.
  const std::vector<const Part *> &cablesOf(TermsId terms) {
    const auto [entry, isNew] = cables.try_emplace(terms);
    if (isNew)
      for (const std::string &name : lock.itemsOf(lock.terms[terms].cables)) {
        const Part *part = fabric.catalog.find(name);
        if (!name.empty() && (!part || !part->cable)) {
          entry->second.clear();
          break;
        }
        entry->second.push_back(part);
      }
    return entry->second;
  }

  /// Whether a row's first channel goes in at the panels that the link names.
  bool entersSamePanels(llvm::ArrayRef<Patch> patches, RowClaim claim) const {
    auto way = lock.itemsOf(lock.links[claim.row].positions);
    if (way.size() < 2 * patches.size() || way.empty() != patches.empty())
      return false;
    way.resize(2 * patches.size());
    if (claim.isReversed)
      std::reverse(way.begin(), way.end());
    for (const auto &[step, patch] : llvm::enumerate(patches))
      if (llvm::StringRef(way[2 * step]).rsplit(':').first !=
          fabric.nameOf(patch.panel))
        return false;
    return true;
  }

  Match matchOfMedia(LinkId id, RowClaim claim) {
    const Link &link = fabric.links[id];
    const Terms &terms = lock.termsOf(claim.row);
    const llvm::ArrayRef<Patch> patches = patchesOf(fabric, id);
    if ((isSet(terms.cables) || isSet(lock.links[claim.row].positions)) &&
        !entersSamePanels(patches, claim))
      return Match::Clashes;
    const auto channel = llvm::ArrayRef(cablesOf(lock.links[claim.row].terms))
                             .take_front(2 * patches.size() + 1);
    if (channel.empty())
      return Match::Same;
    Length length;
    for (const Part *cable : channel)
      length += cable ? cable->length : Length();
    if (length < fabric.routeLengthOf(link) &&
        (patches.empty() || !isReplacingTrunks))
      return Match::Clashes;
    if (const PartListId via = fabric.statementOf(link).via; isSet(via))
      for (const PartList::Item &item : fabric.partLists[via].items)
        if (const Part &part = fabric.catalog[item.part];
            llvm::none_of(channel,
                          [&](const Part *cable) {
                            return cable && covers(part, *cable);
                          }) &&
            llvm::none_of(terms.modules, [&](Symbol modules) {
              return llvm::is_contained(lock.modulesOf(modules), part.name);
            }))
          return Match::Clashes;
    return !patches.empty() || !channel[0] ||
                   media::shortestCovering(
                       fabric.catalog, fabric.catalog[channel[0]->family],
                       fabric.routeLengthOf(link)) == channel[0]
               ? Match::Same
               : Match::Agrees;
  }

  Match matchOf(LinkId id, ConnectionId row) {
    const Link &link = fabric.links[id];
    const RowClaim claim = claimOf(id, row);
    const Terms &terms = lock.termsOf(row);
    bool agrees = !claim.isReversed;
    for (const Side side : bothSides) {
      const Candidates &candidates = planOf(id).candidatesAt(side);
      if (candidates.fault)
        return Match::Clashes;
      const Seat seat = seats.seatOf(link, side, candidates, claim);
      if (!seat.suits() || (!seat.isMoving() && !isSet(seat.origin) &&
                            bookings.isReserved(link.end(side), seat.port)))
        return Match::Clashes;
      agrees &= seat.fit == Seat::Fit::Fine;
    }
    if (const Speed speed = fabric.speedOf(link);
        speed && terms.speed && speed != terms.speed)
      return Match::Clashes;
    const Symbol label = fabric.givenLabelOf(link);
    agrees =
        agrees &&
        fabric.nameOf(fabric.networkOf(link)) == lock.names[terms.network] &&
        (!isSet(label) || fabric.symbols[label] == lock.labelOf(row));
    return std::min(matchOfMedia(id, claim),
                    agrees ? Match::Same : Match::Suits);
  }

  /// Lowest for the links that can take the fewest rows.
  unsigned freedomOf(LinkId id) const {
    const Plan &plan = planOf(id);
    const auto [first, second] =
        std::minmax(plan.ends[0].set->precision, plan.ends[1].set->precision);
    return 3 * static_cast<unsigned>(first) + static_cast<unsigned>(second);
  }

  /// Shares out `rows` among `links`, which are those of one pair.
  void sharePair() {
    if (!lock.order.empty())
      llvm::stable_sort(rows, [&](ConnectionId left, ConnectionId right) {
        const auto placeOf = [&](ConnectionId row) {
          const auto found = lock.order.find(row);
          return found == lock.order.end() ? UINT32_MAX : found->second;
        };
        return placeOf(left) < placeOf(right);
      });
    // With nothing changed, every link has the row that was written for it.
    const bool isUnchanged =
        links.size() == rows.size() &&
        llvm::all_of(llvm::zip(links, rows), [&](const auto &both) {
          return matchOf(std::get<0>(both), std::get<1>(both)) >= Match::Agrees;
        });
    if (!isUnchanged) {
      llvm::stable_sort(links, [&](LinkId left, LinkId right) {
        return freedomOf(left) < freedomOf(right);
      });
      for (const Match least : {Match::Same, Match::Agrees, Match::Suits})
        takeFirstRows(least);
      if (links.size() <= mostRevised && rows.size() <= mostRevised)
        revise();
    }
    // A link with a row that does not suit it is a clash, not a new link.
    takeFirstRows(Match::Clashes);
  }

  void takeFirstRows(Match least) {
    size_t firstFree = 0, next = 0;
    LinkId previous = LinkId::None;
    for (const LinkId id : links) {
      while (firstFree < rows.size() && isClaimed[rows[firstFree]])
        ++firstFree;
      if (claims[id])
        continue;
      // The links of one `count` pass over the same rows.
      if (fabric.links[id].startsCount || indexOf(previous) + 1 != indexOf(id))
        next = firstFree;
      previous = id;
      while (next < rows.size() &&
             (isClaimed[rows[next]] ||
              (least != Match::Clashes && matchOf(id, rows[next]) < least)))
        ++next;
      if (next < rows.size())
        take(id, rows[next]);
    }
  }

  /// Lets links trade rows, where that finds one for a link that has none or a
  /// link for a row that has none.
  void revise() {
    for (const LinkId id : links) {
      if (claims[id] ||
          llvm::all_of(rows, [&](ConnectionId row) { return isClaimed[row]; }))
        continue;
      llvm::SmallDenseSet<ConnectionId, 16> tried;
      makeRoom(id, tried);
    }
  }

  bool makeRoom(LinkId id, llvm::SmallDenseSet<ConnectionId, 16> &tried) {
    for (const ConnectionId row : rows) {
      if (tried.contains(row) || matchOf(id, row) == Match::Clashes)
        continue;
      tried.insert(row);
      const auto holder = llvm::find_if(
          links, [&](LinkId other) { return claims[other].row == row; });
      if (holder == links.end() || makeRoom(*holder, tried)) {
        take(id, row);
        return true;
      }
    }
    return false;
  }

  void warnOfUnclaimed(DiagEngine &diags) const {
    SourceRange first;
    for (const ConnectionId row : lock.wiring.ids()) {
      if (isClaimed[row])
        continue;
      if (first.isValid()) {
        diags.report(diag::UnclaimedLockRow, first, "");
        continue;
      }
      first = lock.rowAt(lock.links[row].source);
      diags
          .report(diag::UnclaimedLockRow, first,
                  "the locked link {} -> {} is not in the spec, so its ports "
                  "are free for other links",
                  lock.describe(row, 0), lock.describe(row, 1))
          .counting("row")
          .help("{}", howToDropRow(diags));
    }
  }

  const Fabric &fabric;
  const Lock &lock;
  const PlanOf &planOf;
  Seats &seats;
  const Bookings &bookings;
  Store<LinkId, RowClaim> claims;
  Store<ConnectionId, bool> isClaimed;
  Store<Symbol, std::optional<Symbol>> translated;
  llvm::DenseMap<TermsId, std::vector<const Part *>> cables;
  /// If so, the lengths of trunks in the rows of links may be out of date.
  bool isReplacingTrunks = llvm::any_of(
      lock.trunks, [](const LockedTrunk &trunk) { return !isSet(trunk.part); });
  std::vector<LinkId> links;
  std::vector<ConnectionId> rows;
};

} // namespace

Store<LinkId, RowClaim> claimRows(const Fabric &fabric, const Lock &lock,
                                  const PlanOf &planOf, Seats &seats,
                                  const Bookings &bookings, DiagEngine &diags) {
  return Claimer(fabric, lock, planOf, seats, bookings).run(diags);
}

std::string howToDropRow(const DiagEngine &diags) {
  return fmt::format("if that is meant, run `fabc lock{}` to drop its row",
                     diags.severityOf(diag::UnclaimedLockRow) == Severity::Error
                         ? " --allow unclaimed-lock-row"
                         : "");
}

} // namespace fabc::lower
