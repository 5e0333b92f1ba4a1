add_test_suite(runners SOURCES runners_test.cpp STAGE stage4)
target_link_libraries(runners_tests PRIVATE semaphore_vs_pool)

add_test_suite(semaphore_wakeup SOURCES semaphore_wakeup_test.cpp STAGE stage1)
target_link_libraries(semaphore_wakeup_tests PRIVATE semaphore_vs_pool)
target_include_directories(semaphore_wakeup_tests PRIVATE "${stage1_SOURCE_DIR}/tests")

add_test_suite(pool_compare STAGE stage4
  SOURCES parts_test.cpp program_test.cpp posix_test.cpp windows_test.cpp)
target_link_libraries(pool_compare_tests PRIVATE pool_compare_text)
list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
target_compile_definitions(pool_compare_tests PRIVATE
  "POOL_COMPARE=\"$<TARGET_FILE:pool_compare>\"" "EMULATOR=\"${emulator}\"")
add_dependencies(pool_compare_tests pool_compare)

foreach(suite IN ITEMS runners_tests pool_compare_tests)
  target_include_directories(${suite} PRIVATE "${stage4_SOURCE_DIR}/tests")
endforeach()

command_for(pool_compare program)
add_test(NAME pool_compare.trace COMMAND "${CMAKE_COMMAND}"
  "-DPROGRAM=${program}" -P "${CMAKE_CURRENT_SOURCE_DIR}/check_trace.cmake")
set_tests_properties(pool_compare.trace PROPERTIES LABELS unit TIMEOUT 60)
