# What a check adds to the project in a learner's folder, whichever release made that folder.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY_DEBUG "${CMAKE_BINARY_DIR}")
file(WRITE "${CMAKE_BINARY_DIR}/how-to-run.txt"
  "${CMAKE_EXECUTABLE_SUFFIX};${CMAKE_CROSSCOMPILING_EMULATOR}")

if(TSAN AND WIN32)
  message(FATAL_ERROR "NO_THREAD_SANITIZER")
elseif(TSAN)
  string(APPEND CMAKE_CXX_FLAGS " -fsanitize=thread")
  set(CMAKE_CXX_FLAGS_DEBUG "-O0 -g1")
elseif(NOT MSVC)
  set(CMAKE_CXX_FLAGS_DEBUG -O0)  # Debug information would only slow the build down.
endif()
