// Tries each assortment on a request and, if none serves, the requests near it.
#include "SizingSteps.h"

#include <set>

namespace fabc {
namespace {

using TryOut = llvm::function_ref<llvm::Error(const Sizing &)>;

llvm::Expected<Sizing> sizeWith(const Catalog &catalog,
                                const sizing::Assortment &assortment,
                                const SizeRequest &request, TryOut tryOut) {
  Sizing result;
  if (llvm::Error error = sizing::chooseHardware(catalog, assortment, request)
                              .moveInto(result.hardware))
    return error;
  if (llvm::Error error =
          sizing::findShape(request, result.hardware, assortment.isThorough)
              .moveInto(result.shape))
    return error;
  if (llvm::Error error = tryOut(result))
    return error;
  return result;
}

/// The error is that of the first assortment.
llvm::Expected<Sizing> sizeWithAny(const Catalog &catalog,
                                   const SizeRequest &request, TryOut tryOut) {
  std::string refusal;
  for (const sizing::Assortment &assortment :
       sizing::assortmentsFor(catalog, request)) {
    llvm::Expected<Sizing> sized =
        sizeWith(catalog, assortment, request, tryOut);
    if (sized)
      return sized;
    if (std::string reason = toString(sized.takeError()); refusal.empty())
      refusal = std::move(reason);
  }
  return llvm::createStringError(refusal);
}

/// For each option, a value with which a refused request could be sized.
class Remedies {
public:
  Remedies(const Catalog &parts, const SizeRequest &refused)
      : catalog(parts), request(refused) {}

  std::vector<std::string> find() {
    tryPlanes();
    trySpeeds();
    tryLengths();
    tryAdapters();
    return std::move(found);
  }

private:
  template <typename Value>
  std::optional<Sizing> with(Value SizeRequest::*option, const Value &value) {
    SizeRequest changed = request;
    changed.*option = value;
    return attempt(changed);
  }
  std::optional<Sizing> attempt(const SizeRequest &changed) const {
    return llvm::expectedToOptional(
        sizeWithAny(catalog, changed,
                    [](const Sizing &) { return llvm::Error::success(); }));
  }

  void tryPlanes() {
    for (uint32_t planes = llvm::bit_floor(request.planes - 1); planes > 0;
         planes /= 2)
      if (with(&SizeRequest::planes, planes)) {
        found.push_back(fmt::format("--planes {}", planes));
        return;
      }
  }

  void trySpeeds() {
    std::set<Speed, std::greater<>> speeds;
    for (const CageSpec &cage : request.switchPart->cages)
      for (const PortMode &mode : cage.type->modes)
        if (!cage.type->isManagement && mode.speed != request.speed)
          speeds.insert(mode.speed);
    for (const Speed speed : speeds)
      if (with(&SizeRequest::speed, speed)) {
        found.push_back(fmt::format("--speed {}", speed));
        return;
      }
  }

  /// The usual reaches of optics, and of copper.
  void tryLengths() {
    for (const int metres : {2000, 500, 100, 30, 2})
      if (const Length length = Length::of(metres);
          length < request.length && with(&SizeRequest::length, length)) {
        found.push_back(fmt::format("--length {}", length));
        return;
      }
  }

  /// Another card for the same host, or else another host too.
  void tryAdapters() {
    SizeRequest changed = request;
    changed.card = nullptr;
    if (const auto sized = request.card ? attempt(changed) : std::nullopt) {
      const Part *card = sized->hardware.card;
      found.push_back(card ? fmt::format("--card {}", card->name)
                           : "no --card");
      return;
    }
    changed.hostParts = sizing::usualHosts(catalog);
    if (changed.hostParts.empty() || changed.hostParts == request.hostParts)
      return;
    if (const auto sized = attempt(changed); sized && sized->hardware.card)
      found.push_back(fmt::format("--host {} --card {}",
                                  sized->hardware.host->name,
                                  sized->hardware.card->name));
  }

  const Catalog &catalog;
  const SizeRequest &request;
  std::vector<std::string> found;
};

} // namespace

llvm::Expected<Sizing> sizeFabric(const Catalog &catalog,
                                  const SizeRequest &request, TryOut tryOut) {
  bool wasTriedOut = false;
  llvm::Expected<Sizing> sized =
      sizeWithAny(catalog, request, [&](const Sizing &sizing) {
        wasTriedOut = true;
        return tryOut(sizing);
      });
  // Remedies are not tried out, so they say nothing about such an objection.
  if (sized || wasTriedOut)
    return sized;
  const std::vector<std::string> remedies = Remedies(catalog, request).find();
  if (remedies.empty())
    return sized;
  return sizing::refuse("{}\nhelp: it would work with {}",
                        toString(sized.takeError()), listed(remedies, "or"));
}

} // namespace fabc
