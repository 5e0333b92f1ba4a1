#include <explorer.hpp>

#include <array>
#include <memory>
#include <vector>

using explore::check;
using workerpool::Pool;

namespace {

// Returns false if the task is refused.
template <class F>
bool accepts(Pool& pool, F task) {
  try {
    pool.submit(task);
    return true;
  } catch (const workerpool::PoolClosed&) {
    return false;
  }
}

}  // namespace

SCENARIO("Every task runs once, in the order accepted, before the destructor returns") {
  std::vector<int> ran;
  {
    Pool pool(1, 2);
    for (const int number : {1, 2, 3}) pool.submit([&ran, number] { ran.push_back(number); });
  }
  check(ran == std::vector{1, 2, 3}, "the one worker has run tasks 1, 2 and 3, in that order");
  check(explore::threads_not_joined() == 0, "the destructor has joined every thread of the pool");
}

SCENARIO("As many tasks run together as there are workers") {
  explore::Gate gate;
  Pool pool(2, 3);
  explore::settle();
  const auto threads = explore::threads_started();
  explore::Thread producer("producer", [&] {
    for (int i = 0; i < 3; ++i) pool.submit([&] { gate.pass(); });
  });
  check(!producer.blocks(), "submit does not wait for a task to finish while there is room");
  check(gate.arrivals() >= 2, "both workers have started a task");
  check(gate.arrivals() == 2, "the third task waits for one of the two workers");
  gate.open();
  explore::settle();
  check(gate.arrivals() == 3, "a worker that has finished takes the third task");
  check(explore::threads_started() == threads, "no thread is started for a task");
}

SCENARIO("An idle worker does not poll") {
  Pool pool(1, 1);
  pool.submit([] {});
  explore::check_nobody_polls();
}

SCENARIO("Submit sleeps while the pool is full") {
  explore::Gate gate;
  Pool pool(1, 2);
  int accepted = 0;
  explore::Thread producer("producer", [&] {
    for (; accepted < 4; ++accepted) pool.submit([&] { gate.pass(); });
  });
  check(producer.blocks(), "submit sleeps when one task is running and two fill the queue");
  check(accepted == 3, "a pool with 1 worker and a queue of 2 accepts three tasks");
  gate.open();
  check(!producer.blocks(), "submit wakes when there is room");
}

SCENARIO("Two places that come free together wake two submits") {
  explore::Gate early;
  explore::Gate late;
  Pool pool(1, 2);
  pool.submit([&] { early.pass(); });
  pool.submit([] {});
  pool.submit([&] { late.pass(); });
  explore::Thread first("producer 1", [&] { pool.submit([] {}); });
  explore::Thread second("producer 2", [&] { pool.submit([] {}); });
  explore::settle();
  early.open();
  check(!first.blocks() && !second.blocks(), "no submit sleeps while there is room for its task");
  late.open();
}

SCENARIO("Closing refuses the submits that are waiting for room, and those that come later") {
  explore::Gate gate;
  Pool pool(1, 1);
  for (int i = 0; i < 2; ++i) pool.submit([&] { gate.pass(); });
  const auto submit = [&] {
    check(!accepts(pool, [] { check(false, "a refused task never runs"); }),
          "submit throws PoolClosed");
  };
  explore::Thread first("producer 1", submit);
  explore::Thread second("producer 2", submit);
  explore::settle();
  explore::Thread closer("closer", [&] { pool.close(); });
  check(!first.blocks() && !second.blocks(), "close wakes every submit, while a task still runs");
  explore::Thread late("producer 3", submit);
  check(!late.blocks(), "a new submit throws at once, while close is still waiting");
  gate.open();
}

SCENARIO("Every call of close waits until the accepted tasks have run") {
  explore::Gate gate;
  Pool pool(1, 2);
  for (int i = 0; i < 2; ++i) pool.submit([&] { gate.pass(); });
  const auto close = [&] {
    pool.close();
    check(gate.arrivals() == 2, "both tasks have run when close returns");
    check(explore::threads_not_joined() == 0, "every thread has been joined when close returns");
  };
  explore::Thread first("closer 1", close);
  explore::Thread second("closer 2", close);
  check(first.blocks() && second.blocks(), "both calls of close wait for the running task");
  explore::Thread third("closer 3", close);
  gate.open();
  check(!first.blocks() && !second.blocks() && !third.blocks(),
        "every call of close returns after the last task");
}

SCENARIO("A submit that races with close either runs or throws") {
  bool ran = false;
  bool accepted = false;
  Pool pool(2, 1);
  explore::Thread producer("producer", [&] { accepted = accepts(pool, [&] { ran = true; }); });
  explore::Thread closer("closer", [&] { pool.close(); });
  check(!closer.blocks(), "close wakes every idle worker, and returns");
  check(!producer.blocks(), "submit returns or throws");
  check(ran == accepted, "the task has run if submit returned, and has not if submit threw");
  check(!accepts(pool, [] {}), "submit throws PoolClosed after close");
}

SCENARIO("A waiting submit either runs or throws, if room appears as the pool closes") {
  explore::Gate gate;
  bool ran = false;
  bool accepted = false;
  Pool pool(1, 1);
  for (int i = 0; i < 2; ++i) pool.submit([&] { gate.pass(); });
  explore::Thread producer("producer", [&] { accepted = accepts(pool, [&] { ran = true; }); });
  explore::settle();
  gate.open();
  pool.close();
  producer.join();
  check(ran == accepted, "the task has run if submit returned, and has not if submit threw");
}

SCENARIO("A task is destroyed after it has run, and holds up nobody meanwhile") {
  explore::Gate running;
  explore::Gate destroying;
  int others_ran = 0;
  Pool pool(2, 2);
  // The array makes the task so large that moving a std::function leaves no copy of it behind.
  pool.submit([&, large = std::array<char, 128>(),
               last_copy = std::shared_ptr<explore::Gate>(
                   &destroying, [](explore::Gate* gate) { gate->pass(); })] { running.pass(); });
  running.open();
  explore::settle();
  check(destroying.arrivals() == 1, "the worker destroys its task before it waits for another");
  explore::Thread producer("producer", [&] {
    for (int i = 0; i < 2; ++i) pool.submit([&] { ++others_ran; });
  });
  check(!producer.blocks(), "submit goes on while a task is being destroyed");
  check(others_ran == 2, "the other worker runs both new tasks while one is being destroyed");
  destroying.open();
}
