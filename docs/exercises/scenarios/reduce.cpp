#include <explorer.hpp>

#include <parallel_reduce.hpp>

#include <chrono>
#include <cstddef>
#include <functional>
#include <string>

SHOW_ONLY("parallel_reduce.hpp");

using explore::check;
using namespace std::chrono_literals;

SCENARIO("The values keep their order, whichever is ready first") {
  workerpool::Pool pool(2, 4);
  const auto letter_at = [](std::size_t index) {
    explore::pass_time(index == 0 ? 2ms : 1ms);  // Long enough for a worker to come and help.
    return std::string(1, "abc"[index]);
  };
  check(example::parallel_reduce(pool, 0, 3, std::string(), letter_at, std::plus()) == "abc",
        "joining a, b and c gives abc");
}
