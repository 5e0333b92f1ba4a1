# Builds for macOS on ARM64 with zig, which brings clang, libc++ and Apple's C headers. Nothing runs.
include("${CMAKE_CURRENT_LIST_DIR}/cross.cmake")
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_INSTALL_NAME_TOOL /bin/false CACHE STRING "CMake insists on one, but only to install")

find_program(ZIG zig REQUIRED)
set(CMAKE_C_COMPILER "${ZIG}" cc -target aarch64-macos)
set(CMAKE_CXX_COMPILER "${ZIG}" c++ -target aarch64-macos)
set(CMAKE_CXX_FLAGS_INIT -fno-sanitize=undefined)  # zig turns it on in unoptimised code.
set(CMAKE_MODULE_LINKER_FLAGS_INIT -shared)  # It ignores -bundle, so a plug-in is a library.
foreach(language IN ITEMS C CXX)
  set(CMAKE_${language}_ARCHIVE_CREATE "\"${ZIG}\" ar --format=darwin qcs <TARGET> <OBJECTS>")
  set(CMAKE_${language}_ARCHIVE_FINISH "")
endforeach()

# The first link builds libc++, which takes minutes, so configuring must not link. CMake would link
# to learn which compiler this is, so it is told.
foreach(language IN ITEMS C CXX)
  set(CMAKE_${language}_COMPILER_ID_RUN TRUE)
  set(CMAKE_${language}_COMPILER_ID Clang)
  set(CMAKE_${language}_COMPILER_VERSION 20.1)
  set(CMAKE_${language}_STANDARD_COMPUTED_DEFAULT 17)
  set(CMAKE_${language}_EXTENSIONS_COMPUTED_DEFAULT ON)
endforeach()
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
