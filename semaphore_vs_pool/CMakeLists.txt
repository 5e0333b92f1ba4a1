# Built from the repository's root, because it needs every stage.
project(semaphore_vs_pool LANGUAGES CXX)

# The two thread-per-task runners, and the work that tasks do.
add_library(semaphore_vs_pool INTERFACE)
target_include_directories(semaphore_vs_pool INTERFACE include)
target_compile_features(semaphore_vs_pool INTERFACE cxx_std_20)
target_link_libraries(semaphore_vs_pool INTERFACE Threads::Threads)

add_subdirectory(strategies)
add_subdirectory(pool_compare)
add_subdirectory(pitfalls)
if(WORKERPOOL_TESTS)
  add_subdirectory(tests)
endif()
if(WORKERPOOL_BENCHMARKS)
  add_subdirectory(benchmarks)
  add_subdirectory(peers)
endif()
