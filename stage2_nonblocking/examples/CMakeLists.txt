add_demo(example shedding EXPECT
  "5: accepted\nrequest 6: shed.*8: shed.*9: accepted.*10: refused.*\n6 served")
add_demo(example stopping EXPECT
  "drain: +10 ran, 0 dropped.*discard: +1 ran, 9 dropped.*met: +10 ran, 0 d.*missed: +1 ran, 9 d")
add_demo(example exceptions EXPECT
  "skipped: \"seven\".*skipped: something.*total: 42\nworkerpool: a task threw: \"many\"")
add_demo(example own_pool EXPECT
  "1023 tasks ran.*4 queued, 6 done on the spot.*wait_idle: would deadlock.*close: .*refused")
