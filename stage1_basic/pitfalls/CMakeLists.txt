include(support/pitfalls.cmake)

add_race(lost_update BEFORE "4 of 6" AFTER "0 of 4"
  EXPECT "counter is 1 .*real pool.*counter is 1000.*BROKEN. One addition")
add_demo(pitfall opposite_orders
  EXPECT "STUCK.*STUCK.*real pool.*200 of 200 tasks finished.*BROKEN. Deadlock")
add_demo(pitfall task_under_lock
  EXPECT "real pool.*3 of 3 tasks running.*BROKEN. 3 workers ran 1 task at a time")
add_demo(pitfall if_instead_of_while
  EXPECT "real pool.*2 workers are still there.*BROKEN. A woken worker")
add_race(lost_wakeup BEFORE "1 of 5" AFTER "0 of 4"
  EXPECT "STUCK.*real pool.*left 25 times.*BROKEN. The wake-up was lost")
