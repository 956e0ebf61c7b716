#include "fabc/IR/Wiring.h"

namespace fabc::ir {
namespace {

Symbol positionOf(Symbols &names, llvm::StringRef adapter,
                  llvm::StringRef port) {
  llvm::StringRef rest = port;
  const bool isFirst =
      !adapter.empty() && rest.consume_front(adapter) && rest == "-P1";
  return names.intern(isFirst ? adapter : port);
}

} // namespace

Terminal terminalOf(Symbols &names, llvm::StringRef device,
                    llvm::StringRef adapter, llvm::StringRef port) {
  return {names.intern(device),
          adapter.empty() ? Symbol::None : names.intern(adapter),
          positionOf(names, adapter, port)};
}

} // namespace fabc::ir
