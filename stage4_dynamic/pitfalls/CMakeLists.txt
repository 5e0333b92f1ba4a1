include(support/pitfalls.cmake)

add_demo(pitfall grow_only_when_full
  EXPECT "1 of 4.*queue full.*1 of 4.*real pool.*4 of 4.*4 of 4.*BROKEN. The pool stayed at 1 of 4")
add_race(past_the_maximum ORDER BBBAA BEFORE "2 of 6" AFTER "0 of 6"
  EXPECT "pool started 2.*real pool.*pool started 1.*BROKEN. The pool grew past")
add_race(submit_against_retirement ORDER BBAAB BEFORE "4 of 8" AFTER "0 of 4"
  EXPECT "real pool.*25 of 25 tasks ran.*BROKEN. An accepted task is stranded")
add_demo(pitfall waking_in_turn
  EXPECT "real pool.*1 of 4 workers remain.*BROKEN. 4 workers stay alive")
