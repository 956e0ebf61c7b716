# The library fabcGrammar: the lexer and parser that ANTLR generates.

find_program(FABC_ANTLR antlr4 REQUIRED)

# Defines the static library `target` from the grammars that the further
# arguments name, each NAME.g4 in `folder`, a lexer before its parser.
function(fabc_add_grammar target folder)
  set(generated "${PROJECT_BINARY_DIR}/generated/grammar")
  set(outputs)
  foreach(name IN LISTS ARGN)
    list(APPEND outputs "${generated}/${name}.cpp" "${generated}/${name}.h")
  endforeach()
  list(TRANSFORM ARGN APPEND .g4 OUTPUT_VARIABLE grammars)
  list(TRANSFORM grammars PREPEND "${PROJECT_SOURCE_DIR}/${folder}/"
    OUTPUT_VARIABLE paths)

  # Relative grammar names keep the checkout's path out of the generated code.
  add_custom_command(OUTPUT ${outputs}
    COMMAND "${FABC_ANTLR}" -Dlanguage=Cpp -package fabc_grammar -no-listener
      -no-visitor -Werror -encoding UTF-8 -o "${generated}" -lib "${generated}"
      ${grammars}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/${folder}"
    DEPENDS ${paths}
    COMMENT "Generating the parser of ${folder}"
    VERBATIM)

  add_library(${target} STATIC ${outputs})
  target_include_directories(${target} SYSTEM PUBLIC "${generated}")
  target_link_libraries(${target} PUBLIC fabcAntlr)
  # ANTLR 4.7 generates u8 literals for plain strings.
  target_compile_options(${target} PRIVATE -O2 -w -fno-char8_t)
endfunction()

fabc_add_grammar(fabcGrammar grammar FabLexer FabParser)

# Runtimes before 4.10 use libuuid.
if(NOT EXISTS "${fabcAntlr_INCLUDE_DIR}/Version.h")
  target_link_libraries(fabcAntlr INTERFACE uuid)
endif()
