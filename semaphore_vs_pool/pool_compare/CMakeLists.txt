# Text in and text out: the parts that tests can call without running anything.
add_library(pool_compare_text STATIC options.cpp table.cpp timeline.cpp)
target_include_directories(pool_compare_text PUBLIC .)
target_link_libraries(pool_compare_text PUBLIC strategies)
enable_warnings(pool_compare_text)
# At -O3, g++ 12 imagines an overlap in `"text" + std::string(...)`.
target_compile_options(pool_compare_text PUBLIC "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>")

add_program(pool_compare main.cpp measure.cpp one_run.cpp system_posix.cpp system_windows.cpp)
target_link_libraries(pool_compare PRIVATE pool_compare_text "$<$<PLATFORM_ID:Windows>:winmm>")
# Given a generator expression, Visual Studio and Xcode add no folder for the configuration.
set_target_properties(pool_compare PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_BINARY_DIR}>")
install(TARGETS pool_compare)

add_custom_target(tour
  COMMAND pool_compare
  COMMAND "${CMAKE_COMMAND}" -E echo "The program is $<TARGET_FILE:pool_compare>"
  USES_TERMINAL VERBATIM)
