# Turns each file under data/ into a C constant: data/guess/characters.csv becomes
# `const Span embedded_guess_characters_csv`, declared in the generated "embedded.h".
# Run as a script, with INPUT, SYMBOL and OUTPUT, it converts one file.

if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${INPUT} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  file(WRITE ${OUTPUT} "#include \"embedded.h\"\n"
       "static const unsigned char bytes[] = {${bytes}0};\n"
       "const Span ${SYMBOL} = {(const char *)bytes, sizeof bytes - 1};\n")
  return()
endif()

function(parlor_embed_data sources_variable)
  set(folder ${PROJECT_BINARY_DIR}/generated)
  file(GLOB_RECURSE files RELATIVE ${PROJECT_SOURCE_DIR}/data CONFIGURE_DEPENDS
       ${PROJECT_SOURCE_DIR}/data/*)
  set(header "#pragma once\n#include \"base/span.h\"\n")
  foreach(file IN LISTS files)
    string(MAKE_C_IDENTIFIER "embedded_${file}" symbol)
    string(APPEND header "extern const Span ${symbol};\n")
    add_custom_command(
      OUTPUT ${folder}/${symbol}.c
      COMMAND ${CMAKE_COMMAND} -DINPUT=${PROJECT_SOURCE_DIR}/data/${file} -DSYMBOL=${symbol}
              -DOUTPUT=${folder}/${symbol}.c -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${PROJECT_SOURCE_DIR}/data/${file} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      VERBATIM)
    list(APPEND sources ${folder}/${symbol}.c)
  endforeach()
  file(CONFIGURE OUTPUT ${folder}/embedded.h CONTENT "${header}")
  set(${sources_variable} ${sources} PARENT_SCOPE)
endfunction()
