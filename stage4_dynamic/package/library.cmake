# workerpool::workerpool: the tuned pool's headers, for other projects to use.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
find_package(Threads REQUIRED)

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH workerpool_stage)
add_library(workerpool INTERFACE)
add_library(workerpool::workerpool ALIAS workerpool)
target_include_directories(workerpool INTERFACE
  "$<BUILD_INTERFACE:${workerpool_stage}/tuned/include>")
target_compile_features(workerpool INTERFACE cxx_std_20)
target_link_libraries(workerpool INTERFACE Threads::Threads)

# It is the user's compiler that counts, so the installed package asks again.
include("${workerpool_stage}/cmake/stop_token.cmake")
workerpool_stop_token_option(workerpool_option)
if(workerpool_option)
  target_compile_options(workerpool INTERFACE "$<BUILD_INTERFACE:${workerpool_option}>")
endif()

option(WORKERPOOL_INSTALL "Install workerpool's headers and CMake package" ${PROJECT_IS_TOP_LEVEL})
if(WORKERPOOL_INSTALL)
  set(workerpool_package "${CMAKE_INSTALL_DATADIR}/cmake/workerpool")
  install(DIRECTORY "${workerpool_stage}/tuned/include/" TYPE INCLUDE)
  install(TARGETS workerpool EXPORT workerpool-targets
    INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(EXPORT workerpool-targets NAMESPACE workerpool:: DESTINATION "${workerpool_package}")
  write_basic_package_version_file(workerpool-config-version.cmake
    COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
  install(FILES "${CMAKE_CURRENT_LIST_DIR}/workerpool-config.cmake"
    "${workerpool_stage}/cmake/stop_token.cmake"
    "${CMAKE_CURRENT_BINARY_DIR}/workerpool-config-version.cmake"
    DESTINATION "${workerpool_package}")
endif()
