// The steps of sizing: cabling, the hardware around it, and then the shape.
#pragma once

#include "fabc/Buying/Sizing.h"

namespace fabc::sizing {

/// A host, card or switch, and the cages of it that the links may use.
struct Equipment {
  const Part *owner = nullptr;
  llvm::ArrayRef<CageSpec> cages;
};

struct LinkDemand {
  Protocol protocol = Protocol::InfiniBand;
  Speed speed;
  Length length;
  bool maySplit = false; ///< the switch's ports
};

/// The cabling that gets most ports out of the switch, `right`. Of those,
/// qualified parts come first, then a cable without modules, then short reach.
std::optional<Cabling> chooseCabling(const Catalog &catalog,
                                     const Equipment &left,
                                     const Equipment &right,
                                     const LinkDemand &demand);

llvm::Expected<Hardware> chooseHardware(const Catalog &catalog,
                                        const SizeRequest &request);

template <typename... Args>
llvm::Error refuse(fmt::format_string<Args...> format, Args &&...args) {
  return llvm::createStringError(
      fmt::vformat(format, fmt::make_format_args(args...)));
}

} // namespace fabc::sizing
