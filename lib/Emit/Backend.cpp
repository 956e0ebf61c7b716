#include "fabc/Emit/Backend.h"

#include "fabc/Formats/Table.h"

namespace fabc {

void writeDocument(const Backend &backend, const EmitInput &input,
                   llvm::raw_ostream &out) {
  if (backend.write)
    backend.write(input, out);
  else
    writeCsv(out, [&](Table &table) { backend.fillTable(input, table); });
}

} // namespace fabc
