# All that the book preset builds.
find_package(Python3 3.11 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  message(FATAL_ERROR "The book needs Python 3.11: install it as docs/platforms.md says.")
endif()

add_custom_target(book ALL
  COMMAND Python3::Interpreter "${PROJECT_SOURCE_DIR}/docs/tools/make_book.py"
    --build "${PROJECT_BINARY_DIR}"
  VERBATIM)
