// RJ45 modules and QSFP-to-SFP adapters. Each fills its cage, so it concerns
// one link alone, and is chosen before any medium. The rest of fitting then
// sees the port that it offers.
#include "Context.h"

#include "fabc/IR/Report.h"
#include "fabc/IR/Sockets.h"
#include "fabc/Support/Codes/Media.h"

namespace fabc::lower::media {
using namespace ir;
namespace {

using Chains = std::array<Converters, 2>;

/// The first of a chain that does not fit, with why.
std::pair<size_t, FitVerdict> checkChain(const Shape &shape, size_t end,
                                         const Converters &chain,
                                         FaultSet waived) {
  PortUse port = shape.port(end);
  for (const auto &[index, converter] : llvm::enumerate(chain)) {
    FitVerdict misfit = checkConverterInPort(*converter, port, waived);
    if (!misfit && !waived.has(Fault::Unqualified))
      misfit = shape.checkAllowed(end, *converter);
    if (misfit)
      return {index, std::move(misfit)};
    port = behind(*converter, port);
  }
  return {0, std::nullopt};
}

void reportConverter(MediaContext &context, LinkId id, size_t end,
                     const Part &converter, const Misfit &misfit) {
  const Fabric &fabric = context.fabric;
  const Link &link = fabric.links[id];
  SourceRange where;
  for (const PartList::Item &item :
       fabric.partLists[context.choices.writtenListOf(id)].items)
    if (item.part == converter.id && (end == 1 || !where.isValid()))
      where = item.range;
  DiagBuilder diag =
      reportLink(context.diags, fabric, link, codeOf(misfit.fault),
                 where.isValid() ? where : fabric.statementOf(link).range, "{}",
                 misfit.reason);
  for (const std::string &detail : misfit.details)
    diag.detail("{}", detail);
  noteOwner(diag, fabric, link.ends[end]);
  notePart(diag, converter);
  if (noteLockRow(diag, fabric, id))
    adviseRecabling(diag, fabric, link);
}

/// False after reporting a fault that the link does not waive.
bool seatChains(MediaContext &context, LinkId id, const Shape &shape,
                Chains chains) {
  Fabric &fabric = context.fabric;
  const FaultSet waivable = context.waivableOn(id);
  for (size_t end = 0; end < 2; ++end) {
    if (shape.port(end).isOpen)
      chains[end].clear();
    FaultSet waived;
    while (true) {
      const auto [index, misfit] = checkChain(shape, end, chains[end], waived);
      if (!misfit)
        break;
      if (!waivable.has(misfit->fault) || waived.has(misfit->fault)) {
        reportConverter(context, id, end, *chains[end][index], *misfit);
        return false;
      }
      waived.add(misfit->fault);
      fabric.waived[id].add(misfit->fault);
    }
  }
  if (!chains[0].empty() || !chains[1].empty())
    context.converters[id] = std::move(chains);
  return true;
}

/// None, then each listed one that fits, then each in another.
llvm::SmallVector<Converters> chainsFor(const Shape &shape, size_t end,
                                        const Converters &listed,
                                        FaultSet waived) {
  llvm::SmallVector<Converters> chains(1);
  if (shape.port(end).isOpen)
    return chains;
  for (size_t next = 0; next < chains.size() && chains[next].size() < 2; ++next)
    for (const Part *converter : listed) {
      Converters longer = chains[next];
      longer.push_back(converter);
      if (!checkChain(shape, end, longer, waived).second)
        chains.push_back(std::move(longer));
    }
  return chains;
}

/// Whether some of the listed parts join the ports of a link that is alone.
bool canJoin(Shape &shape, const Choice &choice, Length route, bool isPatched) {
  const auto joins = [&](const Modules &modules) {
    if (isPatched)
      return modules[0] && shape.seat(modules);
    return llvm::any_of(choice.cables, [&](const Part *cable) {
      return (modules[0] ? isCord(*cable) : isDirect(*cable)) &&
             shape.join(modules, *cable, route);
    });
  };
  for (const Choice::Option &left : choice.modules)
    for (const Choice::Option &right : choice.modules)
      if (joins({left.module, right.module}))
        return true;
  return joins({});
}

/// Those of the link's `via`, or the first of its `use` list that let it join.
Chains chooseChains(MediaContext &context, LinkId id, ShapeId plain) {
  const Fabric &fabric = context.fabric;
  if (context.choices.hasExactList(id))
    return viaPartsOf(fabric.catalog,
                      fabric.partLists[context.choices.writtenListOf(id)])
        .converters;
  const Choice &choice = context.choices.of(id);
  Combinations &combinations = context.combinations;
  const Link &link = fabric.links[id];
  const bool isPatched = fabric.statementOf(link).throughRange.isValid();
  if (choice.converters.empty() ||
      canJoin(combinations[plain], choice, fabric.routeLengthOf(link),
              isPatched))
    return {};
  // If nothing will do, the fault to tell is that of what would fit but for its
  // length or its power.
  FaultSet power;
  power.add(Fault::Power);
  for (const auto &[length, waived] :
       {std::pair(fabric.routeLengthOf(link), FaultSet()),
        std::pair(Length(), FaultSet()), std::pair(Length(), power)}) {
    const auto left =
                   chainsFor(combinations[plain], 0, choice.converters, waived),
               right =
                   chainsFor(combinations[plain], 1, choice.converters, waived);
    for (const Converters &one : left)
      for (const Converters &other : right)
        if (canJoin(combinations[combinations.variantOf(plain, {one, other},
                                                        waived)],
                    choice, length, isPatched))
          return {one, other};
  }
  return {};
}

} // namespace

bool seatConverters(MediaContext &context, LinkId id) {
  context.converters.erase(id);
  const ShapeId plain =
      context.combinations.shapeIdOf(context.fabric.links[id]);
  Chains chains = chooseChains(context, id, plain);
  return seatChains(context, id, context.combinations[plain],
                    std::move(chains));
}

void foreseeConverters(MediaContext &context, LinkId id) {
  if (context.choices.hasExactList(id) ||
      context.choices.admit(id, 0, context.diags))
    context.converters[id] = chooseChains(
        context, id, context.combinations.shapeIdOf(context.fabric.links[id]));
}

void recordConverters(MediaContext &context) {
  Fabric &fabric = context.fabric;
  for (const auto &[id, chains] : context.converters)
    for (const auto &[end, chain] : llvm::zip(fabric.links[id].ends, chains)) {
      if (chain.empty() || fabric.links[id].segmentCount == 0)
        continue;
      CageConverters &held = fabric.converters[end.cage];
      for (const Part *converter : chain)
        held.parts.push_back(converter->id);
      llvm::SmallString<64> names;
      for (const PartId part : fabric.fittingsOf(end.cage))
        appendAnother(names, fabric.catalog[part].name);
      held.names = fabric.symbols.save(names);
    }
}

} // namespace fabc::lower::media
