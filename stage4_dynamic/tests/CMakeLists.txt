set(on_both_pools
  growth_test.cpp
  retirement_test.cpp
  resize_test.cpp
  no_threads_test.cpp
  metrics_test.cpp
  options_test.cpp
  overflow_test.cpp
  queue_test.cpp
  random_test.cpp)
add_stage_tests(PROMISES ${on_both_pools} task_storage_test.cpp slab_test.cpp)
add_test_suite(${PROJECT_NAME}_plain SOURCES ${on_both_pools} POOL PlainPool)

# A program of its own, because it replaces operator new.
add_test_suite(${PROJECT_NAME}_allocation SOURCES allocation_test.cpp)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  # Linked statically, the operator new in Clang's ThreadSanitizer cannot be replaced.
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-resource-dir
    OUTPUT_VARIABLE clang_folder OUTPUT_STRIP_TRAILING_WHITESPACE)
  target_link_options(${PROJECT_NAME}_allocation_tests PRIVATE
    -shared-libsan -frtlib-add-rpath "LINKER:-rpath,${clang_folder}/lib/linux")
endif()

set(hidden ${PROJECT_NAME}_hidden_library)
add_library(${hidden} SHARED hidden_library.cpp)
set_target_properties(${hidden} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_link_libraries(${hidden} PRIVATE ${PROJECT_NAME})
add_test_suite(${hidden} SOURCES hidden_library_test.cpp)
target_link_libraries(${hidden}_tests PRIVATE ${hidden})

set(WORKERPOOL_SOAK_SECONDS 60 CACHE STRING "How long the soak target runs")
set(soak ${PROJECT_NAME}_soak)
add_program(${soak} soak.cpp)
target_link_libraries(${soak} PRIVATE ${PROJECT_NAME} GTest::gtest)
add_custom_target(soak COMMAND ${soak} ${WORKERPOOL_SOAK_SECONDS} USES_TERMINAL VERBATIM)
add_test(NAME ${PROJECT_NAME}.soak COMMAND ${soak} 3 1000)
set_tests_properties(${PROJECT_NAME}.soak PROPERTIES LABELS soak)

add_subdirectory(model)
