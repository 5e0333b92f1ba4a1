# Checks that this machine is ready for the workerpool workshop, and says how to fix what is not.
# It needs no other file, installs nothing and uses no network.
#
# Usage: cmake -P check_setup.cmake
#
# An old CMake must get far enough to be told that it is old, so this asks for very little.
cmake_minimum_required(VERSION 3.5...3.25)

if(CMAKE_HOST_WIN32)
  set(fix_cmake "winget install Kitware.CMake")
  set(fix_compiler "winget install Microsoft.VisualStudio.2022.BuildTools --override \
\"--wait --passive --add Microsoft.VisualStudio.Workload.VCTools --includeRecommended\"")
  set(fix_git "winget install Git.Git")
  set(fix_python "winget install Python.Python.3.13")
elseif(CMAKE_HOST_APPLE)
  set(fix_cmake "brew install cmake")
  set(fix_compiler "xcode-select --install"
    "If that says that the tools are installed, update them in Software Update.")
  set(fix_git "xcode-select --install")
  set(fix_python "brew install python")
else()
  find_program(installer NAMES apt dnf pacman)
  set(compiler g++)
  if(installer MATCHES "apt$")
    set(install "sudo apt install")
  elseif(installer MATCHES "dnf$")
    set(install "sudo dnf install")
    set(compiler gcc-c++)
  elseif(installer MATCHES "pacman$")
    set(install "sudo pacman -S")
    set(compiler gcc)
  else()
    set(install "with your package manager, install")
  endif()
  set(fix_cmake "${install} pipx" "pipx install cmake" "pipx ensurepath")
  set(fix_compiler "${install} ${compiler} make" "Version 12 of g++ is new enough.")
  set(fix_git "${install} git")
  set(fix_python "${install} python3" "If that one is too old: ${install} python3.11")
endif()

function(pass check detail)
  message("ok       ${check}: ${detail}")
endfunction()

# Shows the start of `complaint`, which is a tool's own output, and then the fix for this system.
function(fail check problem complaint)
  message("FAILED   ${check}: ${problem}")
  string(REGEX MATCH "[^\n]+(\n[^\n]+)?(\n[^\n]+)?(\n[^\n]+)?" start "${complaint}")
  if(NOT start STREQUAL "")
    string(REPLACE "\n" "\n         | " start "${start}")
    message("         | ${start}")
  endif()
  string(REPLACE ";" "\n              " fix "${fix_${check}}")
  message("         Fix: ${fix}")
  set_property(GLOBAL APPEND PROPERTY failed_checks ${check})
endfunction()

# Builds and runs a program as the exercises do: through CMake, with the compiler that it chooses.
function(check_compiler)
  string(RANDOM suffix)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/setup-check-${suffix}")
  file(WRITE "${folder}/CMakeLists.txt" [[
    cmake_minimum_required(VERSION 3.25)
    project(probe CXX)
    find_package(Threads REQUIRED)
    add_executable(probe probe.cpp)
    target_compile_features(probe PRIVATE cxx_std_20)
    target_link_libraries(probe PRIVATE Threads::Threads)
    add_custom_target(run ALL COMMAND probe)
  ]])
  file(WRITE "${folder}/probe.cpp" [[
    #include <concepts>
    #include <source_location>
    #include <span>
    #include <thread>
    static_assert(std::integral<decltype(std::source_location::current().line())>);
    int main() { std::thread([] {}).join(); }
  ]])
  execute_process(COMMAND "${CMAKE_COMMAND}" -S "${folder}" -B "${folder}/build"
    RESULT_VARIABLE status OUTPUT_VARIABLE configured ERROR_VARIABLE output)
  if(status EQUAL 0)
    execute_process(COMMAND "${CMAKE_COMMAND}" --build "${folder}/build"
      RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  endif()
  file(REMOVE_RECURSE "${folder}")

  if(status EQUAL 0)
    string(REGEX MATCH "identification is ([^\n]*)" line "${configured}")
    pass(compiler "${CMAKE_MATCH_1}")
  else()
    string(REGEX MATCH "[^\n]*([Ee]rror|FAILED).*" from_first_error "${output}")
    string(REGEX REPLACE "\n+" "\n" from_first_error "${from_first_error}")
    fail(compiler "CMake cannot build and run a C++20 program with a thread" "${from_first_error}")
  endif()
endfunction()

function(check_git)
  execute_process(COMMAND git --version
    RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(status EQUAL 0 AND output MATCHES "git version ([^\n]*)")
    pass(git "${CMAKE_MATCH_1}")
  else()
    fail(git "the command git does not run" "${output}")
  endif()
endfunction()

# Python goes by several names, and on Windows and macOS python3 is often not the one to use.
function(check_python)
  set(too_old "")
  foreach(name IN ITEMS python3 py python python3.14 python3.13 python3.12 python3.11)
    execute_process(COMMAND ${name} -c "import sys; print('%d.%d' % sys.version_info[:2])"
      RESULT_VARIABLE status OUTPUT_VARIABLE version ERROR_QUIET OUTPUT_STRIP_TRAILING_WHITESPACE)
    if(NOT status EQUAL 0)
      continue()
    elseif(version VERSION_LESS 3.11)
      set(too_old "${too_old}${name} is version ${version}\n")
    elseif(name STREQUAL "python3")
      pass(python "${version}")
      return()
    else()
      pass(python "${version}, but type ${name} wherever the course says python3")
      return()
    endif()
  endforeach()
  fail(python "Python 3.11 or later was not found" "${too_old}")
endfunction()

if(CMAKE_VERSION VERSION_LESS 3.25)
  fail(cmake "this is version ${CMAKE_VERSION}, and the course needs 3.25 or later" "")
  message("skipped  compiler: fix cmake first")
else()
  pass(cmake "${CMAKE_VERSION}")
  check_compiler()
endif()
check_git()
check_python()

get_property(failed GLOBAL PROPERTY failed_checks)
if(failed)
  string(REPLACE ";" ", " failed "${failed}")
  message(FATAL_ERROR "Not ready: ${failed}.\nAfter a fix, open a new terminal and check again.")
endif()
message("Ready.")
