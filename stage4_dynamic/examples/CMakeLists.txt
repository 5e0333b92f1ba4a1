add_demo(example burst EXPECT "\n60 tasks completed. [2-8] workers at the peak, 1 now\n$")
add_demo(example separate_pools EXPECT "^one pool:  the computation is stuck behind the downloads
two pools: computed 42 while the downloads wait
$")
add_demo(example fixed_size
  EXPECT "^2 workers: the burst takes [0-9]+ ms, and leaves [12] threads.*\n32 workers: .* [1-9][0-9]* threads")
add_demo(example threshold EXPECT "task 3 accepted: workers 1, queued 2
task 4 accepted: workers 2, queued 2
.*task 8 rejected: workers 3, queued 4
limit raised to 4: workers 4, queued 3
closed: accepted 7, rejected 1, completed 7, peak_workers 4
$")
