include(support/pitfalls.cmake)

add_demo(pitfall abandoned_future
  EXPECT "real pool.*throws .bad input.*throws .*cancelled.*BROKEN. 2 of 2 callers wait")
add_race(cancel_against_claim ORDER BABBA BEFORE "6 of 10" AFTER "0 of 7"
  EXPECT "real pool.* 0 tasks were cancelled and yet ran.*BROKEN. A cancelled task ran")
add_demo(pitfall nested_wait
  EXPECT "STUCK.*0 of 4 tasks.*real pool.*own worker.*own worker.*BROKEN. Deadlock")
add_demo(pitfall dead_local
  EXPECT "destroys the order.*DESTROYED.*1 of 2.*With a group.*skipped, and 0 of 2.*BROKEN. Use after")
