// A part: anything that can be ordered.
#pragma once

#include "fabc/Catalog/Cage.h"
#include "fabc/Support/SourceManager.h"

#include "llvm/ADT/STLExtras.h"

#include <optional>
#include <string>

namespace fabc {

// Media.h
struct CableSpec;
struct ConverterSpec;
struct ModuleSpec;
struct PanelSpec;
enum class Grade : uint8_t;
// Physical.h
struct PhysicalSpec;
// VendorNames.h
struct VendorNaming;

enum class PartId : uint32_t { None = UINT32_MAX };

enum class PartKind : uint8_t {
  Host,
  Adapter,
  Switch,
  LineCard,
  Module,
  Cable,
  Panel,
  Rack,
  Accessory,
};

/// "host", "adapter", "switch": the word that declares such a part.
inline llvm::StringRef spelling(PartKind kind) {
  static constexpr llvm::StringLiteral words[] = {
      "host",  "adapter", "switch", "linecard", "module",
      "cable", "panel",   "rack",   "accessory"};
  return words[static_cast<size_t>(kind)];
}

/// In order of size.
enum class CardSize : uint8_t { HHHL, FHHL, FHFL };

/// A PCIe slot, or the least slot in which a card runs at full speed.
struct Pcie {
  uint8_t generation = 0; ///< 0 if not known
  uint8_t lanes = 0;      ///< 0 if not known
  /// "PCIe" for a plain card, else such as "OCP3". Card and slot must agree.
  llvm::StringRef form = "PCIe";
  CardSize size = CardSize::HHHL;
};

struct Slot {
  llvm::StringRef name; ///< "1", "OCP"
  Pcie pcie;
};

/// An adapter that comes with its host, on cages of the host's.
struct BuiltInAdapter {
  llvm::StringRef name;  ///< "N1"
  llvm::StringRef model; ///< "ConnectX-7"; may be empty
  /// Indices into the host's cages, in the order of its ports.
  llvm::SmallVector<uint16_t, 2> cages;
  /// If it shares its one cage with other adapters, which native port of the
  /// cage is its own, from 0.
  std::optional<uint8_t> sharedPort;
  /// What the host's software calls each port ("mlx5_0"); empty if not known.
  llvm::SmallVector<llvm::StringRef, 2> deviceNames;
  /// Its network interfaces ("ibp24s0"): one for each port, and then perhaps a
  /// second for each.
  llvm::SmallVector<llvm::StringRef, 2> interfaces;
  unsigned ports = 0;
};

/// A place for a line card in a chassis.
struct Bay {
  llvm::StringRef name; ///< "LC2"
  llvm::StringRef form; ///< which its card must have
  unsigned number = 0;  ///< by which the vendor's software knows it
  /// What it takes in a fitted chassis; `None` if it stays empty.
  PartId card = PartId::None;
  /// The card is bought whether or not links need it, and links are spread over
  /// all such.
  bool isCounted = false;
};

/// So many of another part.
struct PartCount {
  PartId part = PartId::None;
  uint32_t count = 0;
};

/// Where the figures of a part come from.
struct Provenance {
  llvm::SmallVector<llvm::StringRef, 0> sources;
  /// The figures that no source confirms, in words.
  llvm::SmallVector<llvm::StringRef, 0> unconfirmed;
  llvm::SmallVector<llvm::StringRef, 0> notes;
  bool isNominal = false; ///< a generic part with typical figures
  /// Documents known only from a third party's copy or summary of them.
  llvm::SmallVector<llvm::StringRef, 0> secondHandSources;
};

enum class Lifecycle : uint8_t {
  Current,
  ReportedDiscontinued, ///< by a third party
  Discontinued,         ///< in its maker's own words
};

/// Empty for `Current`.
inline llvm::StringRef spelling(Lifecycle lifecycle) {
  static constexpr llvm::StringLiteral words[] = {"", "reported discontinued",
                                                  "discontinued"};
  return words[static_cast<size_t>(lifecycle)];
}

/// Its text and the specs that it points to live as long as its Catalog.
struct Part {
  PartId id = PartId::None;
  PartKind kind = PartKind::Host;
  llvm::StringRef name;
  llvm::StringRef orderNumber; ///< its name, unless it states another
  /// The part that is bought for it: itself, or of a fitted chassis the bare
  /// one.
  PartId orderedAs = PartId::None;
  Lifecycle lifecycle = Lifecycle::Current;
  llvm::StringRef successor; ///< what to buy in its place, in words
  llvm::SmallVector<llvm::StringRef, 0> aliases;
  llvm::StringRef description, vendor;
  SourceRange range; ///< of its name, where it is declared
  Provenance provenance;

  // Hosts, adapters, switches and line cards. Links take cages in this order.
  llvm::SmallVector<CageSpec, 0> cages;
  uint32_t maxLogicalPorts = 0; ///< over its data cages; 0 for no cap
  llvm::SmallVector<CageGroup, 0> groups;
  const VendorNaming *vendorNaming = nullptr;
  /// The modules and cable families that its maker has qualified for it. If
  /// there are none, those of its own vendor count as qualified.
  llvm::SmallVector<PartId, 0> qualified;

  // Hosts.
  llvm::SmallVector<BuiltInAdapter, 0> builtIns;
  llvm::SmallVector<Slot, 0> slots;
  uint32_t gpus = 0;

  // Adapters.
  Pcie pcie;

  /// Of a chassis. See `Catalog::fitCards`.
  llvm::SmallVector<Bay, 0> bays;
  llvm::StringRef bayForm; ///< of a line card

  /// Size, weight, power and airflow; null if none is known.
  const PhysicalSpec *physical = nullptr;
  /// What is ordered with each one: power cords, rails, licences.
  llvm::SmallVector<PartCount, 0> accessories;
  /// If it is not sold alone, the part that comes with `count` of it: a rack
  /// of 18 compute trays.
  PartCount soldIn;

  // A part of the kind `Module` has one of these two.
  const ModuleSpec *module = nullptr;
  const ConverterSpec *converter = nullptr;

  const PanelSpec *panel = nullptr;

  // Cables. A family (`MFP7E10`) is not orderable; each length of it
  // (`MFP7E10-N030`) is a part too. A cable sold in one length under its own
  // name is its own family and its own only length.
  const CableSpec *cable = nullptr;
  PartId family = PartId::None; ///< of a family, itself
  /// What naming this part allows, shortest first: all lengths of a family; of
  /// one length, itself.
  llvm::SmallVector<PartId, 1> lengths;
  Length length; ///< zero for a family
  Grade grade{}; ///< of this length of a fibre, or of a panel's own fibre
  /// Over the jacket of this length; zero if not known.
  uint32_t diameterMicrons = 0;

  /// Its order number; empty if that is its name.
  llvm::StringRef otherNumber() const {
    return orderNumber == name ? "" : orderNumber;
  }
  /// Whether that is its name, an alias or its order number, in any letter
  /// case.
  bool answersTo(llvm::StringRef text) const {
    const auto isIt = [&](llvm::StringRef own) {
      return own.equals_insensitive(text);
    };
    return isIt(name) || isIt(orderNumber) || llvm::any_of(aliases, isIt);
  }
  /// Whether it is a line card for that bay.
  bool fits(const Bay &bay) const {
    return kind == PartKind::LineCard && bay.form.equals_insensitive(bayForm);
  }
  bool hasBayFor(const Part &card) const {
    return llvm::any_of(bays, [&](const Bay &bay) { return card.fits(bay); });
  }
};

} // namespace fabc
