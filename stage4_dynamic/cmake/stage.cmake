# What every stage's CMakeLists.txt is written in. Targets and tests take the project's name as a
# prefix: examples/bare.cpp in stage1 is the target stage1_bare and the test stage1.example.bare.
include("${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/test_suites.cmake")
enable_testing()

set(CMAKE_CXX_EXTENSIONS OFF)
# Written as a generator expression, so that Visual Studio adds no folder such as Debug/ to it.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "$<1:.>")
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
  if(MSVC)
    # All but "padded because of alignas" and "unknown attribute", which are both meant.
    set(warnings /W4 /wd4324 /wd5030)
  else()
    set(warnings -Wall -Wextra -Wpedantic -Wconversion -Wshadow)
  endif()
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${warnings}>")
endfunction()

function(add_program target)
  add_executable(${target} ${ARGN})
  enable_warnings(${target})
endfunction()

function(add_to_group group target)
  if(NOT TARGET ${group})
    add_custom_target(${group})
  endif()
  add_dependencies(${group} ${target})
endfunction()

# Builds <name>.cpp against this stage, as the program <name>.
function(add_stage_program name)
  set(target ${PROJECT_NAME}_${name})
  add_program(${target} ${name}.cpp)
  target_link_libraries(${target} PRIVATE ${PROJECT_NAME})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
endfunction()

# Sets `result` to the command that runs a target, as a list. It starts with the emulator, if any.
function(command_for target result)
  set(${result} ${CMAKE_CROSSCOMPILING_EMULATOR} "$<TARGET_FILE:${target}>" PARENT_SCOPE)
endfunction()

# add_demo(<label> <name> EXPECT <regex> [ARGS <argument>...])
# Builds <name>.cpp, and tests that it succeeds and prints something that matches.
function(add_demo label name)
  cmake_parse_arguments(PARSE_ARGV 2 demo "" EXPECT ARGS)
  add_stage_program(${name})
  command_for(${PROJECT_NAME}_${name} program)
  set(test ${PROJECT_NAME}.${label}.${name})
  add_test(NAME ${test} COMMAND "${CMAKE_COMMAND}"
    "-DPROGRAM=${program}" "-DARGS=${demo_ARGS}" "-DEXPECT=${demo_EXPECT}"
    -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/expect_output.cmake")
  set_tests_properties(${test} PROPERTIES LABELS ${label} TIMEOUT 60)
endfunction()

# A test for each file in tests/compile, of this stage and of the earlier ones in the same build.
# Each is a target that only its test builds, because only the build knows how to call the compiler.
function(add_compile_checks)
  file(GLOB own_checks CONFIGURE_DEPENDS tests/compile/*.cpp)
  set_property(GLOBAL APPEND PROPERTY WORKERPOOL_COMPILE_CHECKS ${own_checks})
  get_property(checks GLOBAL PROPERTY WORKERPOOL_COMPILE_CHECKS)
  foreach(source IN LISTS checks)
    cmake_path(GET source STEM name)
    set(target ${PROJECT_NAME}_compile_${name})
    set(scratch "${PROJECT_BINARY_DIR}/compile")
    add_library(${target} OBJECT EXCLUDE_FROM_ALL "${source}")
    target_include_directories(${target} PRIVATE include "${scratch}")
    set_target_properties(${target} PROPERTIES CXX_STANDARD 20 EXPORT_COMPILE_COMMANDS OFF)
    if(name STREQUAL "old_standard")
      set_target_properties(${target} PROPERTIES CXX_STANDARD 17)
    endif()

    set(test ${PROJECT_NAME}.compile.${name})
    add_test(NAME ${test} COMMAND "${CMAKE_COMMAND}"
      "-DBUILD=${CMAKE_BINARY_DIR}" "-DCONFIG=$<CONFIG>" "-DTARGET=${target}" "-DSOURCE=${source}"
      "-DINCLUDE=${PROJECT_SOURCE_DIR}/include" "-DSCRATCH=${scratch}"
      -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/compile_check.cmake")
    set_tests_properties(${test} PROPERTIES LABELS compile RESOURCE_LOCK build_folder)
  endforeach()
endfunction()

# add_benchmark(<name> <file>...)
# A Google Benchmark program, and a test that runs each of its benchmarks once. The target
# all_benchmarks builds every such program.
function(add_benchmark name)
  add_program(${name} ${ARGN})
  add_to_group(all_benchmarks ${name})
  target_link_libraries(${name} PRIVATE ${PROJECT_NAME} benchmark::benchmark_main)
  add_test(NAME ${name} COMMAND ${name} --benchmark_min_time=0)
  set_tests_properties(${name} PROPERTIES LABELS benchmark FAIL_REGULAR_EXPRESSION "ERROR OCCURRED")
endfunction()
