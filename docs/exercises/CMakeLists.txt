add_subdirectory(explorer)

# Built only on request. It puts the track's scenarios into compile_commands.json, for clang-tidy.
file(GLOB track_scenarios CONFIGURE_DEPENDS scenarios/[0-9][0-9]-*.cpp)
add_explored_program(track_on_stage4
  SUBJECT workerpool/pool.hpp SCENARIOS template/none.cpp ${track_scenarios})
target_link_libraries(track_on_stage4 PRIVATE stage4)
set_target_properties(track_on_stage4 PROPERTIES
  EXCLUDE_FROM_ALL ON UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# These tests compile as they run, in temporary folders, so they add nothing to the build.
function(add_exercise_test name)
  add_test(NAME exercise.${name} COMMAND Python3::Interpreter ${ARGN}
    WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}/docs/tools")
  set_tests_properties(exercise.${name} PROPERTIES LABELS exercise TIMEOUT 1200
    ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}"
    FAIL_REGULAR_EXPRESSION "Ran 0 tests" SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
endfunction()

# A test for each of the named classes in docs/tools/tests/test_<file>.py.
set(unittest -m unittest discover -s tests)
function(add_tool_tests file label)
  foreach(class IN LISTS ARGN)
    add_exercise_test(${file}.${class} ${unittest} -p test_${file}.py -k .${class}.)
    set_tests_properties(exercise.${file}.${class} PROPERTIES LABELS ${label})
  endforeach()
endfunction()

foreach(part IN ITEMS steps wrong right stages)
  add_exercise_test(my-pool.${part} prove_exercise.py my-pool ${part})
endforeach()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS manifest.toml)
file(STRINGS manifest.toml tables REGEX "^\\[[a-z-]+\\]$")
string(REGEX MATCHALL "[a-z-]+" exercises "${tables}")
foreach(exercise IN LISTS exercises)
  add_exercise_test(${exercise} prove_exercise.py ${exercise})
endforeach()

foreach(puzzle IN ITEMS backtrace race_report timeline)
  add_exercise_test(puzzle.${puzzle} ${unittest} -p test_puzzles.py -k ${puzzle})
endforeach()

add_tool_tests(exercise exercise Commands Checking Sanitizing Exporting)
add_tool_tests(track exercise Checking Exporting)
add_tool_tests(mark exercise Track Capstone)
add_tool_tests(old_folders exercise Checking)

# These are quick, so they run with the checks of the docs.
add_tool_tests(exercise docs Parts Patching Running)
add_tool_tests(compile_errors docs CompileErrors)
add_tool_tests(track docs Taking)
add_tool_tests(mark docs Reading)
add_tool_tests(old_folders docs Listing)
if(NOT CMAKE_CROSSCOMPILING)
  add_tool_tests(track docs Quickly)
endif()
