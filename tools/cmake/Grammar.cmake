# The library fabcGrammar: the lexer and parser that ANTLR generates.

file(GLOB grammars CONFIGURE_DEPENDS grammar/FabLexer.g4 grammar/FabParser.g4)
list(LENGTH grammars grammarCount)
if(grammarCount LESS 2)
  return()
endif()

find_program(FABC_ANTLR antlr4 REQUIRED)
set(grammarDir "${PROJECT_BINARY_DIR}/generated/grammar")
set(grammarOutputs FabLexer.cpp FabLexer.h FabParser.cpp FabParser.h)
list(TRANSFORM grammarOutputs PREPEND "${grammarDir}/")

# Relative grammar names keep the checkout's path out of the generated code.
add_custom_command(OUTPUT ${grammarOutputs}
  COMMAND "${FABC_ANTLR}" -Dlanguage=Cpp -package fabc_grammar -no-listener
    -no-visitor -Werror -encoding UTF-8 -o "${grammarDir}" -lib "${grammarDir}"
    FabLexer.g4 FabParser.g4
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/grammar"
  DEPENDS ${grammars}
  COMMENT "Generating the lexer and parser"
  VERBATIM)

add_library(fabcGrammar STATIC ${grammarOutputs})
target_include_directories(fabcGrammar SYSTEM PUBLIC "${grammarDir}")
target_link_libraries(fabcGrammar PUBLIC fabcAntlr)
# ANTLR 4.7 generates u8 literals for plain strings.
target_compile_options(fabcGrammar PRIVATE -O2 -w -fno-char8_t)

# Runtimes before 4.10 use libuuid.
if(NOT EXISTS "${fabcAntlr_INCLUDE_DIR}/Version.h")
  target_link_libraries(fabcAntlr INTERFACE uuid)
endif()
