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
# Builds <name>.cpp, and makes a test of each check, which is a function in tests/<name>.cmake.
function(add_checked_example name)
  add_stage_program(${name})
  set(target ${PROJECT_NAME}_${name})
  if(MSVC)
    target_sources(${target} PRIVATE windows/utf8.manifest)
  elseif(WIN32)
    target_sources(${target} PRIVATE windows/utf8.rc)
  endif()
  command_for(${target} program)
  foreach(check IN LISTS ARGN)
    set(test ${PROJECT_NAME}.example.${name}.${check})
    add_test(NAME ${test} COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=${program}"
      -DSYSTEM=${CMAKE_SYSTEM_NAME} -DEXAMPLE=${name} -DCHECK=${check}
      "-DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/scratch/${name}.${check}"
      -P "${CMAKE_CURRENT_SOURCE_DIR}/tests/run_check.cmake")
    set_tests_properties(${test} PROPERTIES LABELS example TIMEOUT 120
      SKIP_REGULAR_EXPRESSION "^Skipped: ")
  endforeach()
endfunction()

add_checked_example(count_lines counts_a_large_tree counts_bytes_as_they_are
  counts_only_regular_files reports_the_unreadable_and_carries_on refuses_bad_arguments)
add_checked_example(find_first finds_the_file finds_a_text_across_two_blocks
  stops_the_other_tasks reads_only_regular_files reports_the_unreadable reports_bad_input)
add_checked_example(upper_case converts_every_block keeps_the_permissions stops_at_the_first_error
  stops_reading_after_an_error keeps_the_old_output_if_a_write_fails memory_is_flat
  reports_bad_input)
add_checked_example(prime_server counts_primes sheds_load_and_shuts_down
  a_deadline_frees_the_place reports_bad_input)
add_checked_example(list_tree lists_a_large_tree reports_the_unreadable reports_bad_input)
add_checked_example(hash_files agrees_with_cksum reports_bad_input)
