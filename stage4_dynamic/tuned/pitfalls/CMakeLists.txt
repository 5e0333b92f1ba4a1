include("${stage4_SOURCE_DIR}/pitfalls/support/pitfalls.cmake")

add_demo(pitfall moved_as_bytes
  EXPECT "real pool.*opens a.txt.*opens b.txt.*opens c.txt.*BROKEN. 2 of 3 tasks")
add_race(claimed_twice ORDER AABBBA BEFORE "12 of 20" AFTER "0 of 20"
  EXPECT "real pool.*2000 of 2000 tasks ran.*BROKEN. One accepted task was written over")
add_race(looking_first ORDER BAABB BEFORE "1 of 10" AFTER "0 of 10"
  EXPECT "real pool.*100 of 100 tasks ran.*BROKEN. The only worker sleeps")
add_demo(pitfall asleep_in_get
  EXPECT "took 9 steps.*With fork_join.*took 3 steps.*BROKEN. In 7 steps, workers slept")
