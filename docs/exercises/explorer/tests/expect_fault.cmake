# Runs the scenario NAME twice. It must fail both times in the same words, which match EXPECT. If
# MARK is given, the line number that EXPECT captures must be that of the comment MARK in faults.hpp.
foreach(run IN ITEMS first second)
  execute_process(COMMAND ${PROGRAM} "${NAME}" RESULT_VARIABLE status OUTPUT_VARIABLE ${run})
endforeach()
message("${first}")

if(status EQUAL 0 OR NOT first MATCHES "FAILED: ${NAME}")
  message(FATAL_ERROR "The scenario should have failed.")
elseif(NOT first STREQUAL second)
  message(FATAL_ERROR "A second run printed something else:\n${second}")
elseif(NOT first MATCHES "${EXPECT}")
  message(FATAL_ERROR "Expected: ${EXPECT}")
elseif(MARK AND NOT first MATCHES "faults.hpp:${CMAKE_MATCH_1}  [^\n]*// ${MARK}")
  message(FATAL_ERROR "That is not the line with the comment '${MARK}'.")
endif()
