cmake_minimum_required(VERSION 3.25)

# The book compiles nothing, so its preset does not even look for a compiler.
if(WORKERPOOL_BOOK)
  project(workerpool_book LANGUAGES NONE)
  add_subdirectory(docs/book)
  return()
endif()

project(workerpool VERSION 0.2.1 LANGUAGES CXX
  DESCRIPTION "A bounded, scaling thread pool for C++20")

include(stage4_dynamic/package/library.cmake)

# A project that depends on this one gets the library and nothing else.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

include(docs/tools/presets.cmake)
include(stage4_dynamic/cmake/stage.cmake)
include(docs/tools/alter.cmake)
add_subdirectory(stage1_basic)
add_subdirectory(stage2_nonblocking)
add_subdirectory(stage3_futures)
add_subdirectory(stage4_dynamic)
add_subdirectory(semaphore_vs_pool)
add_subdirectory(docs/foundations)
add_subdirectory(docs/play)
add_subdirectory(docs/tools)

# The README's program, built as a project that includes this one would build it.
add_program(consumer stage4_dynamic/package/consumer/main.cpp)
target_link_libraries(consumer PRIVATE workerpool::workerpool)

option(WORKERPOOL_CROSS_TESTS "Run each stage's tests on every later stage too" OFF)
if(WORKERPOOL_TESTS AND WORKERPOOL_CROSS_TESTS)
  set(later_stages stage1 stage2 stage3 stage4 tuned)
  foreach(earlier IN ITEMS stage1 stage2 stage3)
    list(POP_FRONT later_stages)
    get_target_property(sources ${earlier} PROMISE_TESTS)
    foreach(later IN LISTS later_stages)
      add_test_suite(${earlier}_on_${later} SOURCES ${sources} STAGE ${later} LABEL cross)
    endforeach()
  endforeach()
elseif(WORKERPOOL_TESTS AND NOT CMAKE_CROSSCOMPILING)
  # Groups reach deep into a pool, so their tests run on the later ones under the sanitizers too.
  get_target_property(sources stage3 PROMISE_TESTS)
  list(FILTER sources INCLUDE REGEX "group[^/]*$")
  foreach(later IN ITEMS stage4 tuned)
    add_test_suite(groups_on_${later} SOURCES ${sources} STAGE ${later} LABEL cross)
  endforeach()
endif()

include(stage4_dynamic/package/archive.cmake)
