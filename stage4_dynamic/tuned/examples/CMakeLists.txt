add_demo(example inline_task EXPECT "second task
  callable 3 is built by a move
  callable 2 is destroyed
call the second
  callable 3 is called
destroy both
  callable 3 is destroyed
$")
add_demo(example where_stored EXPECT "^40 bytes: inside the task
41 bytes: on the heap
a unique_ptr: inside the task
.path.: on the heap
.path = path.: inside the task
$")
add_demo(example simple_ring
  EXPECT "30: full.*pop: 10.*30: ok +head 1, tail 3, turns 5 3\n.* a sum of 1001000\n$")
add_demo(example one_counter EXPECT "mutex 0 times.*with 0 tasks queued.*1001 tasks ran\n$")
add_demo(example skipped_spins EXPECT "spin: 1 3 7 15 31 63 127 191\n$")
add_demo(example quicksort EXPECT "^100000 numbers, in the same order as std::sort gives\n$")
add_demo(example mandelbrot EXPECT "480 by 400 pixels\nequal to the image that one thread draws\n$")
add_demo(example count_primes EXPECT "^9592 primes")
