add_stage_tests(PROMISES
  growth_test.cpp
  retirement_test.cpp
  resize_test.cpp
  no_threads_test.cpp
  metrics_test.cpp
  options_test.cpp
  overflow_test.cpp
  queue_test.cpp
  random_test.cpp)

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
