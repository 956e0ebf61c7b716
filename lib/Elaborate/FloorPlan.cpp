// The passes that read the statements and clauses of the floor plan.
#include "FloorPlan.h"

#include "Selector.h"

namespace fabc::elab {
namespace {

using namespace ir;

/// These keep every planned route within 32 bits of millimetres.
constexpr Length maxDistance = Length::of(10'000);
constexpr size_t maxLines = 100'000; ///< of aisles, and of cross trays
constexpr int64_t maxUnit = 100, maxOutlets = 1024;

/// What both passes read.
class FloorPass : public Pass {
public:
  FloorPass(PassContext &shared, Floor &planned)
      : Pass(shared), floor(planned) {}

protected:
  std::optional<Length> readDistance(const ast::Value &value,
                                     int64_t least = INT64_MIN) {
    const std::optional<Length> length = eval.quantity<Length>(value, least);
    if (!length || std::abs(length->thousandths) <= maxDistance.thousandths)
      return length;
    eval.report(diag::BadValue, value.range(),
                "this is {}, but a floor plan reaches at most {}", *length,
                maxDistance);
    return std::nullopt;
  }

  /// Reads the one value of a clause as one of two members of an enum.
  template <typename Enum>
  bool readChoice(const ast::Clause &clause, Enum one, Enum other, Enum &into) {
    const ast::Value *value = eval.onlyValue(clause);
    const std::optional<std::string> word =
        value ? eval.text(*value) : std::nullopt;
    if (!word)
      return false;
    for (const Enum choice : {one, other})
      if (spelling(choice).equals_insensitive(*word)) {
        into = choice;
        return true;
      }
    eval.report(diag::BadValue, value->range(),
                "`{}` takes `{}` or `{}`, not `{}`", clause.word.text,
                spelling(one), spelling(other), *word);
    return false;
  }

  template <typename Q> bool readLimit(const ast::Clause &clause, Q &into) {
    const ast::Value *value = eval.onlyValue(clause);
    into = value ? eval.quantity<Q>(*value).value_or(Q()) : Q();
    return static_cast<bool>(into);
  }

  bool readCount(const ast::Clause &clause, llvm::StringRef what, int64_t most,
                 uint16_t &into) {
    const ast::Value *value = eval.onlyValue(clause);
    if (!value)
      return false;
    into = static_cast<uint16_t>(
        eval.integer(eval.evaluate(*value), value->range(), what, 1, most)
            .value_or(0));
    return into != 0;
  }

  bool applyToRack(const ast::Clause &clause, Rack &rack) {
    const llvm::StringRef word = clause.word.text;
    if (word == "at")
      return readPosition(clause, rack);
    if (word == "faces") {
      rack.facingRange = clause.range;
      return readChoice(clause, Facing::North, Facing::South, rack.facing);
    }
    if (word == "power") {
      rack.powerRange = clause.range;
      return readLimit(clause, rack.spec.maxPower);
    }
    if (word == "load") {
      rack.loadRange = clause.range;
      return readLimit(clause, rack.spec.maxLoad);
    }
    if (word == "outlets") {
      rack.outletsRange = clause.range;
      return readCount(clause, "a count of outlets", maxOutlets,
                       rack.spec.outletsPerFeed);
    }
    return llvm::all_of(clause.values, [&](const ast::Value &value) {
      return readBlanks(value, rack);
    });
  }

  Floor &floor;

private:
  bool readPosition(const ast::Clause &clause, Rack &rack) {
    if (clause.values.size() != 2) {
      diags.report(diag::BadValue, clause.range, "`at` takes an x and a y")
          .help("x runs along the row, and y across rows: `at 1.2m, 2.4m`");
      return false;
    }
    const std::optional<Length> x = readDistance(clause.values[0]);
    const std::optional<Length> y = x ? readDistance(clause.values[1]) : x;
    if (!x || !y)
      return false;
    rack.position = {*x, *y};
    rack.positionRange = clause.range;
    return true;
  }

  /// A number, or a name that is just a range: `[40..48]`.
  bool readBlanks(const ast::Value &value, Rack &rack) {
    const auto keep = [&](const SpecValue &number) {
      const std::optional<int64_t> unit =
          eval.integer(number, value.range(), "a unit", 1, maxUnit);
      if (unit && llvm::none_of(rack.blanks, [&](const Blank &blank) {
            return blank.unit == *unit;
          }))
        rack.blanks.push_back({static_cast<uint16_t>(*unit), 1, value.range()});
      return unit.has_value();
    };
    if (!value.name || value.name->isPlain())
      return keep(eval.evaluate(value));
    return expander.forEachListed(*value.name, [&](llvm::StringRef text) {
      if (int64_t unit = 0; !text.getAsInteger(10, unit))
        return keep(SpecValue::of(Number::integer(unit)));
      eval.report(diag::BadValue, value.range(), "`{}` is not a unit", text)
          .help("write numbers and ranges: `blank 1, [40..48]`");
      return false;
    });
  }
};

/// `floor`, `aisle` and the declarations of racks: they hold wherever they
/// stand.
class RoomPass : public FloorPass {
public:
  using FloorPass::FloorPass;

private:
  bool isAisle(const ast::DeclarationStmt &statement) const {
    return statement.head.word.text == aisleWord &&
           !isSet(roles.find(aisleWord));
  }

  bool wants(const ast::Stmt &statement) const override {
    const auto *declaration = llvm::dyn_cast<ast::DeclarationStmt>(&statement);
    if (!declaration)
      return llvm::isa<ast::FloorStmt>(statement);
    const RoleId role = roles.find(declaration->head.word);
    return isAisle(*declaration) ||
           (isSet(role) && roles.kindOf(role) == DeviceKind::Rack &&
            !declaration->clauses.empty());
  }

  bool visit(const ast::Stmt &statement) override {
    if (const auto *plan = llvm::dyn_cast<ast::FloorStmt>(&statement))
      return readFloor(*plan);
    const auto &declaration = llvm::cast<ast::DeclarationStmt>(statement);
    return isAisle(declaration) ? readAisles(declaration)
                                : readRacks(declaration);
  }

  bool readFloor(const ast::FloorStmt &statement) {
    if (!floor.isPlan())
      floor.range = statement.range;
    return checkClauses(statement.clauses, {"tray", "slack", "dress", "cross"},
                        "`floor`") &&
           llvm::all_of(statement.clauses, [&](const ast::Clause &clause) {
             if (clause.word.text != "cross")
               return readFigure(clause);
             return forEachLine(clause, floor.crossTrays.size(), [&](Length x) {
               floor.crossTrays.push_back(x);
             });
           });
  }

  /// The floor has one of each; a loop may say the same again.
  bool readFigure(const ast::Clause &clause) {
    const llvm::StringRef word = clause.word.text;
    const ast::Value *value = eval.onlyValue(clause);
    const int64_t least = word == "tray" ? INT64_MIN : word == "dress" ? 1 : 0;
    const std::optional<Length> length =
        value ? readDistance(*value, least) : std::nullopt;
    if (!length)
      return false;
    const auto [first, range] =
        figures.try_emplace(word, *length, clause.range).first->second;
    if (first != *length) {
      eval.report(diag::Redefinition, clause.range,
                  "the floor has one `{}`, but is given both {} and {}", word,
                  first, *length)
          .note(range == clause.range ? SourceRange() : range,
                "it is first given here");
      return false;
    }
    if (word == "tray") {
      floor.trayHeight = length;
      floor.trayRange = range;
    } else {
      (word == "slack" ? floor.slack : floor.dress) = *length;
    }
    return true;
  }

  bool forEachLine(const ast::Clause &clause, size_t before,
                   llvm::function_ref<void(Length)> add) {
    if (before + clause.values.size() > maxLines) {
      eval.report(diag::LimitExceeded, clause.range,
                  "a floor has at most {} aisles, and as many cross trays",
                  grouped(maxLines));
      return false;
    }
    return llvm::all_of(clause.values, [&](const ast::Value &value) {
      const std::optional<Length> place = readDistance(value);
      if (place)
        add(*place);
      return place.has_value();
    });
  }

  bool readAisles(const ast::DeclarationStmt &statement) {
    AisleKind kind = AisleKind::Cold;
    if (!readChoice(statement.head, AisleKind::Hot, AisleKind::Cold, kind) ||
        !checkClauses(statement.clauses, {"at"}, "`aisle`"))
      return false;
    if (statement.clauses.empty()) {
      diags.report(diag::BadValue, statement.range, "this aisle has no place")
          .help("give the y of each: `aisle {} at 1.2m, 6m`", spelling(kind));
      return false;
    }
    return forEachLine(
        statement.clauses.front(), floor.aisles.size(),
        [&](Length y) { floor.aisles.push_back({y, kind, statement.range}); });
  }

  bool readRacks(const ast::DeclarationStmt &statement) {
    const ast::Name &name = *statement.head.values.front().name;
    const std::optional<PlacedName> placed =
        devices.place(name, roles.find(statement.head.word));
    return placed && checkClauses(statement.clauses, rackWords, "a rack") &&
           expander.forEachName(name, [&](llvm::StringRef element) {
             const DeviceId device = devices.select(*placed, element);
             return llvm::all_of(
                 statement.clauses, [&](const ast::Clause &clause) {
                   return declare(clause, floor.racks[floor.rackIds[device]]);
                 });
           });
  }

  /// Declarations have no order, so two of one rack must agree.
  bool declare(const ast::Clause &clause, Rack &rack) {
    const auto stateOf = [&] {
      return std::tuple(rack.position, rack.facing, rack.spec.maxPower,
                        rack.spec.maxLoad, rack.spec.outletsPerFeed);
    };
    const auto before = stateOf();
    if (!applyToRack(clause, rack))
      return false;
    const auto [earlier, isNew] =
        declared.try_emplace({rack.device, clause.word.text}, clause.range);
    if (isNew || before == stateOf())
      return true;
    eval.report(diag::Redefinition, clause.range,
                "`{}` is declared again, with another `{}`",
                fabric.nameOf(rack.device), clause.word.text)
        .note(earlier->second == clause.range ? SourceRange() : earlier->second,
              "it is first given here")
        .help("give each rack a name of its own, or change one with `set`");
    return false;
  }

  llvm::StringMap<std::pair<Length, SourceRange>> figures;
  llvm::DenseMap<std::pair<DeviceId, llvm::StringRef>, SourceRange> declared;
};

/// The clauses of `set`, of which the later wins.
class MountPass : public FloorPass {
public:
  MountPass(PassContext &shared, Floor &planned)
      : FloorPass(shared, planned), selection(shared) {}

private:
  bool wants(const ast::Stmt &statement) const override {
    const auto *set = llvm::dyn_cast<ast::SetStmt>(&statement);
    if (!set)
      return false;
    const bool isOfAdapter =
        set->clauses.size() > 1 && isSet(roles.find(set->clauses.front().word));
    return !isOfAdapter && (llvm::any_of(set->clauses, isRackClause) ||
                            llvm::any_of(set->clauses, isMountClause));
  }

  bool visit(const ast::Stmt &statement) override {
    const auto &set = llvm::cast<ast::SetStmt>(statement);
    return selection.forEach(set.target, {}, [&](DeviceId device, AdapterId) {
      return llvm::all_of(set.clauses, [&](const ast::Clause &clause) {
        return apply(set, clause, device);
      });
    });
  }

  bool apply(const ast::SetStmt &set, const ast::Clause &clause,
             DeviceId device) {
    const bool isOfRack = isRackClause(clause);
    if (!isOfRack && !isMountClause(clause))
      return true;
    const RackId rack = floor.rackIds[device];
    if (isOfRack != isSet(rack)) {
      eval.report(diag::WrongKind, clause.word.range,
                  "`{}` is for {}, but `{}` is {}", clause.word.text,
                  isOfRack ? "racks" : "what is mounted in a rack",
                  fabric.nameOf(device), describe(fabric.devices[device].kind))
          .help("a rack stands `at 1.2m, 0m`; a device is `in R1 u 10`");
      return false;
    }
    if (isOfRack)
      return applyToRack(clause, floor.racks[rack]);

    Mount &mount = floor.mounts[device];
    mount.site = devices.siteOf(&set, set.range);
    const llvm::StringRef word = clause.word.text;
    if (word == "in")
      return readRack(clause, mount);
    if (word == "u")
      return readCount(clause, "a unit", maxUnit, mount.unit);
    if (word == "ports")
      return readChoice(clause, Face::Front, Face::Rear, mount.ports);
    return readChoice(clause, Half::Left, Half::Right, mount.half) &&
           checkHalfWidth(clause, device);
  }

  bool checkHalfWidth(const ast::Clause &clause, DeviceId device) {
    const Part *part = fabric.partOrNull(fabric.devices[device].part);
    if (!part || !part->physical || part->physical->isHalfWidth)
      return true;
    DiagBuilder diag =
        eval.report(diag::WrongKind, clause.range,
                    "`{}` has no side, since {} takes a rack's whole width",
                    fabric.nameOf(device), part->name);
    noteOwner(diag, fabric, {device});
    return false;
  }

  bool readRack(const ast::Clause &clause, Mount &mount) {
    const ast::Value *value = eval.onlyValue(clause);
    const std::optional<std::string> name =
        value ? eval.text(*value) : std::nullopt;
    if (!name)
      return false;
    const std::optional<PlacedName> placed =
        value->name ? devices.place(*value->name, RoleId::None)
                    : PlacedName{nullptr, RoleId::None, {""}};
    if (!placed)
      return false;
    const DeviceId rack = devices.select(*placed, *name, DeviceKind::Rack);
    if (isSet(rack)) {
      mount.rack = floor.rackIds[rack];
      return true;
    }
    if (DiagBuilder diag = eval.report(diag::UndeclaredDevice, value->range(),
                                       "there is no rack named `{}`", *name))
      diag.suggest(devices.nearestName(*name, roles.find("rack")))
          .help("a rack is declared: `rack {} at 0m, 0m`", *name);
    return false;
  }

  Selector selection;
};

void addRacks(const Fabric &fabric, Floor &floor) {
  floor.mounts.resize(fabric.devices.idCount());
  floor.rackIds.resize(fabric.devices.idCount(), RackId::None);
  for (const DeviceId device : fabric.devices.withOmitted().ids()) {
    if (fabric.devices[device].kind != DeviceKind::Rack)
      continue;
    Rack rack;
    rack.device = device;
    const Part *part = fabric.partOrNull(fabric.devices[device].part);
    if (part && part->physical) {
      rack.spec = part->physical->rack;
      rack.depth = part->physical->depth;
    }
    floor.rackIds[device] = floor.racks.add(std::move(rack));
  }
}

} // namespace

void planFloor(PassContext &context) {
  Fabric &fabric = context.eval.fabric;
  DiagEngine &diags = context.eval.diags;
  auto floor = std::make_shared<Floor>();
  addRacks(fabric, *floor);
  RoomPass(context, *floor).run();
  if (!diags.hasErrors())
    MountPass(context, *floor).run();
  if (!diags.hasErrors())
    layOutFloor(fabric, *floor, diags);
  if (floor->isPlan() || !floor->racks.empty())
    fabric.floor = std::move(floor);
}

} // namespace fabc::elab
