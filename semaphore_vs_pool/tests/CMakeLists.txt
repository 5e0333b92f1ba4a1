add_test_suite(runners SOURCES runners_test.cpp STAGE stage4)
target_link_libraries(runners_tests PRIVATE semaphore_vs_pool)

add_test_suite(semaphore_wakeup SOURCES semaphore_wakeup_test.cpp STAGE stage1)
target_link_libraries(semaphore_wakeup_tests PRIVATE semaphore_vs_pool)
target_include_directories(semaphore_wakeup_tests PRIVATE "${stage1_SOURCE_DIR}/tests")

add_test_suite(pool_compare SOURCES parts_test.cpp program_test.cpp STAGE stage4)
target_link_libraries(pool_compare_tests PRIVATE pool_compare_text)
target_compile_definitions(pool_compare_tests PRIVATE "POOL_COMPARE=\"$<TARGET_FILE:pool_compare>\"")
add_dependencies(pool_compare_tests pool_compare)

foreach(suite IN ITEMS runners_tests pool_compare_tests)
  target_include_directories(${suite} PRIVATE "${stage4_SOURCE_DIR}/tests")
endforeach()

add_test(NAME pool_compare.trace COMMAND "${CMAKE_COMMAND}"
  "-DPROGRAM=$<TARGET_FILE:pool_compare>" -P "${CMAKE_CURRENT_SOURCE_DIR}/check_trace.cmake")
set_tests_properties(pool_compare.trace PROPERTIES LABELS unit TIMEOUT 60)
