# CTest can check a program's exit status or its output. This script checks both.
# Here and in the other scripts, execute_process turns the line endings of Windows into "\n".
execute_process(COMMAND ${PROGRAM} ${ARGS}
  RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
message("${output}")
if(NOT status EQUAL 0)
  message(FATAL_ERROR "${PROGRAM} ended with: ${status}")
endif()
if(NOT output MATCHES "${EXPECT}")
  message(FATAL_ERROR "The output does not match: ${EXPECT}")
endif()
