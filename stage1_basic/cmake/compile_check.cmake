# Builds TARGET, which compiles SOURCE against the headers in INCLUDE. If SOURCE has a line
# "// First error: <regex>", the compiler's first error must match. Otherwise there must be none.

# Writes a header that includes each of the files.
function(write_header name)
  list(TRANSFORM ARGN REPLACE ".+" "#include <\\0>\n")
  file(WRITE "${SCRATCH}/${name}" ${ARGN})
endfunction()

# SOURCE may include these two: all of the stage's public headers, and the standard ones they use.
file(GLOB public RELATIVE "${INCLUDE}" "${INCLUDE}/workerpool/*.hpp")
write_header(public_headers.hpp ${public})
file(GLOB_RECURSE headers "${INCLUDE}/*.hpp")
foreach(header IN LISTS headers)
  file(STRINGS "${header}" lines REGEX "^#include <[a-z_]+>$")
  list(APPEND standard ${lines})
endforeach()
list(TRANSFORM standard REPLACE ".*<(.+)>" "\\1")
write_header(standard_headers.hpp ${standard})

file(STRINGS "${SOURCE}" expected REGEX "^// First error: ")
string(REPLACE "// First error: " "" expected "${expected}")
set(ENV{LC_ALL} C)
execute_process(COMMAND "${CMAKE_COMMAND}" --build "${BUILD}" --config "${CONFIG}" --target ${TARGET}
  RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
message("${output}")
string(REGEX MATCH "error( C[0-9]+)?: [^\n]*" first_error "${output}")  # MSVC numbers its errors.
if(expected AND NOT first_error MATCHES "${expected}")
  message(FATAL_ERROR "The first error does not match: ${expected}")
elseif(NOT expected AND NOT status EQUAL 0)
  message(FATAL_ERROR "${SOURCE} does not compile")
endif()
