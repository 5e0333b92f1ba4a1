# The GoogleTest programs.
include(GoogleTest)

# What each of the stage's suites is linked with.
function(add_test_main)
  if(NOT TARGET ${PROJECT_NAME}_test_main)
    add_library(${PROJECT_NAME}_test_main STATIC tests/support/main.cpp)
    target_compile_features(${PROJECT_NAME}_test_main PUBLIC cxx_std_20)
    target_link_libraries(${PROJECT_NAME}_test_main PUBLIC GTest::gtest Threads::Threads)
    if(CMAKE_CROSSCOMPILING_EMULATOR AND NOT WIN32)
      list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "\",\"" words)
      target_compile_definitions(${PROJECT_NAME}_test_main PRIVATE "EMULATOR=\"${words}\"")
    endif()
  endif()
endfunction()

# use_test_support(<target> <support folder>)
# Lets a target use tests/support: the stand-ins come before every other header, and its files are
# compiled as one unit. That also reads GoogleTest's headers, which take most of the time, once.
function(use_test_support target folder)
  cmake_path(ABSOLUTE_PATH folder)
  if(MSVC)
    target_compile_options(${target} PRIVATE "/FI${folder}/stand_ins.hpp")
  else()
    target_compile_options(${target} PRIVATE "SHELL:-include \"${folder}/stand_ins.hpp\"")
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  if(LINUX AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
    # Linked statically, this sanitizer has an operator new that heap.hpp cannot replace.
    execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-resource-dir
      OUTPUT_VARIABLE clang_folder OUTPUT_STRIP_TRAILING_WHITESPACE)
    target_link_options(${target} PRIVATE
      -shared-libsan -frtlib-add-rpath "LINKER:-rpath,${clang_folder}/lib/linux")
  endif()
endfunction()

# add_test_suite(<name> SOURCES <file>... [STAGE <library>] [LABEL <label>])
# One GoogleTest program. By default it tests this stage's workerpool::Pool. The target all_suites
# builds every such program.
function(add_test_suite name)
  cmake_parse_arguments(PARSE_ARGV 1 suite "" "STAGE;LABEL" SOURCES)
  if(NOT suite_STAGE)
    set(suite_STAGE ${PROJECT_NAME})
  endif()
  if(NOT suite_LABEL)
    set(suite_LABEL unit)
  endif()
  add_program(${name}_tests ${suite_SOURCES})
  add_to_group(all_suites ${name}_tests)
  target_link_libraries(${name}_tests PRIVATE ${suite_STAGE} ${suite_STAGE}_test_main)
  # The folder that the tests' own includes find: #pragma once tells copies apart.
  list(GET suite_SOURCES 0 first_source)
  cmake_path(ABSOLUTE_PATH first_source)
  cmake_path(REPLACE_FILENAME first_source support OUTPUT_VARIABLE support)
  if(NOT IS_DIRECTORY "${support}")
    get_target_property(home ${suite_STAGE}_test_main SOURCE_DIR)
    set(support "${home}/tests/support")
  endif()
  use_test_support(${name}_tests "${support}")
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
