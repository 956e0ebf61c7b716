// Modules, cables and panels.
#include "Pattern.h"
#include "Readers.h"

#include "llvm/ADT/STLExtras.h"

#include <map>

namespace fabc::parts {
namespace {

constexpr size_t maxLengths = 256;
constexpr unsigned maxPositions = 4096;

bool isMpo(Ferrule ferrule) {
  return ferrule == Ferrule::MPO12 || ferrule == Ferrule::MPO16;
}

/// The lanes that a connector usually carries, on a pair of fibres each.
unsigned usualLanes(Ferrule ferrule) {
  if (ferrule == Ferrule::MPO16)
    return 8;
  return ferrule == Ferrule::MPO12 ? 4 : 1;
}

unsigned fibrePairs(Ferrule ferrule) {
  return ferrule == Ferrule::MPO12 ? 6 : usualLanes(ferrule);
}

Ferrule readFerrule(const FieldValues &values) {
  return values.choice("MPO-12 MPO-16 LC", Ferrule::MPO12, Ferrule::MPO12);
}

Connector readConnector(const FieldLine &line) {
  Connector connector;
  connector.ferrule = readFerrule(line.head());
  connector.polish =
      line.need("polish").choice("UPC APC", Polish::UPC, Polish::UPC);
  return connector;
}

Grade readGrade(const FieldValues &values) {
  return values.choice("OM3 OM4 OM5 OS2", Grade::OM3, Grade::None);
}

Plug readPlug(PartContext &context, const FieldLine &line,
              unsigned wiredLanes = 0) {
  const Shell shell = readShell(context, line, line.head(), wiredLanes);
  return {shell.form, shell.top, shell.lanes, shell.ports, {}};
}

void readReaches(const FieldBlock &body, ModuleSpec &module) {
  PartContext &context = body.context;
  std::map<Grade, SourceRange> seen;
  for (const FieldLine &line : body.every("reach", "grade loss")) {
    const FieldValues grade = line.need("grade");
    const Reach reach{readGrade(grade), line.head().quantity<Length>(),
                      line["loss"].quantity<Loss>()};
    if (reach.grade == Grade::None)
      continue;
    if (auto [first, isNew] = seen.emplace(reach.grade, grade.range()); !isNew)
      context.repeated(fmt::format("the reach on {}", grade.text()),
                       grade.range(), first->second);
    if (seen.size() > 1 && seen.contains(Grade::OS2))
      context.conflict(grade.range(), "a module works on multimode or on "
                                      "single-mode fibre, not on both");
    module.reaches.push_back(reach);
  }
  if (module.reaches.empty())
    context.missing(body.head(), "`reach`");
}

/// What the fibres carry must be what the plug carries.
void readHostRates(const FieldBlock &body, ModuleSpec &module,
                   SourceRange optics) {
  const unsigned lanes = module.plug.lanes;
  const Speed total =
      module.opticalLaneRate * module.opticalLanes * module.connectors;
  if (total.thousandths % lanes != 0)
    body.context.conflict(optics, "{} cannot be shared evenly among {}", total,
                          counted(lanes, "electrical lane"));
  const Speed full{total.thousandths / lanes};
  const FieldValues rates = body["rates"];
  module.hostLaneRates = rates.quantities<Speed>();
  if (!rates)
    module.hostLaneRates = {full};
  else if (!llvm::is_contained(module.hostLaneRates, full) ||
           *llvm::max_element(module.hostLaneRates) != full)
    body.context
        .conflict(rates.range(),
                  "the optics carry {}, so the highest rate of {} is {}", total,
                  counted(lanes, "electrical lane"), full)
        .note(optics, "the optics are given here");
}

/// "030" for 30m and "01A" for 1.5m; nothing for a length with no such code.
std::optional<std::string> lengthCode(Length length) {
  const int64_t metres = length.thousandths / 1000;
  const int64_t rest = length.thousandths % 1000;
  if (rest == 0 && metres < 1000)
    return fmt::format("{:03}", metres);
  if (rest == 500 && metres < 100)
    return fmt::format("{:02}A", metres);
  return std::nullopt;
}

class CableReader {
public:
  CableReader(const FieldBlock &lines, Draft &target)
      : body(lines), context(body.context), draft(target),
        cable(context.arena.cables.emplace_back()) {}

  void read();

private:
  bool isFibre() const { return cable.kind <= CableKind::Trunk; }
  void readLegs(unsigned usual, unsigned most);
  Connector readFibreEnd(const FieldLine &line);
  void readFibre();
  void readAssembly();
  void readTwistedPair();
  Grade gradeOf(const FieldLine &line);
  void readLengths(const FieldLine &line);
  void readAllLengths();

