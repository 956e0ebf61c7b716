#include "fabc/IR/Lock.h"

#include "fabc/IR/Sockets.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

namespace fabc::ir {
namespace {

llvm::SmallVector<std::string, 1>
withoutTrunks(llvm::SmallVector<std::string, 1> cables, size_t inChannel) {
  llvm::SmallVector<std::string, 1> cords;
  for (auto &&[index, cable] : llvm::enumerate(cables))
    if (index % inChannel % 2 == 0)
      cords.push_back(std::move(cable));
  return cords;
}

} // namespace

llvm::ArrayRef<llvm::StringRef> lockHeadings() {
  static constexpr std::array<llvm::StringRef, LockColumnCount> headings = {
      "fabc_lock_v1", "a_device", "a_adapter", "a_port",       "b_device",
      "b_adapter",    "b_port",   "label",     "network",      "speed",
      "protocol",     "a_module", "cables",    "b_module",     "cable_ids",
      "a_cage",       "b_cage",   "positions", "a_moved_from", "b_moved_from",
      "order",        "role",     "part",      "cards",        "location"};
  return headings;
}

llvm::ArrayRef<llvm::StringRef> lockDeviceKinds() {
  static constexpr std::array<llvm::StringRef, 6> kinds = {
      "host", "switch", "device", "panel", "rack", "other"};
  return kinds;
}

void appendEscaped(llvm::SmallVectorImpl<char> &out, llvm::StringRef text) {
  // A reader of sheets trims blanks and no-break spaces.
  const size_t begin = text.starts_with("\xC2\xA0") ? 2
                       : text.starts_with(" ")      ? 1
                                                    : 0;
  const size_t end = text.size() - (text.ends_with("\xC2\xA0") ? 2
                                    : text.ends_with(" ")      ? 1
                                                               : 0);
  for (size_t index = 0; index < text.size(); ++index) {
    const auto byte = static_cast<unsigned char>(text[index]);
    if (byte == '%' || byte == '|' || byte == '=' || byte == '@' ||
        byte < ' ' || index < begin || index >= end)
      out.append({'%', llvm::hexdigit(byte / 16), llvm::hexdigit(byte % 16)});
    else
      out.push_back(text[index]);
  }
}

std::string unescaped(llvm::StringRef text) {
  std::string plain;
  for (size_t index = 0; index < text.size(); ++index) {
    uint8_t byte = 0;
    if (text[index] == '%' && index + 2 < text.size() &&
        llvm::tryGetHexFromNibbles(text[index + 1], text[index + 2], byte)) {
      plain.push_back(static_cast<char>(byte));
      index += 2;
    } else {
      plain.push_back(text[index]);
    }
  }
  return plain;
}

void appendItem(llvm::SmallVectorImpl<char> &list, llvm::StringRef item) {
  if (!list.empty())
    list.push_back('|');
  appendEscaped(list, item);
}

TermsId Lock::intern(const Terms &shared) {
  const auto [entry, isNew] = termsIds.try_emplace(shared, terms.nextId());
  if (isNew)
    terms.add(shared);
  return entry->second;
}

SourceRange Lock::rowAt(uint32_t source) const {
  const size_t end = std::min(text.find_first_of("\r\n", source), text.size());
  return {file, source, static_cast<uint32_t>(end)};
}

std::string Lock::portOf(ConnectionId link, size_t end) const {
  const std::string port = names[wiring[link].ends[end].port].str();
  return links[link].spellsFirstPort[end] ? port + "-P1" : port;
}

std::string Lock::labelOf(ConnectionId link) const {
  if (links[link].label != LockedLink::afterEndA)
    return names[links[link].label].str();
  return names[wiring[link].ends[0].device].str() + '-' + portOf(link, 0);
}

llvm::SmallVector<std::string, 1> Lock::cableIdsOf(ConnectionId link) const {
  if (links[link].cableIds != LockedLink::afterEndA)
    return itemsOf(links[link].cableIds);
  return {names[wiring[link].ends[0].device].str() + ':' + portOf(link, 0)};
}

size_t Lock::cablesInChannel(ConnectionId link) const {
  if (!isSet(links[link].positions))
    return 1;
  // A channel has one cable more than it has panel positions.
  const size_t cables = names[termsOf(link).cables].count('|') + 1,
               positions = names[links[link].positions].count('|') + 1;
  return cables > positions ? cables / (cables - positions) : cables;
}

llvm::SmallVector<std::string, 1> Lock::cordIdsOf(ConnectionId link) const {
  return withoutTrunks(cableIdsOf(link), cablesInChannel(link));
}

llvm::SmallVector<std::string, 1> Lock::cordPartsOf(ConnectionId link) const {
  return withoutTrunks(itemsOf(termsOf(link).cables), cablesInChannel(link));
}

std::string spellJack(llvm::StringRef panel, uint32_t position, bool isRear,
                      uint32_t trunkPosition) {
  std::string text =
      fmt::format("{}:{}", panel, spellPosition(position, isRear));
  if (trunkPosition != 0 && trunkPosition != position)
    text += fmt::format("/R{}", trunkPosition);
  return text;
}

llvm::SmallVector<LockedJack, 2> Lock::jacksOf(ConnectionId link) const {
  llvm::SmallVector<LockedJack, 2> jacks;
  for (const llvm::StringRef item : itemsOf(links[link].positions)) {
    const auto [panel, place] = item.rsplit(':');
    auto [position, behind] = place.split("/R");
    LockedJack &jack = jacks.emplace_back();
    jack.panel = names.find(panel);
    jack.isRear = position.consume_front("R");
    position.getAsInteger(10, jack.position);
    if (behind.getAsInteger(10, jack.trunkPosition))
      jack.trunkPosition = jack.position;
  }
  for (size_t in = 0; in + 1 < jacks.size(); in += 2)
    if (jacks[in].isRear || jacks[in + 1].isRear)
      jacks[in].trunkPosition = jacks[in + 1].trunkPosition = 0;
  return jacks;
}

llvm::SmallVector<llvm::StringRef, 2> Lock::modulesOf(Symbol modules) const {
  llvm::SmallVector<llvm::StringRef, 2> parts;
  // Few cages have a converter, and a plan asks this of every end.
  if (const llvm::StringRef cell = names[modules]; cell.contains('+'))
    cell.split(parts, valueSeparator, -1, /*KeepEmpty=*/false);
  else if (!cell.empty())
    parts.push_back(cell);
  return parts;
}

std::string Lock::describe(ConnectionId link, size_t end) const {
  return names[wiring[link].ends[end].device].str() + ' ' + portOf(link, end);
}

llvm::SmallVector<std::string, 1> Lock::itemsOf(Symbol list) const {
  llvm::SmallVector<std::string, 1> items;
  if (isSet(list))
    for (const llvm::StringRef item : llvm::split(names[list], '|'))
      items.push_back(unescaped(item.trim()));
  return items;
}

std::vector<LockedCard> Lock::cardsOf(const LockedDevice &device) const {
  std::vector<LockedCard> cards;
  if (isSet(device.cards))
    for (const llvm::StringRef item : llvm::split(names[device.cards], '|')) {
      const auto [name, rest] = item.split('=');
      const auto [part, slot] = rest.split('@');
      cards.push_back({unescaped(name.trim()), unescaped(part.trim()),
                       unescaped(slot.trim())});
    }
  return cards;
}

std::string Lock::locationOf(const LockedDevice &device) const {
  return llvm::join(itemsOf(device.location), " ");
}

Symbol Lock::rackOf(const LockedDevice &device) const {
  const auto items = itemsOf(device.location);
  return items.size() == 2 ? names.find(items.front()) : Symbol::None;
}

PairIndex::PairIndex(const Wiring &table)
    : wiring(table),
      slots(llvm::NextPowerOf2(2 * table.size()), ConnectionId::None),
      chain(table.size(), ConnectionId::None), isLater(table.size()) {
  constexpr size_t fetchedAhead = 16;
  for (const ConnectionId id : llvm::reverse(table.ids())) {
    if (indexOf(id) >= fetchedAhead)
      __builtin_prefetch(&slots[homeOf(
          wiring[static_cast<ConnectionId>(indexOf(id) - fetchedAhead)])]);
    chain[id] = std::exchange(slots[slotOf(wiring[id])], id);
    if (isSet(chain[id]))
      isLater[chain[id]] = true;
  }
}

PairIndex::Slot PairIndex::homeOf(const Connection &connection) const {
  uint64_t hash = 0;
  for (const Terminal &end : connection.ends) {
    const uint64_t mixed =
        (uint64_t{indexOf(end.adapter)} << 32 | indexOf(end.device)) *
        0x9E3779B97F4A7C15;
    hash += (mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15 >> 32;
  }
  return static_cast<Slot>(hash & (slots.size() - 1));
}

PairIndex::Slot PairIndex::slotOf(const Connection &connection) const {
  const Connection pair = connection.pair();
  Slot slot = homeOf(pair);
  while (isSet(slots[slot]) && !wiring[slots[slot]].pair().hasPositionOf(pair))
    slot = static_cast<Slot>((indexOf(slot) + 1) & (slots.size() - 1));
  return slot;
}

} // namespace fabc::ir
