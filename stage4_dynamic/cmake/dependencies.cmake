# What the stages need besides a compiler. GoogleTest and Google Benchmark are the installed ones if
# there are any, else a pinned release.
include(FetchContent)
include("${CMAKE_CURRENT_LIST_DIR}/compilers.cmake")

option(WORKERPOOL_TESTS "Build the tests (needs GoogleTest)" ON)
option(WORKERPOOL_BENCHMARKS "Build the benchmarks (needs Google Benchmark)" ON)

find_package(Threads REQUIRED)

if(WORKERPOOL_TESTS AND NOT TARGET GTest::gtest)
  set(INSTALL_GTEST OFF)
  set(BUILD_GMOCK OFF)
  set(gtest_force_shared_crt ON)
  FetchContent_Declare(googletest
    URL https://github.com/google/googletest/archive/refs/tags/v1.17.0.tar.gz
    URL_HASH SHA256=65fab701d9829d38cb77c14acdc431d2108bfdbf8979e40eb8ae567edf10b27c
    SYSTEM FIND_PACKAGE_ARGS NAMES GTest GLOBAL)
  FetchContent_MakeAvailable(googletest)
endif()

if(WORKERPOOL_BENCHMARKS AND NOT TARGET benchmark::benchmark)
  set(BENCHMARK_ENABLE_TESTING OFF)
  set(BENCHMARK_ENABLE_INSTALL OFF)
  set(BENCHMARK_ENABLE_WERROR OFF)
  FetchContent_Declare(benchmark
    URL https://github.com/google/benchmark/archive/refs/tags/v1.9.5.tar.gz
    URL_HASH SHA256=9631341c82bac4a288bef951f8b26b41f69021794184ece969f8473977eaa340
    SYSTEM FIND_PACKAGE_ARGS GLOBAL)
  FetchContent_MakeAvailable(benchmark)
endif()
