add_demo(example mini_future EXPECT "^our Future  returned 42
std::future returned 42
our Future  threw: division by zero
std::future threw: division by zero
$")
add_demo(example fan_out
  EXPECT "^111 steps\n118 steps\nfailed: 0 never reaches 1\n178 steps\n261 steps\n$")
add_demo(example cancellation EXPECT "^cancel the running task: false
cancel the queued task: true
queued: workerpool: the task was cancelled
running: stopped when asked
$")
add_demo(example unread_error
  EXPECT "^workerpool: a task whose future was never read threw: the disk is full\n$")
add_demo(example nested_waits
  EXPECT "^workers: 1, sum: 500000500000\nworkers: 4, sum: 500000500000\n$")
add_demo(example results_channel EXPECT "^job 2\njob 3\njob 4\njob 5\njob 1 .slow.\n$")
add_demo(example count_lines
  ARGS "${PROJECT_SOURCE_DIR}/include" EXPECT "^[1-9][0-9]* lines in [1-9][0-9]* files\n$")
add_demo(example no_results
  EXPECT "a task threw.*5 children: 4 left.*2 children: 0 left.*0 children: 0 left")
