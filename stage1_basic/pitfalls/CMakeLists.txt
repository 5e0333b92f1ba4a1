include(support/pitfalls.cmake)

add_demo(pitfall task_under_lock
  EXPECT "real pool.*3 of 3 tasks running.*BROKEN. 3 workers ran 1 task at a time")
add_demo(pitfall if_instead_of_while
  EXPECT "real pool.*2 workers are still there.*BROKEN. A woken worker")
add_race(lost_wakeup BEFORE "1 of 5" AFTER "0 of 4"
  EXPECT "STUCK.*real pool.*left 25 times.*BROKEN. The wake-up was lost")
