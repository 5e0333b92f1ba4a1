add_demo(example mini_future EXPECT "^our Future  returned 42
std::future returned 42
our Future  threw: division by zero
std::future threw: division by zero
$")
add_demo(example fan_out
  EXPECT "^111 steps\n118 steps\nfailed: 0 never reaches 1\n178 steps\n261 steps\n$")
add_demo(example cancellation EXPECT "^cancel the running task: false
cancel the queued task: true
queued: workerpool: the task was cancelled
running: stopped when asked
$")
add_demo(example unread_error
  EXPECT "^workerpool: a task whose future was never read threw: the disk is full\n$")
add_demo(example nested_waits
  EXPECT "^workers: 1, sum: 500000500000\nworkers: 4, sum: 500000500000\n$")
add_demo(example no_results
  EXPECT "a task threw.*5 children: 4 left.*2 children: 0 left.*0 children: 0 left")
add_demo(example first_error EXPECT "^futures: job 0 failed, and 10000 of 10000 started
a group: job 0 failed, and 1 of 10000 started
$")
add_demo(example first_answer
  EXPECT "^failed: the broken server hung up\nanswer: 42, from the good server\n$")
add_demo(example group_limit
  EXPECT "^another caller gets 42\nwait throws TaskCancelled, and 2 of 100 started\n$")

# add_checked_example(<name> <check>...)
# Builds <name>.cpp, and makes a test of each check, which is a function in tests/<name>.sh.
function(add_checked_example name)
  set(target ${PROJECT_NAME}_${name})
  add_program(${target} ${name}.cpp)
  target_link_libraries(${target} PRIVATE ${PROJECT_NAME})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
  foreach(check IN LISTS ARGN)
    set(test ${PROJECT_NAME}.example.${name}.${check})
    add_test(NAME ${test}
      COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/tests/${name}.sh" $<TARGET_FILE:${target}> ${check})
    set_tests_properties(${test} PROPERTIES LABELS example TIMEOUT 120)
  endforeach()
endfunction()

add_checked_example(count_lines agrees_with_wc counts_only_regular_files
  reports_the_unreadable_and_carries_on refuses_bad_arguments)
add_checked_example(find_first agrees_with_grep finds_a_text_across_two_blocks
  stops_the_other_tasks reads_only_regular_files reports_bad_input)
add_checked_example(upper_case agrees_with_tr stops_at_the_first_error
  keeps_the_old_output_if_a_write_fails memory_is_flat reports_bad_input)
add_checked_example(prime_server agrees_with_factor sheds_load_and_shuts_down
  a_deadline_frees_the_place reports_bad_input)
add_checked_example(list_tree agrees_with_find reports_bad_input)
add_checked_example(hash_files agrees_with_cksum reports_bad_input)
