// Options as text, for a command that a message or a document gives.
#pragma once

#include "fabc/Driver/Compile.h"

namespace fabc {

/// Those that decide what a spec compiles to, each after a space, for a shell.
std::string spellOptions(const CompileOptions &options);

} // namespace fabc
