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

# What a build adds to each check. Without one, listings and paths take the CMake files' word.
set(build_for_paths --build "${CMAKE_BINARY_DIR}")
set(build_for_output ${build_for_paths})
if(LINUX AND CMAKE_EXPORT_COMPILE_COMMANDS)
  set(build_for_listings ${build_for_paths})
endif()
set(kinds listings links paths)
if(NOT LINUX OR CMAKE_CROSSCOMPILING)
  message(STATUS "The pages show what a native build prints on Linux: not checking their output")
else()
  list(APPEND kinds output)
endif()

function(add_docs_test name)
  add_test(NAME ${name} COMMAND Python3::Interpreter ${ARGN}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES LABELS docs ENVIRONMENT PYTHONUTF8=1)
endfunction()

foreach(kind IN LISTS kinds)
  add_docs_test(docs.${kind} check_docs.py --only ${kind} ${build_for_${kind}})
endforeach()
add_docs_test(alterations_apply check_alterations.py)

# The checks' own tests, which show that each of them can fail.
foreach(tool IN ITEMS alterations carry check_docs check_setup workshop)
  add_docs_test(docs.test_${tool} -m unittest discover -s tests -p test_${tool}.py)
endforeach()

add_subdirectory(../exercises "${CMAKE_BINARY_DIR}/docs/exercises")
