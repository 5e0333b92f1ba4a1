# Checks on the repository itself. They are for authors, so a reader without Python skips them.
if(NOT WORKERPOOL_TESTS)
  return()
endif()

find_package(Python3 3.11 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  message(STATUS "Python 3.11 not found: skipping the checks of carried files, docs and exercises")
  return()
endif()

add_test(NAME carried_files COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/carry.py" --check)
set_tests_properties(carried_files PROPERTIES LABELS carried)
