#!/bin/sh
# Checks that this machine is ready for the workerpool course, and says how to fix what is not.
# It needs no other file, installs nothing and uses no network.
#
# Usage: sh check_setup.sh [CHECK]...      Set CXX to try a compiler other than c++.

all_checks="linux compiler cmake googletest benchmark tsan python"
CXX=${CXX:-c++}
export CXX

# Each check_NAME runs in an empty folder, and what it prints is shown only if it fails. Before each
# step it sets the `problem` and the `fix` to report if that step is the one to fail.

check_linux() {
  problem="the tests read /proc, so they need Linux"
  fix="use WSL 2 on Windows, or a Linux virtual machine or container on macOS"
  test -r /proc/self/status
}

check_compiler() {
  cat >main.cpp <<'END'
#include <chrono>
#include <concepts>
#include <thread>
static_assert(std::integral<std::chrono::years::rep>);
int main() { std::thread([] {}).join(); }
END
  problem="$CXX cannot build and run a C++20 program with threads"
  fix="sudo apt install g++
              Version 12 is new enough. To choose another compiler: export CXX=clang++-19"
  $CXX -std=c++20 -pthread main.cpp -o main && ./main
}

# build_with_cmake LINES: builds and runs main.cpp, with LINES at the end of its CMakeLists.txt.
build_with_cmake() {
  printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(probe CXX)' \
    'set(CMAKE_CXX_STANDARD 20)' 'add_executable(main main.cpp)' "$1" >CMakeLists.txt
  cmake -S . -B build >/dev/null && cmake --build build >/dev/null && build/main
}

check_cmake() {
  problem="CMake 3.25 or later is not on the PATH"
  fix="sudo apt install cmake
              If that one is too old: pipx install cmake"
  echo 'cmake_minimum_required(VERSION 3.25)' >version.cmake
  cmake -P version.cmake || return

  problem="CMake cannot build an empty program"
  fix="sudo apt install make"
  echo 'int main() {}' >main.cpp
  build_with_cmake ''
}

# try_library CMAKE_PACKAGE TARGET DEBIAN_PACKAGE: does main.cpp work with the installed library?
try_library() {
  problem="$1 is missing, too old, or does not work with $CXX"
  fix="sudo apt install $3
              That suits g++ and clang++, but not -stdlib=libc++.
              If it is not installed, the build downloads it, which needs git and a network."
  build_with_cmake "find_package($1 REQUIRED)
    target_link_libraries(main PRIVATE $2)"
}

check_googletest() {
  cat >main.cpp <<'END'
#include <gtest/gtest.h>
TEST(SetUp, HasTheFlagsOfVersion1_12) { GTEST_FLAG_SET(death_test_style, "threadsafe"); }
END
  try_library GTest GTest::gtest_main libgtest-dev
}

check_benchmark() {
  cat >main.cpp <<'END'
#include <benchmark/benchmark.h>
void nothing(benchmark::State& state) { for (auto _ : state) {} }
BENCHMARK(nothing)->Iterations(1);
END
  try_library benchmark benchmark::benchmark_main libbenchmark-dev
}

check_tsan() {
  cat >race.cpp <<'END'
#include <atomic>
#include <thread>
int shared;
std::atomic<bool> written;
int main() {
  std::thread other([] { shared = 1; written.store(true, std::memory_order_relaxed); });
  while (!written.load(std::memory_order_relaxed)) std::this_thread::yield();
  shared = 2;
  other.join();
}
END
  problem="$CXX cannot build with -fsanitize=thread"
  fix="sudo apt install libtsan2
              For clang++-19: sudo apt install libclang-rt-19-dev"
  $CXX -std=c++20 -pthread -fsanitize=thread race.cpp -o race || return

  problem="ThreadSanitizer did not report a planted data race"
  fix="sudo sysctl vm.mmap_rnd_bits=28
              If this is a container, do that on its host.
              Without root, work in the shell that this starts: setarch -R bash"
  TSAN_OPTIONS='' ./race >report 2>&1
  cat report
  grep -q 'ThreadSanitizer: data race' report
}

check_python() {
  problem="the exercises need python3 to be Python 3.11 or later"
  fix="sudo apt install python3
              If that one is too old, ask for the exercises as archives, which need no Python."
  python3 -c 'import sys; print(sys.version); sys.exit(sys.version_info < (3, 11))'
}

prerequisites_of() {
  case $1 in
    cmake | tsan) echo compiler ;;
    googletest | benchmark) echo compiler cmake ;;
  esac
}

# lists WORDS WORD
lists() {
  case " $1 " in *" $2 "*) return 0 ;; esac
  return 1
}

run_check() {
  for needed in $(prerequisites_of "$1"); do
    if lists "$failed" "$needed"; then
      echo "skipped  $1: fix $needed first"
      return
    fi
  done
  mkdir -p "$scratch/$1" && cd "$scratch/$1" || exit 2
  if "check_$1" >log 2>&1; then
    echo "ok       $1"
  else
    failed="$failed $1"
    echo "FAILED   $1: $problem"
    grep . log | head -n 4 | sed 's/^/         | /'
    echo "         Fix: $fix"
  fi
}

for check in "$@"; do
  if ! lists "$all_checks" "$check"; then
    echo "Usage: sh check_setup.sh [CHECK]...   The checks are: $all_checks" >&2
    exit 2
  fi
done

scratch=$(mktemp -d) || exit 2
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
failed=""
for check in ${*:-$all_checks}; do run_check "$check"; done

if [ -n "$failed" ]; then
  echo "Not ready:$failed. The fixes name the packages of Debian 12."
  exit 1
fi
echo "Ready."
