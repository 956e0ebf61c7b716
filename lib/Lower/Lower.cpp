#include "fabc/Lower/Lower.h"

#include "Lock/Pins.h"
#include "Steps.h"

namespace fabc {

void lowerFabric(ir::Fabric &fabric, DiagEngine &diags, const ir::Lock *lock,
                 ir::MediaLog *log) {
  std::optional<lower::Pins> pins;
  if (lock)
    pins.emplace(fabric, *lock, diags);
  lower::fitCards(fabric, lock, diags);
  if (!diags.hasErrors())
    lower::allocatePorts(fabric, pins ? &*pins : nullptr, diags);
  if (!diags.hasErrors())
    lower::planRoutes(fabric, diags);
  if (!diags.hasErrors())
    lower::fitMedia(fabric, diags, log);
  if (diags.hasErrors())
    return;
  if (pins)
    pins->keepCableIds();
  lower::settle(fabric);
}

} // namespace fabc
