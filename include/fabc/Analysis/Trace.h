// From a name that is read off the hardware to the links that it stands for.
#pragma once

#include "fabc/IR/Fabric.h"

#include "llvm/Support/Error.h"

namespace fabc {

/// One thing that has the name.
struct Traced {
  std::string subject; ///< "port L1 J05", "cable L1:J05"
  /// What else there is to say of it: "omitted", "reserved".
  std::string remark;
  std::vector<ir::LinkId> links; ///< in source order
};

/// Everything that is called `name`: a label, cable id, device, host name, or
/// "DEVICE:PORT". Letter case counts only if something matches in it. The error
/// suggests the name that was meant. It may add to the fabric's table of ports.
llvm::Expected<std::vector<Traced>> traceName(ir::Fabric &fabric,
                                              llvm::StringRef name);

} // namespace fabc
