#include <explorer.hpp>

#include <array>
#include <chrono>
#include <cstddef>
#include <memory>
#include <vector>

using explore::check;
using workerpool::Pool;
using workerpool::Status;

SCENARIO("Queued tasks are dropped and counted, and the running one finishes") {
  explore::Gate gate;
  Pool pool(1, 2);
  for (int i = 0; i < 3; ++i) pool.submit([&] { gate.pass(); });
  explore::settle();
  explore::Thread closer("closer", [&] {
    check(pool.close_now() == 2, "close_now returns the number of tasks that were queued");
    check(explore::threads_not_joined() == 0,
          "every thread has been joined when close_now returns");
  });
  explore::Thread waiter("waiter", [&] { pool.wait_idle(); });
  check(closer.blocks() && waiter.blocks(), "close_now and wait_idle wait for the running task");
  gate.open();
  check(!closer.blocks(), "close_now returns when the running task has finished");
  check(!waiter.blocks(), "wait_idle does not wait for dropped tasks");
  check(gate.arrivals() == 1, "a dropped task never runs");
  check(pool.close_now() == 0, "a second close_now has nothing to drop");
}

SCENARIO("The tasks that ran are the first ones, and the rest are counted") {
  std::vector<std::size_t> ran;
  Pool pool(1, 3);
  for (std::size_t i = 0; i < 3; ++i) pool.submit([&ran, i] { ran.push_back(i); });
  const std::size_t dropped = pool.close_now();
  check(ran.size() + dropped == 3, "each of the three tasks either ran or was counted as dropped");
  for (std::size_t i = 0; i < ran.size(); ++i) {
    check(ran[i] == i, "no task runs if an earlier one was dropped");
  }
}

SCENARIO("A waiter wakes even if the last task is dropped instead of run") {
  Pool pool(1, 1);
  pool.submit([] {});
  explore::Thread waiter("waiter", [&] { pool.wait_idle(); });
  pool.close_now();
  check(!waiter.blocks(), "wait_idle returns once every task has run or been dropped");
}

SCENARIO("A caller who is waiting for room does not get the room that dropping makes") {
  explore::Gate gate;
  Pool pool(1, 1);
  for (int i = 0; i < 2; ++i) pool.submit([&] { gate.pass(); });
  explore::settle();
  const auto offer = [&] {
    check(pool.try_submit_for([] {}, std::chrono::seconds(1)) == Status::closed,
          "the waiting task is refused, because the pool is closed");
  };
  explore::Thread first("producer 1", offer);
  explore::Thread second("producer 2", offer);
  explore::settle();
  explore::Thread closer("closer", [&] { pool.close_now(); });
  check(!first.blocks() && !second.blocks(), "close_now wakes both, while a task is still running");
  gate.open();
}

SCENARIO("Dropped tasks are destroyed at once, and hold up nobody meanwhile") {
  explore::Gate running;
  explore::Gate destroying;
  Pool pool(1, 1);
  pool.submit([&] { running.pass(); });
  // The array makes the task so large that moving a std::function leaves no copy of it behind.
  pool.submit([large = std::array<char, 128>(),
               last_copy = std::shared_ptr<explore::Gate>(
                   &destroying, [](explore::Gate* gate) { gate->pass(); })] {});
  explore::settle();
  explore::Thread closer("closer", [&] { pool.close_now(); });
  explore::settle();
  check(destroying.arrivals() == 1, "the dropped task is destroyed while the other still runs");
  explore::Thread producer("producer", [&] {
    check(pool.try_submit([] {}) == Status::closed, "try_submit answers closed");
  });
  check(!producer.blocks(), "try_submit goes on while a dropped task is being destroyed");
  explore::Thread first("waiter 1", [&] { pool.wait_idle(); });
  explore::Thread second("waiter 2", [&] { pool.wait_idle(); });
  running.open();
  explore::settle();
  destroying.open();
  check(!first.blocks() && !second.blocks(), "every waiter wakes when no task is left");
}

SCENARIO("Dropping cuts short a close that is already waiting") {
  explore::Gate gate;
  Pool pool(1, 1);
  const auto token = std::make_shared<int>();
  pool.submit([&] { gate.pass(); });
  pool.submit([token, large = std::array<char, 128>()] {});  // Large for the same reason as above.
  explore::Thread drainer("drainer", [&] { pool.close(); });
  explore::settle();
  explore::Thread dropper("dropper 1", [&] {
    check(pool.close_now() == 1, "close_now drops the queued task, though the pool is closed");
  });
  check(dropper.blocks(), "close_now waits for the running task");
  check(token.use_count() == 1, "close_now destroys the dropped task before it waits");
  explore::Thread late("dropper 2", [&] { pool.close_now(); });
  check(late.blocks(), "close_now waits for the running task, even if it has nothing to drop");
  gate.open();
  check(!drainer.blocks() && !dropper.blocks() && !late.blocks(), "all three calls then return");
}
