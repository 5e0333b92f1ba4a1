# Checks on the repository itself. They are for authors, so a reader without Python skips them.
if(NOT WORKERPOOL_TESTS)
  return()
endif()

if(NOT Python3_FOUND)  # alter.cmake has looked for it.
  message(STATUS "Python 3.11 not found: skipping the checks of carried files, docs and exercises")
  return()
endif()

add_test(NAME carried_files COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/carry.py" --check)
set_tests_properties(carried_files PROPERTIES LABELS carried)

foreach(kind IN ITEMS listings links paths output)
  set(build --build "${CMAKE_BINARY_DIR}")
  if(kind STREQUAL "listings" AND NOT CMAKE_EXPORT_COMPILE_COMMANDS)
    set(build "")
  endif()
  add_test(NAME docs.${kind} COMMAND Python3::Interpreter
    "${CMAKE_CURRENT_SOURCE_DIR}/check_docs.py" --only ${kind} ${build})
  set_tests_properties(docs.${kind} PROPERTIES LABELS docs)
endforeach()

add_test(NAME alterations_apply COMMAND Python3::Interpreter
  "${CMAKE_CURRENT_SOURCE_DIR}/check_alterations.py")
set_tests_properties(alterations_apply PROPERTIES LABELS docs)

# The checks' own tests, which show that each of them can fail.
foreach(tool IN ITEMS alterations carry check_docs check_setup workshop)
  add_test(NAME docs.test_${tool} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMAND Python3::Interpreter -m unittest discover -s tests -p test_${tool}.py)
  set_tests_properties(docs.test_${tool} PROPERTIES LABELS docs)
endforeach()

add_subdirectory(../exercises "${CMAKE_BINARY_DIR}/docs/exercises")
