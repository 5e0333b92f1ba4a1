add_demo(example thread_per_task
  EXPECT "200 calls to the service at once.*reserve [1-9][0-9]+ MiB.*microseconds")
add_demo(example by_hand EXPECT "by hand: +1 2 3 4 5\nrange loop: +1 2 3 4 5\n.*refused")
add_demo(example bare EXPECT "worker [1-3] did job 10\n.*10 jobs done")
add_demo(example pool EXPECT "worker [1-3] did job 10\n.*10 jobs done")
add_demo(example back_pressure EXPECT "held at task 7: 3 running, 3 queued\n.*10 tasks ran")
add_demo(example limits EXPECT "still blocked.*still stuck.*answer is 42.*process ends")
