#include "fabc/Catalog/Join.h"

#include "fabc/Catalog/Channel.h"

#include "llvm/ADT/STLExtras.h"

namespace fabc {
namespace {

WhichEnd endAt(size_t port, size_t head) {
  return port == head ? WhichEnd::Head : WhichEnd::Tail;
}

std::unique_ptr<Misfit> checkSold(const Pairing &pairing, const Part &sold,
                                  size_t head) {
  if (pairing.modules[0]) {
    std::optional<ChannelMisfit> fault =
        checkChannel({pairing.modules, {{&sold, head == 1}}});
    return fault ? std::make_unique<Misfit>(std::move(fault->misfit)) : nullptr;
  }
  const Length limit = sold.cable->maxChannel;
  if (!limit || sold.length <= limit)
    return nullptr;
  return std::make_unique<Misfit>(
      Fault::Reach, fmt::format("{} is {} long, but its channel may be {} at "
                                "most",
                                sold.name, sold.length, limit));
}

} // namespace

Pairing *PortPair::seat(const Modules &modules) {
  if (modules[0] && (fit(0, *modules[0]).misfit || fit(1, *modules[1]).misfit))
    return nullptr;
  Pairing &pairing = pair(modules);
  return pairing.misfit ? nullptr : &pairing;
}

Join PortPair::join(Pairing &pairing, const Part &listed, Length route) {
  Join found;
  for (unsigned channel = 0; channel < pairing.channels; ++channel) {
    const CableFit &cable = fit(pairing, listed, channel);
    const auto *sold = llvm::find_if(cable.lengths, [&](const auto &each) {
      return each.length >= route && covers(listed, *each.part);
    });
    if (sold == cable.lengths.end() || sold->misfit)
      return {};
    found = {sold->part, &cable};
  }
  return found;
}

const ModuleFit &PortPair::addModule(size_t index, const Part &module) {
  ModuleFit &added =
      *moduleFits[index].emplace_back(std::make_unique<ModuleFit>());
  added.module = &module;
  added.misfit = checkModuleInPort(module, ports[index]);
  if (!added.misfit && qualifiedFor[index])
    added.misfit = checkQualified(*qualifiedFor[index], module);
  if (!added.misfit)
    added.lanes = lanesInModule(*module.module, ports[index]);
  return added;
}

Pairing &PortPair::addPairing(const Modules &modules) {
  Pairing &pairing = *pairings.emplace_back(std::make_unique<Pairing>());
  pairing.modules = modules;
  if (!modules[0]) {
    pairing.misfit = checkSameLanes(ports[0].mode, ports[1].mode);
    return pairing;
  }
  pairing.misfit =
      checkInteroperation(*modules[0], ports[0], *modules[1], ports[1]);
  for (size_t index = 0; index < 2; ++index) {
    const LaneSpan lanes = fit(index, *modules[index]).lanes;
    pairing.lanes[index] = lanes;
    pairing.channels = std::max(pairing.channels, lanes.connectors());
  }
  return pairing;
}

CableFit PortPair::fitDirect(const Part &family, size_t head) const {
  const CableSpec &cable = *family.cable;
  const size_t tail = 1 - head;
  CableFit tried;
  tried.headPort = head;
  for (const size_t index : {head, tail}) {
    FitVerdict verdict =
        checkCableInPort(family, endAt(index, head), ports[index]);
    if (!verdict && cable.isAssembly() && qualifiedFor[index])
      verdict = checkQualified(*qualifiedFor[index], family);
    if (keepEarlier(tried.misfit, std::move(verdict)))
      tried.faultyPort = index;
  }
  if (tried.misfit)
    return tried;
  const LaneSpan near = lanesInCable(cable, WhichEnd::Head, ports[head]);
  const LaneSpan far = lanesInCable(cable, WhichEnd::Tail, ports[tail]);
  tried.misfit = checkLegs(family, near, true);
  if (!tried.misfit)
    tried.misfit = checkLanePath(family, near, far, true);
  tried.leg = legOf(cable, near);
  return tried;
}

CableFit PortPair::fitFibre(const Pairing &pairing, const Part &family,
                            unsigned channel, size_t head) const {
  const LaneSpan near = pairing.lanesOf(head, channel);
  const LaneSpan far = pairing.lanesOf(1 - head, channel);
  const ModuleSpec &atHead = *pairing.modules[head]->module;
  const Grade grade = (*catalog)[family.lengths.front()].grade;
  CableFit tried;
  tried.headPort = head;
  tried.leg = legOf(*family.cable, near);
  tried.misfit = checkLegs(family, near, atHead.isParallel);
  if (!tried.misfit)
    tried.misfit = checkLanePath(family, near, far, atHead.isParallel);
  // A duplex cord in an MPO module lacks lanes too, but the mating, which fails
  // below, is the fault to tell.
  if (family.cable->legs == 1 &&
      family.cable->head.connector.ferrule != atHead.connector.ferrule)
    tried.misfit.reset();
  for (size_t index = 0; index < 2; ++index)
    if (keepEarlier(tried.misfit,
                    checkCordInModule(*pairing.modules[index], family,
                                      endAt(index, head), grade)))
      tried.faultyPort = index;
  return tried;
}

const CableFit &PortPair::addCable(Pairing &pairing, const Part &family,
                                   unsigned channel) const {
  const bool isFibre = pairing.modules[0] != nullptr;
  const auto withHeadAt = [&](size_t head) {
    return isFibre ? fitFibre(pairing, family, channel, head)
                   : fitDirect(family, head);
  };
  const auto sharing = [&](size_t index) {
    return isFibre ? pairing.lanesOf(index, channel).portsPerConnector()
                   : ports[index].ways;
  };
  // If neither way round fits, the fault to tell is that of the way that was
  // meant: with the head where more ports share the connector.
  const size_t likely = sharing(1) > sharing(0) ? 1 : 0;
  CableFit best = withHeadAt(likely);
  if (best.misfit) {
    CableFit turned = withHeadAt(1 - likely);
    if (!turned.misfit ||
        (sharing(0) == sharing(1) && turned.misfit->fault > best.misfit->fault))
      best = std::move(turned);
  }
  best.family = family.id;
  best.channel = channel;
  if (!best.misfit)
    for (const PartId id : family.lengths) {
      const Part &sold = (*catalog)[id];
      best.lengths.push_back(
          {&sold, sold.length, checkSold(pairing, sold, best.headPort)});
    }
  return *pairing.cables.emplace_back(
      std::make_unique<CableFit>(std::move(best)));
}

} // namespace fabc
