add_demo(example burst EXPECT "\n60 tasks completed. [2-8] workers at the peak, 1 now\n$")
add_demo(example separate_pools EXPECT "^one pool:  the computation is stuck behind the downloads
two pools: computed 42 while the downloads wait
$")
