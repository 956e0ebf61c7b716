// The parser, for those in this library that need the tokens too.
#pragma once

#include "fabc/Syntax/AST.h"

#include "Tokens.h"

namespace fabc::syntax {

/// Parses `source`. If `tokens` is given it gets every token but END, so that
/// only spaces, line ends and comments lie between two of them; each statement
/// then starts with an empty END. After an error some are missing.
ast::File read(SpecText &source, std::vector<Token> *tokens = nullptr);

} // namespace fabc::syntax
