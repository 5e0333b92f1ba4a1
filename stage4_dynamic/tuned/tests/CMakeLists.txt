include_directories("${stage4_SOURCE_DIR}/tests")

get_target_property(stage4_tests stage4 PROMISE_TESTS)
add_test_suite(stage4_on_tuned SOURCES ${stage4_tests})
add_module_tests(stage4_on_tuned)
add_stage_tests(PROMISES task_storage_test.cpp ring_test.cpp event_test.cpp parallel_test.cpp
  reduce_test.cpp)

# A program of its own, because it replaces operator new.
add_test_suite(${PROJECT_NAME}_allocation SOURCES allocation_test.cpp)

add_subdirectory(model)

include("${stage4_SOURCE_DIR}/tests/soak.cmake")
