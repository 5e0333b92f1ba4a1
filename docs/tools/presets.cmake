# The part of CMakePresets.json that depends on the compiler, which a preset cannot ask about.

# Visual Studio's generator and its kind get the preset's configuration alone. Otherwise a build
# that names none would put unoptimised programs in the place of optimised ones.
if(CMAKE_CONFIGURATION_TYPES AND CMAKE_BUILD_TYPE)
  set(CMAKE_CONFIGURATION_TYPES ${CMAKE_BUILD_TYPE} CACHE STRING "The configurations" FORCE)
endif()

# Line numbers are all that a test's report needs, and they are quick to compile. A later -g wins.
if(NOT MSVC)
  string(PREPEND CMAKE_CXX_FLAGS_DEBUG "-g1 ")
endif()

set(WORKERPOOL_SANITIZERS "" CACHE STRING "What to pass to -fsanitize=, such as thread")
if(WORKERPOOL_SANITIZERS AND WIN32)
  message(FATAL_ERROR "The tsan and asan presets are not available on Windows. Use the test "
    "preset, or run them in WSL or in the dev container: see docs/platforms.md.")
elseif(WORKERPOOL_SANITIZERS)
  # UndefinedBehaviorSanitizer would otherwise report a fault and still exit with status 0.
  string(APPEND CMAKE_CXX_FLAGS " -fsanitize=${WORKERPOOL_SANITIZERS} -fno-sanitize-recover=all")
endif()
