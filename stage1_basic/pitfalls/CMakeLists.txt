include(support/pitfalls.cmake)

add_race(lost_update ORDER ABAB BEFORE "4 of 6" AFTER "0 of 4"
  EXPECT "counter is 1 .*real pool.*counter is 1000.*BROKEN. One addition")
add_race(opposite_orders ORDER AAABAB BEFORE "8 of 15" AFTER "0 of 11"
  EXPECT "STUCK.*STUCK.*real pool.*200 of 200 tasks finished.*BROKEN. Deadlock")
add_demo(pitfall task_under_lock
  EXPECT "real pool.*3 of 3 tasks running.*BROKEN. 3 workers ran 1 task at a time")
add_race(if_instead_of_while ORDER ABCAB BEFORE "2 of 24" AFTER "0 of 24"
  EXPECT "real pool.*2 workers are still there.*BROKEN. A woken worker")
add_race(lost_wakeup ORDER ABBA BEFORE "1 of 5" AFTER "0 of 4"
  EXPECT "STUCK.*real pool.*left 25 times.*BROKEN. The wake-up was lost")
