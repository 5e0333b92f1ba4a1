include(support/pitfalls.cmake)

add_demo(pitfall quit_flag
  EXPECT "real pool.*10 of 10 tasks ran.*BROKEN. 7 of 10 accepted tasks never ran")
add_race(submit_against_close ORDER AABBA BEFORE "2 of 8" AFTER "0 of 4"
  EXPECT "real pool.* 0 tasks were accepted and never ran.*BROKEN. A task was accepted")
if(UNIX)  # It forks.
  add_demo(pitfall throwing_task
    EXPECT "killed by SIGABRT.*real pool.*task 1 +finishes.*1 error was reported.*BROKEN")
endif()
add_demo(pitfall submit_to_own_queue
  EXPECT "STUCK.*0 of 5 tasks.*real pool.*5 of 5 tasks finished.*BROKEN. Deadlock")
add_demo(pitfall close_own_pool
  EXPECT "STUCK.*0 of 2 tasks.*real pool.*2 of 2 tasks finished.*BROKEN. Deadlock")
