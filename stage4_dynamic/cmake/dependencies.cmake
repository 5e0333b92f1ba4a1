# What the stages need besides a compiler. GoogleTest and Google Benchmark are the installed ones if
# there are any, else a pinned release.
include(FetchContent)

option(WORKERPOOL_TESTS "Build the tests (needs GoogleTest)" ON)
option(WORKERPOOL_BENCHMARKS "Build the benchmarks (needs Google Benchmark)" ON)

find_package(Threads REQUIRED)

# libc++ 18 and 19 hide std::stop_token without this flag. It changes nothing in libstdc++.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^1[89]\\.")
  string(APPEND CMAKE_CXX_FLAGS " -fexperimental-library")
endif()

if(WORKERPOOL_TESTS AND NOT TARGET GTest::gtest)
  set(INSTALL_GTEST OFF)
  set(BUILD_GMOCK OFF)
  FetchContent_Declare(googletest
    GIT_REPOSITORY https://github.com/google/googletest.git GIT_TAG v1.15.2 GIT_SHALLOW ON
    SYSTEM FIND_PACKAGE_ARGS NAMES GTest GLOBAL)
  FetchContent_MakeAvailable(googletest)
endif()

if(WORKERPOOL_BENCHMARKS AND NOT TARGET benchmark::benchmark)
  set(BENCHMARK_ENABLE_TESTING OFF)
  set(BENCHMARK_ENABLE_INSTALL OFF)
  FetchContent_Declare(benchmark
    GIT_REPOSITORY https://github.com/google/benchmark.git GIT_TAG v1.9.1 GIT_SHALLOW ON
    SYSTEM FIND_PACKAGE_ARGS GLOBAL)
  FetchContent_MakeAvailable(benchmark)
endif()
