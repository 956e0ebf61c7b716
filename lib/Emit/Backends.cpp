#include "fabc/Emit/Backend.h"
#include "fabc/Emit/Table.h"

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

void writeDocument(const Backend &backend, const EmitInput &input,
                   llvm::raw_ostream &out) {
  if (backend.write)
    backend.write(input, out);
  else
    writeCsv(out, [&](Table &table) { backend.fillTable(input, table); });
}

} // namespace fabc
