# The programs of docs/foundations.md.
project(foundations LANGUAGES CXX)

add_library(foundations INTERFACE)
target_compile_features(foundations INTERFACE cxx_std_20)
target_link_libraries(foundations INTERFACE Threads::Threads)

add_demo(example sharing EXPECT "6 . 15 = 21")
add_demo(example locked_count EXPECT " 100 of 100")
add_demo(example polling EXPECT "dinner is ready.*taken: [1-9]")
add_demo(example sleeping EXPECT "the guest eats too.*dinner is ready.*taken: [1-9][0-9]?[^0-9]")
add_demo(example atomics EXPECT "saw the flag.* 2000000 of 2000000")
add_demo(example last_ticket EXPECT "atomic: 2 sold, -1 left.*Counter: +1 sold, 0 left")
add_demo(example moves EXPECT "printing page 1.*pointer is null")
add_demo(example one_worker EXPECT "1 squared is 1.*2 squared is 4.*3 squared is 9")

add_demo(pitfall racy_count EXPECT "with a pause: +[0-9][0-9]? of 100")
if(MSVC)
  # What its optimiser does with this loop has not been tried, so either outcome will do.
  add_demo(pitfall racy_flag EXPECT "saw the flag, and took [1-9]")
else()
  add_demo(pitfall racy_flag EXPECT "never saw the flag")
  target_compile_options(foundations_racy_flag PRIVATE -O2)
endif()

# These two have real data races, so under ThreadSanitizer they pass only if it says so.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  set_tests_properties(foundations.pitfall.racy_count foundations.pitfall.racy_flag PROPERTIES
    ENVIRONMENT TSAN_OPTIONS=halt_on_error=1 PASS_REGULAR_EXPRESSION "ThreadSanitizer: data race")
endif()

get_directory_property(programs BUILDSYSTEM_TARGETS)
add_custom_target(foundations_programs)
add_dependencies(foundations_programs ${programs})
