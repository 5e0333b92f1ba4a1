# The comparison is built from the root, so it shares the last stage's narration and gates.
include("${stage4_SOURCE_DIR}/pitfalls/support/pitfalls.cmake")

add_demo(pitfall permit_inside_thread
  EXPECT "real runner.*most 3 threads.*real pool.*most 3 threads.*BROKEN. 10 threads")
target_link_libraries(semaphore_vs_pool_permit_inside_thread PRIVATE stage4)
