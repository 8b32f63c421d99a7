# A script: weaves the PROSE of a manual page with the sections that PROGRAM generates, and runs
# SCDOC on the result. The prose marks with @REFERENCE@ where the commands and options go.

execute_process(COMMAND ${PROGRAM} --generate man OUTPUT_VARIABLE generated COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "^(.*)@TEXT@\n(.*)$" whole "${generated}")
set(heading "${CMAKE_MATCH_1}")
set(reference "${CMAKE_MATCH_2}")
file(READ ${PROSE} prose)
string(REPLACE "@REFERENCE@\n" "${reference}" body "${prose}")
file(WRITE ${OUTPUT}.scd "${heading}${body}")
execute_process(COMMAND ${SCDOC} INPUT_FILE ${OUTPUT}.scd OUTPUT_FILE ${OUTPUT} COMMAND_ERROR_IS_FATAL ANY)
