#include "fabc/Driver/Backends.h"

namespace fabc {

#define BACKEND(name) extern const Backend name;
#include "Backends.def"
#undef BACKEND

llvm::ArrayRef<const Backend *> allBackends() {
  static const Backend *const backends[] = {
#define BACKEND(name) &name,
#include "Backends.def"
#undef BACKEND
  };
  return backends;
}

const Backend *findBackend(llvm::StringRef name) {
  for (const Backend *backend : allBackends())
    if (backend->name == name)
      return backend;
  return nullptr;
}

std::string describeTakers(bool Backend::*takes) {
  std::vector<std::string> names;
  for (const Backend *backend : allBackends())
    if (backend->*takes)
      names.push_back(backend->name.str());
  return listed(names, "and", names.size()) +
         (names.size() == 1 ? " does" : " do");
}

} // namespace fabc
