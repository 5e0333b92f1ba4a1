# These tests compile as they run, in temporary folders, so they add nothing to the build.
set(tools "${CMAKE_SOURCE_DIR}/docs/tools")
set(unittest -m unittest discover -s tests)

function(add_exercise_test name)
  add_test(NAME exercise.${name} COMMAND Python3::Interpreter ${ARGN} WORKING_DIRECTORY "${tools}")
  set_tests_properties(exercise.${name} PROPERTIES LABELS exercise TIMEOUT 600
    ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER}"
    FAIL_REGULAR_EXPRESSION "Ran 0 tests" SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
endfunction()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS manifest.toml)
file(STRINGS manifest.toml tables REGEX "^\\[[a-z-]+\\]$")
string(REGEX MATCHALL "[a-z-]+" exercises "${tables}")
foreach(exercise IN LISTS exercises)
  add_exercise_test(${exercise} prove_exercise.py ${exercise})
endforeach()

foreach(puzzle IN ITEMS backtrace race_report timeline)
  add_exercise_test(puzzle.${puzzle} ${unittest} -p test_puzzles.py -k ${puzzle})
endforeach()

foreach(group IN ITEMS Commands Checking Sanitizing Exporting Parts)
  add_exercise_test(tool.${group} ${unittest} -p test_exercise.py -k .${group}.)
endforeach()

foreach(group IN ITEMS Listing Checking)
  add_exercise_test(old_folders.${group} ${unittest} -p test_old_folders.py -k .${group}.)
endforeach()
# This one compiles nothing, so it runs with the quick tests.
set_tests_properties(exercise.old_folders.Listing PROPERTIES LABELS docs)
