// The digest by itself, to hold against a printout.
#include "fabc/Emit/Backend.h"
#include "fabc/Emit/SharedFacts.h"

namespace fabc {

extern const Backend digestBackend = {
    .name = "digest",
    .summary = "the short code of the design, which a crew's documents carry",
    .write =
        [](const EmitInput &input, llvm::raw_ostream &out) {
          out << input.facts->digest() << '\n';
        },
};

} // namespace fabc
