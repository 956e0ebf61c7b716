#include "fabc/Catalog/Channel.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <fmt/ranges.h>

namespace fabc {
namespace {

using Element = Channel::Element;
using ChannelVerdict = std::optional<ChannelMisfit>;

WhichEnd nearEnd(const Element &cable) {
  return cable.isReversed ? WhichEnd::Tail : WhichEnd::Head;
}

WhichEnd farEnd(const Element &cable) {
  return cable.isReversed ? WhichEnd::Head : WhichEnd::Tail;
}

const Connector &connectorAt(const Element &cable, WhichEnd end) {
  return endOf(*cable.part->cable, end).connector;
}

ChannelVerdict at(size_t element, FitVerdict verdict) {
  if (!verdict)
    return std::nullopt;
  return ChannelMisfit{std::move(*verdict), element};
}

/// "the trunk T-030", "cord 2 (MFP7E10-N003)", or a lone cable's name.
std::string nameOf(const Channel &channel, size_t index) {
  const Part &part = *channel.elements[index].part;
  if (channel.elements.size() == 1)
    return part.name.str();
  if (part.panel)
    return fmt::format("the panel {}", part.name);
  if (part.cable->kind == CableKind::Trunk)
    return fmt::format("the trunk {}", part.name);
  return fmt::format("cord {} ({})", index / 4 + 1, part.name);
}

//===--- Matings ----------------------------------------------------------===//

ChannelVerdict checkFibreModes(const Channel &channel) {
  for (size_t i = 0; i < channel.elements.size(); i += 2) {
    const Part &cable = *channel.elements[i].part;
    if (FitVerdict verdict =
            checkFibreMode(*channel.modules[0], cable, cable.grade))
      return at(i, std::move(verdict));
  }
  return std::nullopt;
}

ChannelVerdict checkAdapter(const Channel &channel, size_t index) {
  const Element &before = channel.elements[index - 1];
  const Element &after = channel.elements[index + 1];
  const Part &panel = *channel.elements[index].part;
  // A trunk is there for many links, so the cord is the one to change.
  const size_t cord =
      before.part->cable->kind == CableKind::Trunk ? index + 1 : index - 1;
  if (FitVerdict verdict = checkMating(
          connectorAt(before, farEnd(before)), nameOf(channel, index - 1),
          connectorAt(after, nearEnd(after)), nameOf(channel, index + 1)))
    return at(cord, std::move(verdict));
  return at(index, checkCableInPanel(*after.part, nearEnd(after), panel));
}

ChannelVerdict checkMatings(const Channel &channel) {
  const auto inModule = [&](size_t index, WhichEnd end, const Part &module) {
    return at(index, checkMating(connectorAt(channel.elements[index], end),
                                 nameOf(channel, index),
                                 module.module->connector, module.name));
  };
  const size_t last = channel.elements.size() - 1;
  if (ChannelVerdict finding =
          inModule(0, nearEnd(channel.elements[0]), *channel.modules[0]))
    return finding;
  for (size_t i = 1; i < last; i += 2)
    if (ChannelVerdict finding = checkAdapter(channel, i))
      return finding;
  return inModule(last, farEnd(channel.elements[last]), *channel.modules[1]);
}

//===--- Polarity ---------------------------------------------------------===//

unsigned fibresOf(Ferrule ferrule) {
  if (ferrule == Ferrule::MPO12)
    return 12;
  return ferrule == Ferrule::MPO16 ? 16 : 2;
}

/// The same lane and direction in another ferrule. Lanes count inwards from
/// both edges, with transmitters in the first half.
unsigned samePlace(unsigned position, Ferrule from, Ferrule to) {
  const unsigned fibres = fibresOf(from);
  if (position <= fibres / 2)
    return std::min(position, fibresOf(to));
  return fibresOf(to) - std::min(fibres - position, fibresOf(to) - 1);
}

Polarity polarityOf(const Part &part) {
  return part.panel ? part.panel->keying : part.cable->polarity;
}

char letterOf(Polarity polarity) {
  return static_cast<char>('A' + static_cast<int>(polarity));
}

/// The position of the first lane's light after each element. In a splitter's
/// head it is counted within the link's own lanes.
llvm::SmallVector<unsigned> traceFirstFibre(const Channel &channel) {
  llvm::SmallVector<unsigned> positions;
  Ferrule ferrule = channel.modules[0]->module->connector.ferrule;
  unsigned position = 1;
  for (const Element &element : channel.elements) {
    position = mapFibre(polarityOf(*element.part), ferrule, position);
    if (element.part->cable) {
      const Ferrule next = connectorAt(element, farEnd(element)).ferrule;
      position = samePlace(position, ferrule, next);
      ferrule = next;
    }
    positions.push_back(position);
  }
  return positions;
}

/// Says which one element, with which polarity, would put the channel right.
void proposePolarity(const Channel &channel, bool isCrossed, bool isPairSwapped,
                     ChannelMisfit &finding) {
  finding.element = channel.elements.size() - 1;
  if (isPairSwapped)
    for (const auto &[index, element] : llvm::enumerate(channel.elements))
      if (polarityOf(*element.part) == Polarity::C)
        finding.element = index;
  const Polarity present = polarityOf(*channel.elements[finding.element].part);
  // Changing a lone Type C cord would upset the pairs; it takes two changes.
  if (present == Polarity::C && !isPairSwapped)
    return;
  const bool wantsB = present == Polarity::B ? isCrossed : !isCrossed;
  finding.misfit.remedy = fmt::format("change {} from Type {} to Type {}",
                                      nameOf(channel, finding.element),
                                      letterOf(present), wantsB ? 'B' : 'A');
}

ChannelVerdict checkPolarity(const Channel &channel) {
  const llvm::SmallVector<unsigned> positions = traceFirstFibre(channel);
  const unsigned wanted =
      fibresOf(channel.modules[1]->module->connector.ferrule);
  const unsigned arrival = positions.back();
  if (arrival == wanted)
    return std::nullopt;

  const bool isCrossed = arrival > wanted / 2;
  ChannelMisfit finding{
      Misfit(Fault::Polarity,
             fmt::format("fibre 1 arrives at position {}, not {}, so {}",
                         arrival, wanted,
                         isCrossed ? "the lanes are swapped in pairs"
                                   : "a transmitter faces a transmitter"))};
  unsigned before = 1;
  for (const auto &[index, after] : llvm::enumerate(positions)) {
    finding.misfit.details.push_back(fmt::format(
        "{} is Type {}: {} -> {}", nameOf(channel, index),
        letterOf(polarityOf(*channel.elements[index].part)), before, after));
    before = after;
  }
  proposePolarity(channel, isCrossed, arrival != 1, finding);
  return finding;
}

//===--- Reach and loss ---------------------------------------------------===//

/// "3m + 30m + 3m = 36m", or a lone cable's length.
std::string describeLength(const Channel &channel) {
  std::vector<std::string> terms;
  for (const Element &element : channel.elements)
    if (element.part->cable)
      terms.push_back(element.part->length.str());
  if (terms.size() == 1)
    return terms.front();
  return fmt::format("{} = {}", fmt::join(terms, " + "), lengthOf(channel));
}

/// "the channel is 3m + 30m + 3m = 36m as sold".
std::string describeSpan(const Channel &channel) {
  return fmt::format("{} is {} long",
                     channel.elements.size() == 1
                         ? channel.elements[0].part->name
                         : llvm::StringRef("the channel as sold"),
                     describeLength(channel));
}

/// The first cable of the worst grade.
size_t worstCable(const Channel &channel) {
  size_t worst = 0;
  for (size_t i = 0; i < channel.elements.size(); i += 2)
    if (channel.elements[i].part->grade < channel.elements[worst].part->grade)
      worst = i;
  return worst;
}

ChannelVerdict checkModuleReach(const Channel &channel) {
  const size_t worst = worstCable(channel);
  const Grade grade = channel.elements[worst].part->grade;
  const Part *weaker = nullptr;
  Length limit;
  for (const Part *module : channel.modules) {
    const Reach *reach = reachOn(*module->module, grade);
    if (!reach)
      return at(worst, Misfit(Fault::Grade,
                              fmt::format("{} is {}, for which {} is not rated",
                                          nameOf(channel, worst), nameOf(grade),
                                          module->name)));
    if (!weaker || reach->length < limit) {
      weaker = module;
      limit = reach->length;
    }
  }
  if (lengthOf(channel) <= limit)
    return std::nullopt;
  Misfit misfit(Fault::Reach, fmt::format("{}, but {} reaches {} on {}",
                                          describeSpan(channel), weaker->name,
                                          limit, nameOf(grade)));
  if (llvm::any_of(channel.elements, [&](const Element &element) {
        return element.part->cable && element.part->grade != grade;
      }))
    misfit.details.push_back(
        fmt::format("{} is {}, and the worst grade in a channel sets its reach",
                    nameOf(channel, worst), nameOf(grade)));
  return at(worst, std::move(misfit));
}

ChannelVerdict checkCableLimits(const Channel &channel) {
  for (size_t i = 0; i < channel.elements.size(); i += 2) {
    const Part &cable = *channel.elements[i].part;
    const Length limit = cable.cable->maxChannel;
    if (limit && lengthOf(channel) > limit)
      return at(i,
                Misfit(Fault::Reach,
                       fmt::format("{}, but a channel with {} in it may be "
                                   "{} at most",
                                   describeSpan(channel), cable.name, limit)));
  }
  return std::nullopt;
}

/// How many matings there are of each loss. The two at the modules count too,
/// which is the cautious reading of a budget.
llvm::SmallMapVector<int64_t, unsigned, 4> matingsOf(const Channel &channel) {
  const auto lossOf = [&](size_t index) {
    const Loss stated = channel.elements[index].part->cable->connectionLoss;
    return (stated ? stated : defaultConnectionLoss).thousandths;
  };
  llvm::SmallMapVector<int64_t, unsigned, 4> matings;
  const size_t last = channel.elements.size() - 1;
  ++matings[lossOf(0)];
  for (size_t i = 1; i < last; i += 2)
    ++matings[std::max(lossOf(i - 1), lossOf(i + 1))];
  ++matings[lossOf(last)];
  return matings;
}

ChannelVerdict checkLoss(const Channel &channel) {
  const size_t worst = worstCable(channel);
  const Grade grade = channel.elements[worst].part->grade;
  const Part *weaker = nullptr;
  Loss budget;
  for (const Part *module : channel.modules) {
    const Loss own = reachOn(*module->module, grade)->budget;
    if (own && (!weaker || own < budget)) {
      weaker = module;
      budget = own;
    }
  }
  if (!weaker)
    return std::nullopt;

  const Loss perKilometre{isSingleMode(grade) ? 400 : 3000};
  const Length length = lengthOf(channel);
  Loss total{llvm::divideCeilSigned(
      length.thousandths * perKilometre.thousandths, int64_t{1'000'000})};
  std::string sum =
      fmt::format("{} of fibre at {}/km ({})", length, perKilometre, total);
  for (const auto &[each, count] : matingsOf(channel)) {
    total += Loss{each} * count;
    sum += fmt::format(" + {} at {} ({})", counted(count, "connection"),
                       Loss{each}, Loss{each} * count);
  }
  if (total <= budget)
    return std::nullopt;
  Misfit misfit(Fault::Loss,
                fmt::format("the channel loses {}, but {} allows {} on {}",
                            total, weaker->name, budget, nameOf(grade)));
  misfit.details.push_back(fmt::format("{} = {}", sum, total));
  misfit.remedy = "pass through fewer panels, or use low-loss connectors or "
                  "modules with a larger budget";
  return at(worst, std::move(misfit));
}

} // namespace

unsigned mapFibre(Polarity polarity, Ferrule ferrule, unsigned position) {
  if (polarity == Polarity::A)
    return position;
  if (polarity == Polarity::B)
    return fibresOf(ferrule) + 1 - position;
  return position % 2 == 1 ? position + 1 : position - 1;
}

FitVerdict checkCableInPanel(const Part &cable, WhichEnd end,
                             const Part &panel) {
  const Connector &connector = endOf(*cable.cable, end).connector;
  if (connector.ferrule != panel.panel->ferrule)
    return Misfit(Fault::Ferrule,
                  fmt::format("{} is {}, but the panel {} has {} adapters",
                              cable.name, nameOf(connector.ferrule), panel.name,
                              nameOf(panel.panel->ferrule)));
  if (panel.panel->keying != Polarity::B || connector.polish != Polish::APC ||
      connector.ferrule == Ferrule::LC)
    return std::nullopt;
  Misfit misfit(Fault::Polish,
                fmt::format("{} is {}, but the panel {} has Type B adapters",
                            cable.name, nameOf(connector), panel.name));
  misfit.details.emplace_back(
      "with both keys up, the angles of two APC ferrules do not meet");
  return misfit;
}

Length lengthOf(const Channel &channel) {
  Length length;
  for (const Element &element : channel.elements)
    if (element.part->cable)
      length += element.part->length;
  return length;
}

std::optional<ChannelMisfit> checkChannel(const Channel &channel) {
  for (const auto check : {checkFibreModes, checkMatings, checkPolarity,
                           checkModuleReach, checkCableLimits, checkLoss})
    if (ChannelVerdict finding = check(channel))
      return finding;
  return std::nullopt;
}

} // namespace fabc
