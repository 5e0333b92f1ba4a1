add_stage_tests(PROMISES
  task_test.cpp
  result_test.cpp
  futures_test.cpp
  async_test.cpp
  unread_errors_test.cpp
  cancellation_test.cpp
  captures_test.cpp
  nested_waits_test.cpp
  group_test.cpp
  result_group_test.cpp
  group_out_of_memory_test.cpp
  out_of_memory_test.cpp
  random_sequences_test.cpp)

foreach(check IN ITEMS agrees_with_wc counts_only_regular_files
    reports_the_unreadable_and_carries_on refuses_bad_arguments)
  set(test ${PROJECT_NAME}.example.count_lines.${check})
  add_test(NAME ${test} COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/count_lines.sh"
    $<TARGET_FILE:${PROJECT_NAME}_count_lines> ${check})
  set_tests_properties(${test} PROPERTIES LABELS example TIMEOUT 300)
endforeach()
