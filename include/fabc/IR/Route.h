// The way that a cable takes, and the terms that add up to its length.
#pragma once

#include "fabc/IR/Ways.h"

namespace fabc::ir {

enum class RouteSource : uint8_t {
  None,      ///< it has no length
  Measured,  ///< a `length` clause
  Enclosing, ///< the enclosing `length` statement
  Rack,      ///< the plan: it stays in one rack
  Sides,     ///< the plan: to the next rack, through their sides
  Trays,     ///< the plan: from one rack to another, over trays and pathways
  Patched,   ///< the plan: cords and trunks, each a span of its own
};

/// "measured", "enclosing", "rack", "sides", "trays" or "patched"; empty for
/// `None`.
llvm::StringRef spelling(RouteSource source);

/// The route of one cable. Each term is rounded up to a millimetre, and
/// `length` is their sum; a span that is not from the plan has no terms.
struct Span {
  DeviceId from = DeviceId::None, to = DeviceId::None;
  RouteSource source = RouteSource::None; ///< never `Patched`
  bool isTrunk = false;
  Length length;

  /// From the middle of the first device up to the tray; with no tray, up or
  /// down to the other device.
  Length rise;
  /// Along trays and pathways; with no tray, to the next rack and from one face
  /// to the other.
  Length along;
  Length drop;       ///< from the tray to the second device
  Length slack;      ///< with no tray, the floor's `dress`
  Length inPathways; ///< the part of `along` that is between halls

  bool isPlanned() const { return source >= RouteSource::Rack; }
};

/// The same way from its other end.
Span reversed(Span span);

struct Route {
  RouteSource source = RouteSource::None;
  Length length; ///< `Fabric::routeLengthOf`
  /// From end A. One, unless it is `Patched`: then one for each cable of a
  /// channel.
  llvm::SmallVector<Span, 3> spans;
};

/// The shortest way between two devices. Nothing if one is in no rack, or no
/// trays that allow such a cable join their racks.
std::optional<Span> planSpan(const Floor &floor, DeviceId from, DeviceId to,
                             bool isTrunk = false);

/// The route of any link or trunk of a lowered fabric, with or without a floor.
Route routeOf(const Fabric &fabric, LinkId link);
Span spanOf(const Fabric &fabric, const Trunk &trunk);

/// The panels that a link is patched through; empty for most links.
llvm::ArrayRef<Patch> patchesOf(const Fabric &fabric, LinkId link);

/// The passages of one channel of a link that has media, from end A.
llvm::ArrayRef<Passage> passagesOf(const Fabric &fabric, LinkId link,
                                   unsigned channel);

/// Empty unless its source is `Trays`.
TrayPath pathOf(const Floor &floor, const Span &span);

/// "rise 2.778m + tray 7.2m + drop 1.2m + slack 2m = 13.178m", "3m, measured".
std::string describeTerms(const Span &span);
/// "(0.6, 2.4) > (0, 2.4) > (0, 4.8) > (3, 4.8)", in metres; or empty. The
/// first point in each hall has its name: "A (2, 0) > (0, 0) > B (0, 0)".
std::string describePath(const Floor &floor, const Span &span);

/// Adds to a diagnostic where a length comes from, term by term.
void noteRoute(DiagBuilder &diag, const Fabric &fabric, LinkId link);
void noteRoute(DiagBuilder &diag, const Fabric &fabric, const Trunk &trunk);

} // namespace fabc::ir
