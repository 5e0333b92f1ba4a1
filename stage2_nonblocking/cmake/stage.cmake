# What every stage's CMakeLists.txt is written in. Targets and tests take the project's name as a
# prefix: examples/bare.cpp in stage1 is the target stage1_bare and the test stage1.example.bare.
include("${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/test_suites.cmake")
enable_testing()

set(CMAKE_CXX_EXTENSIONS OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# The stage's headers, as a library named after the project, and everything that uses them.
function(add_stage)
  add_library(${PROJECT_NAME} INTERFACE)
  target_include_directories(${PROJECT_NAME} INTERFACE include)
  target_compile_features(${PROJECT_NAME} INTERFACE cxx_std_20)
  target_link_libraries(${PROJECT_NAME} INTERFACE Threads::Threads)

  add_subdirectory(examples)
  add_subdirectory(pitfalls)
  if(WORKERPOOL_TESTS)
    add_test_main()
    add_subdirectory(tests)
    add_compile_checks()
  endif()
  if(WORKERPOOL_BENCHMARKS)
    add_subdirectory(benchmarks)
  endif()
endfunction()

function(enable_warnings target)
  target_compile_options(${target} PRIVATE
    "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wall;-Wextra;-Wpedantic;-Wconversion;-Wshadow>")
endfunction()

function(add_program target)
  add_executable(${target} ${ARGN})
  enable_warnings(${target})
endfunction()

# add_demo(<label> <name> EXPECT <regex> [ARGS <argument>...])
# Builds <name>.cpp, and tests that it succeeds and prints something that matches.
function(add_demo label name)
  cmake_parse_arguments(PARSE_ARGV 2 demo "" EXPECT ARGS)
  set(target ${PROJECT_NAME}_${name})
  add_program(${target} ${name}.cpp)
  target_link_libraries(${target} PRIVATE ${PROJECT_NAME})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
  set(test ${PROJECT_NAME}.${label}.${name})
  add_test(NAME ${test} COMMAND "${CMAKE_COMMAND}"
    "-DPROGRAM=$<TARGET_FILE:${target}>" "-DARGS=${demo_ARGS}" "-DEXPECT=${demo_EXPECT}"
    -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/expect_output.cmake")
  set_tests_properties(${test} PROPERTIES LABELS ${label} TIMEOUT 60)
endfunction()

# A test for each file in tests/compile, of this stage and of the earlier ones in the same build.
function(add_compile_checks)
  file(GLOB own_checks CONFIGURE_DEPENDS tests/compile/*.cpp)
  set_property(GLOBAL APPEND PROPERTY WORKERPOOL_COMPILE_CHECKS ${own_checks})
  get_property(checks GLOBAL PROPERTY WORKERPOOL_COMPILE_CHECKS)
  foreach(source IN LISTS checks)
    cmake_path(GET source STEM name)
    set(test ${PROJECT_NAME}.compile.${name})
    add_test(NAME ${test} COMMAND "${CMAKE_COMMAND}"
      "-DCOMPILER=${CMAKE_CXX_COMPILER}" "-DFLAGS=${CMAKE_CXX_FLAGS}" "-DSOURCE=${source}"
      "-DINCLUDE=${PROJECT_SOURCE_DIR}/include" "-DSCRATCH=${PROJECT_BINARY_DIR}/compile/${name}"
      -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/compile_check.cmake")
    set_tests_properties(${test} PROPERTIES LABELS compile)
  endforeach()
endfunction()

# add_benchmark(<name> <file>...)
# A Google Benchmark program, and a test that runs each of its benchmarks once.
function(add_benchmark name)
  add_program(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE ${PROJECT_NAME} benchmark::benchmark_main)
  add_test(NAME ${name} COMMAND ${name} --benchmark_min_time=0)
  set_tests_properties(${name} PROPERTIES LABELS benchmark FAIL_REGULAR_EXPRESSION "ERROR OCCURRED")
endfunction()
