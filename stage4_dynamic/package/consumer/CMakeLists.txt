# A project outside the course that uses the pool. .ci/package builds it in each supported way.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)
enable_testing()

if(WORKERPOOL_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(workerpool GIT_REPOSITORY "${WORKERPOOL_REPOSITORY}" GIT_TAG "${WORKERPOOL_TAG}")
  FetchContent_MakeAvailable(workerpool)
else()
  find_package(workerpool 0.2 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE workerpool::workerpool)

# The dependency must leave its parent as it found it, but for the one flag that groups need.
get_target_property(flags workerpool::workerpool INTERFACE_COMPILE_OPTIONS)
list(FILTER flags EXCLUDE REGEX ":-fexperimental-library>+$")
if(flags OR CMAKE_BUILD_TYPE OR CMAKE_CXX_FLAGS OR TARGET GTest::gtest OR TARGET benchmark::benchmark)
  message(FATAL_ERROR "workerpool added flags, a build type or a dependency to its parent")
endif()
