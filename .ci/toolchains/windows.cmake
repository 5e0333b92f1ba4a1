# Builds with MinGW, and runs under Wine.
include("${CMAKE_CURRENT_LIST_DIR}/cross.cmake")
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# With Wine's debugger, a program that crashes exits with status 0. File names need a UTF-8 locale.
# With random addresses, Wine now and then finds its own heap where Windows keeps its shared data,
# and exits before the program starts. setarch -R turns them off.
set(CMAKE_CROSSCOMPILING_EMULATOR
  env WINEDLLOVERRIDES=winedbg.exe=d WINEDEBUG=-all LC_ALL=C.UTF-8 setarch -R wine)
