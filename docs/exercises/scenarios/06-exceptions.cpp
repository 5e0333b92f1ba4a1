#include <explorer.hpp>

#include <array>
#include <atomic>
#include <exception>
#include <memory>
#include <stdexcept>
#include <thread>
#include <utility>
#include <vector>

using explore::check;
using workerpool::Pool;

SCENARIO("The handler gets whatever a task throws, and the worker goes on") {
  std::vector<int> handled;
  Pool pool(1, 1, [&](const std::exception_ptr& error) {
    check(error != nullptr, "the handler is only ever called with an exception");
    try {
      std::rethrow_exception(error);
    } catch (const workerpool::PoolClosed&) {
      handled.push_back(1);
    } catch (const int number) {
      handled.push_back(number);
    } catch (...) {
      check(false, "the handler gets the very exception that was thrown, with its own type");
    }
  });
  bool ran = false;
  explore::Thread producer("producer", [&] {
    pool.submit([] { throw workerpool::PoolClosed(); });  // As if it used another, closed pool.
    pool.submit([] { throw 2; });
    pool.submit([&] { ran = true; });
  });
  check(!producer.blocks(), "a task that throws gives up its place in the pool");
  check(ran, "the worker runs the task that comes after those that threw");
  check(handled == std::vector{1, 2}, "the handler is called once for each exception");
}

SCENARIO("The worker that ran the task calls the handler, and destroys the task") {
  std::thread::id worker;
  Pool pool(1, 1, [&](const std::exception_ptr&) {
    check(std::this_thread::get_id() == worker, "the handler runs on the task's own worker");
  });
  const auto token = std::make_shared<int>();
  // The array makes the task so large that moving a std::function leaves no copy of it behind.
  pool.submit([&worker, token, large = std::array<char, 128>()] {
    check(worker == std::thread::id(), "a task that throws is not run again");
    worker = std::this_thread::get_id();
    throw 1;
  });
  explore::settle();
  check(token.use_count() == 1, "the worker destroys a task that threw, before it waits again");
}

SCENARIO("A slow handler holds up nobody else") {
  explore::Gate handling;
  Pool pool(2, 2, [&](const std::exception_ptr&) { handling.pass(); });
  pool.submit([] { throw 1; });
  explore::settle();
  explore::Thread producer("producer", [&] { pool.submit([] { throw 2; }); });
  check(!producer.blocks(), "submit goes on while the handler runs");
  check(handling.arrivals() == 2, "the other worker runs its task, and enters the handler too");
  handling.open();
}

SCENARIO("Two tasks that throw together are both reported, even while the pool closes") {
  std::atomic<int> sum = 0;
  bool ran = false;
  Pool pool(2, 3, [&](const std::exception_ptr& error) {
    try {
      std::rethrow_exception(error);
    } catch (const int number) {
      sum += number;
    }
  });
  for (const int number : {1, 2}) pool.submit([number] { throw int{number}; });
  pool.submit([&] { ran = true; });
  pool.close();
  check(sum == 3, "the handler gets the 1 once, and the 2 once");
  check(ran, "close runs the task that comes after those that threw");
}

SCENARIO("With no handler, the worker still goes on") {
  static bool tried = false;  // One order is enough, and each would print a line.
  if (std::exchange(tried, true)) return;
  bool ran = false;
  Pool pool(1, 2);
  pool.submit([] { throw std::runtime_error("a scenario throws this on purpose"); });
  pool.submit([&] { ran = true; });
  explore::settle();
  check(ran, "the worker runs the task that comes after the one that threw");
}