  const FieldBlock &body;
  PartContext &context;
  Draft &draft;
  CableSpec &cable;
};

/// The head has `usual` lanes to share out, and room for `most`.
void CableReader::readLegs(unsigned usual, unsigned most) {
  const FieldLine legs = body.line("legs", "lanes length");
  cable.legLength = legs["length"].quantity<Length>();
  cable.legs = legs.head().count(maxCageLanes, 1);
  cable.lanesPerLeg =
      legs["lanes"].count(maxCageLanes, std::max(1U, usual / cable.legs));
  if (cable.legs * cable.lanesPerLeg > most)
    context.conflict(legs.head().range(),
                     "{} of {} need more than the head's {}",
                     counted(cable.legs, "leg"),
                     counted(cable.lanesPerLeg, "lane"), counted(most, "lane"));
  else if (!legs["lanes"] && usual % cable.legs != 0)
    context
        .conflict(legs.head().range(), "{} cannot be shared among {}",
                  counted(usual, "lane"), counted(cable.legs, "leg"))
        .help("say how many each leg has, as in `legs {} lanes {}`",
              unsigned{cable.legs}, unsigned{cable.lanesPerLeg});
}

Connector CableReader::readFibreEnd(const FieldLine &line) {
  Connector connector = readConnector(line);
  if (isMpo(connector.ferrule))
    connector.isPinned = line.need("gender").isSecondOf("female male");
  else if (line["gender"])
    context.conflict(line["gender"].range(),
                     "only an MPO connector is male or female");
  return connector;
}

void CableReader::readFibre() {
  const bool isTrunk = cable.kind == CableKind::Trunk;
  body.refuse(isTrunk ? "rates legs" : "rates positions",
              isTrunk ? "a trunk" : "a fibre cord");
  cable.head.connector = readFibreEnd(body.need("head", "polish gender"));
  const FieldLine tail = body.line("tail", "polish gender");
  cable.tail.connector = tail ? readFibreEnd(tail) : cable.head.connector;

  const Ferrule head = cable.head.connector.ferrule;
  readLegs(usualLanes(head), fibrePairs(head));
  if (const unsigned room = fibrePairs(cable.tail.connector.ferrule);
      cable.lanesPerLeg > room)
    context
        .conflict(tail.head().range(), "a leg has {}, but its connector has {}",
                  counted(cable.lanesPerLeg, "lane"),
                  counted(room, "fibre pair"))
        .help("say how the lanes are shared out, as in `legs 4 lanes 1`");

  const FieldValues polarity = body.need("polarity").head();
  cable.polarity = polarity.choice("A B C", Polarity::A, Polarity::B);
  if (cable.polarity == Polarity::C && !isMpo(head))
    context.conflict(polarity.range(), "a duplex cable is straight (A) or "
                                       "crossed (B), and cannot be type C");
  if (isTrunk)
    cable.positions = body.need("positions").head().count(maxPositions, 1);
  cable.connectionLoss = body["loss"].quantity<Loss>();
}

void CableReader::readAssembly() {
  body.refuse("polarity positions loss", "a DAC, ACC or AOC");
  const FieldLine head = body.need("head", "top lanes ports power");
  cable.head.plug = readPlug(context, head);
  cable.head.plug.power = head["power"].quantity<Power>();
  readLegs(cable.head.plug.lanes, cable.head.plug.lanes);

  const FieldLine tail = body.line("tail", "top ports power");
  if (tail) {
    cable.tail.plug = readPlug(context, tail, cable.lanesPerLeg);
    cable.tail.plug.power = tail["power"].quantity<Power>();
  } else if (cable.lanesPerLeg == cable.head.plug.lanes) {
    cable.tail = cable.head;
  } else {
    context.missing(body.head(), "`tail`, the plug of each leg");
  }
  cable.laneRates = body.need("rates").head().quantities<Speed>();
}

void CableReader::readTwistedPair() {
  body.refuse("head tail legs polarity positions loss protocol",
              "a twisted pair");
  cable.head.connector.ferrule = Ferrule::RJ45;
  cable.head.plug = {"RJ45", Top::Any, 1, 1, {}};
  cable.tail = cable.head;
  cable.lanesPerLeg = 1;
  cable.protocols.infiniBand = false;
  cable.laneRates = body.need("rates").head().quantities<Speed>();
}

Grade CableReader::gradeOf(const FieldLine &line) {
  if (isFibre())
    return readGrade(line.need("grade"));
  if (line["grade"])
    context.conflict(line["grade"].range(), "only passive fibre has a grade");
  return Grade::None;
}

void CableReader::readLengths(const FieldLine &line) {
  const Grade grade = gradeOf(line);
  const SourceRange range = line.head().range();
  const FieldName pattern =
      line["named"] ? readPattern(context, line["named"], "family metres code")
                    : FieldName{"{family}-{metres}M", range};
  const auto lengths = line.head().quantities<Length>();
  const auto aliases = line["alias"].names();
  if (!aliases.empty() && aliases.size() != lengths.size())
    context.conflict(line["alias"].range(), "{} for {}",
                     counted(aliases.size(), "alias", "aliases"),
                     counted(lengths.size(), "length"));
  if (draft.lengths.size() + lengths.size() > maxLengths)
    context.error(diag::BadPropertyValue, range, "a cable has at most {}",
                  counted(maxLengths, "length"));

  for (size_t index = 0; index < lengths.size() && !context.hasFailed();
       ++index) {
    const Length length = lengths[index];
    const std::string name =
        expandPattern(pattern.text, [&](llvm::StringRef word) {
          if (word != "code")
            return word == "family" ? draft.part.name.str() : length.decimal();
          const std::optional<std::string> code = lengthCode(length);
          if (!code)
            context
                .conflict(pattern.range, "`{{code}}` cannot express {}", length)
                .help("give that length a line, and a name, of its own");
          return code.value_or("");
        });
    for (const SoldLength &other : draft.lengths)
      if (other.length == length)
        context.repeated(fmt::format("the length {}", length), range,
                         other.name.range);
    draft.lengths.push_back({{context.arena.save(name), range},
                             aliases.empty() ? FieldName() : aliases[index],
                             length,
                             grade});
  }
}

void CableReader::readAllLengths() {
  const FieldLine only = body.line("length", "grade");
  const auto family = body.every("lengths", "named grade alias");
  if (only && !family.empty())
    context.conflict(only.field().range,
                     "a cable has one `length` or a family's `lengths`, not "
                     "both");
  if (!only && family.empty())
    context.missing(body.head(), "`lengths`, or one `length`");
  if (only && only.field().values.size() > 1) {
    context
        .error(diag::BadPropertyValue, only.head().range(),
               "`length` takes one value")
        .suggest("lengths", only.field().range);
  } else if (only) {
    draft.part.length = only.head().quantity<Length>();
    draft.part.grade = gradeOf(only);
  }

  for (const FieldLine &line : family)
    readLengths(line);
  llvm::sort(draft.lengths, [](const SoldLength &a, const SoldLength &b) {
    return a.length < b.length;
  });
  for (const SoldLength &sold : draft.lengths)
    if ((sold.grade == Grade::OS2) != (draft.lengths[0].grade == Grade::OS2))
      context.conflict(sold.name.range, "a family is multimode or single-mode "
                                        "in all its lengths");
}

void CableReader::read() {
  draft.part.cable = &cable;
  cable.kind =
      body.need("type").head().choice("fibre trunk twisted-pair DAC ACC AOC",
                                      CableKind::Fibre, CableKind::Fibre);
  // What the other lines mean depends on the type.
  if (context.hasFailed())
    return;
  cable.protocols = readProtocols(body["protocol"]);
  if (isFibre())
    readFibre();
  else if (cable.isAssembly())
    readAssembly();
  else
    readTwistedPair();
  cable.maxChannel = body["channel"].quantity<Length>();
  cable.bendRadius = body["bend"].quantity<Length>();
  readAllLengths();
}

} // namespace

void readModule(const FieldBlock &body, Draft &draft) {
  PartContext &context = body.context;
  ModuleSpec &module = context.arena.modules.emplace_back();
  draft.part.module = &module;
  module.plug = readPlug(context, body.need("plug", "top lanes ports"));
  module.plug.power = body["power"].quantity<Power>();
  module.protocols = readProtocols(body["protocol"]);

  module.connector = readConnector(body.need("connector", "polish"));
  module.connector.isPinned = isMpo(module.connector.ferrule);
  module.connectors = module.plug.ports;

  const FieldLine optics = body.need("optics", "lanes rate");
  module.wavelengths = optics.head().text();
  module.opticalLanes = optics.need("lanes").count(maxCageLanes, 1);
  module.opticalLaneRate = optics.need("rate").quantity<Speed>();
  module.isParallel =
      module.opticalLanes <= fibrePairs(module.connector.ferrule);
  readHostRates(body, module, optics.head().range());
  readReaches(body, module);
}

void readCable(const FieldBlock &body, Draft &draft) {
  CableReader(body, draft).read();
}

void readPanel(const FieldBlock &body, Draft &draft) {
  PanelSpec &panel = body.context.arena.panels.emplace_back();
  draft.part.panel = &panel;
  panel.positions = body.need("positions").head().count(maxPositions, 1);
  panel.ferrule = readFerrule(body.need("connector").head());
  panel.keying =
      body.need("keying").head().choice("A B", Polarity::A, Polarity::A);
}

} // namespace fabc::parts
