#include "fabc/Lock/Assembler.h"

namespace fabc {
using namespace ir;

void LockAssembler::takeFrom(const Lock &from) {
  source = &from;
  symbols = Store<Symbol, Symbol>(from.names.size(), Symbol::None);
  terms = Store<TermsId, TermsId>(from.terms.size(), TermsId::None);
}

Symbol LockAssembler::translate(Symbol name) {
  if (indexOf(name) >= symbols.size())
    return name;
  if (!isSet(symbols[name]))
    symbols[name] = result->names.intern(source->names[name]);
  return symbols[name];
}

LockedDevice &LockAssembler::add(const LockedDevice &device) {
  LockedDevice &row = result->devices.emplace_back(device);
  for (Symbol *name : {&row.name, &row.role, &row.part, &row.cards,
                       &row.location, &row.formerNames})
    *name = translate(*name);
  return row;
}

void LockAssembler::add(const LockedTrunk &trunk) {
  LockedTrunk &row = result->trunks.emplace_back(trunk);
  for (Symbol *name : {&row.panels[0], &row.panels[1], &row.part, &row.id})
    *name = translate(*name);
}

ConnectionId LockAssembler::add(ConnectionId link) {
  Connection connection = source->wiring[link];
  for (Terminal &end : connection.ends)
    end = {translate(end.device), translate(end.adapter), translate(end.port)};
  LockedLink row = source->links[link];
  for (Symbol *name : {&row.label, &row.cableIds, &row.cages[0], &row.cages[1],
                       &row.positions})
    *name = translate(*name);
  if (!isSet(terms[row.terms])) {
    Terms shared = source->terms[row.terms];
    for (Symbol *name : {&shared.network, &shared.modules[0],
                         &shared.modules[1], &shared.cables, &shared.protocol})
      *name = translate(*name);
    terms[row.terms] = result->intern(shared);
  }
  row.terms = terms[row.terms];
  result->links.add(row);
  const ConnectionId id = result->wiring.add(connection);
  if (const auto moved = source->movedFrom.find(link);
      moved != source->movedFrom.end())
    result->movedFrom[id] = {translate(moved->second[0]),
                             translate(moved->second[1])};
  if (const auto place = source->order.find(link); place != source->order.end())
    result->order[id] = place->second;
  return id;
}

std::unique_ptr<Lock> LockAssembler::finish() {
  if (result->order.empty())
    return std::move(result);
  const std::map<ConnectionId, uint32_t> order =
      std::exchange(result->order, {});
  std::vector<std::pair<uint32_t, ConnectionId>> rows;
  for (const ConnectionId id : result->wiring.ids()) {
    const auto place = order.find(id);
    rows.emplace_back(place == order.end() ? UINT32_MAX : place->second, id);
  }
  llvm::sort(rows);
  const Wiring wiring = std::exchange(result->wiring, {});
  const auto links = std::exchange(result->links, {});
  const auto movedFrom = std::exchange(result->movedFrom, {});
  for (const auto &[place, id] : rows) {
    if (const auto moved = movedFrom.find(id); moved != movedFrom.end())
      result->movedFrom[result->wiring.nextId()] = moved->second;
    result->wiring.add(wiring[id]);
    result->links.add(links[id]);
  }
  return std::move(result);
}

} // namespace fabc
