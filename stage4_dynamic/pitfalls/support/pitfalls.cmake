# Included by a pitfalls/ folder: puts the narration, the stepper and the tests' gates within reach.
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH pitfalls_folder)
cmake_path(GET pitfalls_folder PARENT_PATH stage_folder)
include_directories("${CMAKE_CURRENT_LIST_DIR}" "${stage_folder}/tests/support")

# add_race(<name> ORDER <one that fails> EXPECT <regex> BEFORE <"1 of 6"> AFTER <"0 of 6">)
# A pitfall that takes --schedule and --all, with a test of its command line.
function(add_race name)
  cmake_parse_arguments(PARSE_ARGV 1 race "" "ORDER;EXPECT;BEFORE;AFTER" "")
  add_demo(pitfall ${name} EXPECT "${race_EXPECT}")
  command_for(${PROJECT_NAME}_${name} program)
  set(test ${PROJECT_NAME}.pitfall.${name}.options)
  add_test(NAME ${test} COMMAND "${CMAKE_COMMAND}"
    "-DPROGRAM=${program}" "-DBEFORE=${race_BEFORE}" "-DAFTER=${race_AFTER}"
    "-DORDER=${race_ORDER}" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/race_test.cmake")
  set_tests_properties(${test} PROPERTIES LABELS pitfall TIMEOUT 60)
endfunction()
