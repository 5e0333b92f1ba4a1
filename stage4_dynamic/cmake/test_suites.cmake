# The GoogleTest programs.
include(GoogleTest)

# What each of the stage's suites is linked with.
function(add_test_main)
  if(NOT TARGET ${PROJECT_NAME}_test_main)
    add_library(${PROJECT_NAME}_test_main STATIC tests/support/main.cpp)
    target_compile_features(${PROJECT_NAME}_test_main PUBLIC cxx_std_20)
    target_link_libraries(${PROJECT_NAME}_test_main PUBLIC GTest::gtest Threads::Threads)
  endif()
endfunction()

# add_test_suite(<name> SOURCES <file>... [STAGE <library>] [LABEL <label>])
# One GoogleTest program. By default it tests this stage's workerpool::Pool.
function(add_test_suite name)
  cmake_parse_arguments(PARSE_ARGV 1 suite "" "STAGE;LABEL" SOURCES)
  if(NOT suite_STAGE)
    set(suite_STAGE ${PROJECT_NAME})
  endif()
  if(NOT suite_LABEL)
    set(suite_LABEL unit)
  endif()
  add_program(${name}_tests ${suite_SOURCES})
  target_link_libraries(${name}_tests PRIVATE ${suite_STAGE} ${suite_STAGE}_test_main)
  # Most of a test file's compile time goes on GoogleTest's headers, so they are read once.
  set_target_properties(${name}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  if(suite_SOURCES MATCHES "out_of_memory_test")
    # Sends the program's calls of operator new to support/failing_allocation.hpp.
    target_link_options(${name}_tests PRIVATE LINKER:--wrap=_Znwm)
  endif()
  gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST
    DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${suite_LABEL})
endfunction()

# add_stage_tests(PROMISES <file>... [LIMITATIONS <file>...])
# Later stages must pass the promises too. The limitations pin what a later stage puts right.
function(add_stage_tests)
  cmake_parse_arguments(PARSE_ARGV 0 tests "" "" "PROMISES;LIMITATIONS")
  add_test_suite(${PROJECT_NAME} SOURCES ${tests_PROMISES} ${tests_LIMITATIONS})
  list(TRANSFORM tests_PROMISES PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
  set_target_properties(${PROJECT_NAME} PROPERTIES PROMISE_TESTS "${tests_PROMISES}")
endfunction()
