include(support/pitfalls.cmake)

add_demo(pitfall abandoned_future
  EXPECT "real pool.*throws .bad input.*throws .*cancelled.*BROKEN. 2 of 2 callers wait")
add_demo(pitfall nested_wait
  EXPECT "STUCK.*0 of 4 tasks.*real pool.*own worker.*own worker.*BROKEN. Deadlock")
