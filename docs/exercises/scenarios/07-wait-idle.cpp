#include <explorer.hpp>

#include <array>
#include <chrono>
#include <exception>
#include <memory>

using explore::check;
using workerpool::Pool;
using workerpool::Status;

namespace {

// Submits a task to a pool that may be closed.
void offer(Pool& pool) {
  try {
    pool.submit([] {});
  } catch (const workerpool::PoolClosed&) {
    explore::say("submit throws PoolClosed");
  }
}

}  // namespace

SCENARIO("Waiting covers a task at every moment of its life, round after round") {
  int runs = 0;
  Pool pool(1, 1);
  explore::Thread waiter("waiter", [&] {
    for (int round = 0; round < 3; ++round) {
      if (round > 0) pool.submit([&] { ++runs; });
      pool.wait_idle();
      check(runs == round, "every task has run when wait_idle returns");
    }
  });
  check(!waiter.blocks(), "wait_idle returns when no task is queued or running");
}

SCENARIO("Waiting covers the tasks of try_submit and try_submit_for too") {
  for (const bool timed : {false, true}) {
    explore::Gate gate;
    const auto task = [&] { gate.pass(); };
    Pool pool(1, 1);
    static_cast<void>(timed ? pool.try_submit_for(task, std::chrono::seconds(1))
                            : pool.try_submit(task));
    explore::Thread waiter("waiter", [&] { pool.wait_idle(); });
    check(waiter.blocks(), "wait_idle sleeps while the task is running");
    gate.open();
  }
}

SCENARIO("Every waiter sleeps until the last task has finished") {
  explore::Gate gate;
  bool ran = false;
  Pool pool(2, 2);
  pool.submit([&] { gate.pass(); });
  explore::Thread first("waiter 1", [&] { pool.wait_idle(); });
  explore::Thread second("waiter 2", [&] { pool.wait_idle(); });
  check(first.blocks() && second.blocks(), "wait_idle sleeps while a task is running");
  explore::Thread producer("producer", [&] { pool.submit([&] { ran = true; }); });
  check(!producer.blocks(), "submit goes on while other threads are in wait_idle");
  check(ran, "submit wakes the idle worker, and not only a thread in wait_idle");
  check(first.blocks() && second.blocks(), "wait_idle sleeps on when only one task has finished");
  gate.open();
  check(!first.blocks() && !second.blocks(), "every waiter wakes when the last task finishes");
}

SCENARIO("One waiter's next round does not leave another waiter asleep") {
  explore::Gate gate;
  Pool pool(1, 1);
  pool.submit([&] { gate.pass(); });
  explore::Thread first("waiter 1", [&] {
    pool.wait_idle();
    pool.submit([] {});
  });
  explore::Thread second("waiter 2", [&] { pool.wait_idle(); });
  explore::settle();
  gate.open();
  check(!second.blocks(), "no waiter sleeps on once the second round has finished too");
}

SCENARIO("Another thread's quick task does not hide a slow one") {
  explore::Gate gate;
  Pool pool(2, 2);
  pool.submit([&] { gate.pass(); });
  explore::settle();
  explore::Thread producer("producer", [&] { pool.submit([] {}); });
  explore::Thread waiter("waiter", [&] { pool.wait_idle(); });
  check(waiter.blocks(), "wait_idle sleeps while the slow task is running");
  gate.open();
}

SCENARIO("A waiter holds up no submit, and waits for later tasks too, even while the pool closes") {
  explore::Gate early;
  explore::Gate late;
  explore::Gate last;
  Pool pool(1, 1);
  pool.submit([&] { early.pass(); });
  pool.submit([&] { late.pass(); });
  explore::Thread waiter("waiter", [&] { pool.wait_idle(); });
  explore::settle();
  explore::Thread producer("producer", [&] { pool.submit([&] { last.pass(); }); });
  explore::settle();
  early.open();
  check(!producer.blocks(), "submit wakes when there is room, though another thread waits too");
  late.open();
  check(waiter.blocks(), "wait_idle sleeps on for a task that was accepted while it waited");
  explore::Thread closer("closer", [&] { pool.close(); });
  check(waiter.blocks(), "wait_idle sleeps while a task is running, even if the pool is closed");
  last.open();
}

SCENARIO("A task is not finished until it has been handled") {
  explore::Gate handling;
  Pool pool(1, 1, [&](const std::exception_ptr&) { handling.pass(); });
  pool.submit([] { throw 1; });
  explore::Thread waiter("waiter", [&] { pool.wait_idle(); });
  check(waiter.blocks(), "wait_idle sleeps while the error handler runs");
  handling.open();
  check(!waiter.blocks(), "a task that threw counts as finished once it has been handled");
}

SCENARIO("A task is not finished until it has been destroyed, whether or not it threw") {
  for (const bool throws : {false, true}) {
    explore::Gate running;
    explore::Gate destroying;
    Pool pool(1, 1, [](const std::exception_ptr&) {});
    // The array makes the task so large that moving a std::function leaves no copy of it behind.
    pool.submit([&, large = std::array<char, 128>(),
                 last_copy = std::shared_ptr<explore::Gate>(
                     &destroying, [](explore::Gate* gate) { gate->pass(); })] {
      running.pass();
      if (throws) throw 1;
    });
    running.open();
    explore::Thread waiter("waiter", [&] { pool.wait_idle(); });
    check(waiter.blocks(), "wait_idle sleeps while the task is being destroyed");
    explore::Thread producer("producer", [&] { pool.submit([] {}); });
    check(!producer.blocks(), "submit goes on while a task is being destroyed");
    destroying.open();
  }
}

SCENARIO("A task that finds the pool full is not waited for") {
  explore::Gate gate;
  Pool pool(1, 1);
  for (int i = 0; i < 2; ++i) pool.submit([&] { gate.pass(); });
  explore::settle();
  check(pool.try_submit_for([] {}, std::chrono::milliseconds(1)) == Status::full,
        "try_submit_for answers full");
  explore::Thread producer("producer", [&] { static_cast<void>(pool.try_submit([] {})); });
  explore::Thread waiter("waiter", [&] { pool.wait_idle(); });
  gate.open();
  check(!waiter.blocks(), "wait_idle returns when the accepted tasks have finished");
}

SCENARIO("A task that finds the pool closed is not waited for") {
  Pool pool(1, 1);
  pool.close();
  explore::Thread waiter("waiter", [&] { pool.wait_idle(); });
  offer(pool);
  check(pool.try_submit([] {}) == Status::closed, "try_submit answers closed");
  check(!waiter.blocks(), "wait_idle returns, because no task was accepted");
}

SCENARIO("A task that is refused while it waits for room is not waited for") {
  explore::Gate gate;
  Pool pool(1, 1);
  for (int i = 0; i < 2; ++i) pool.submit([&] { gate.pass(); });
  explore::Thread first("producer 1", [&] { offer(pool); });
  explore::Thread second("producer 2", [&] {
    static_cast<void>(pool.try_submit_for([] {}, std::chrono::seconds(1)));
  });
  explore::Thread one("waiter 1", [&] { pool.wait_idle(); });
  explore::Thread other("waiter 2", [&] { pool.wait_idle(); });
  explore::settle();
  explore::Thread closer("closer", [&] { pool.close(); });
  gate.open();
  check(!one.blocks() && !other.blocks(), "every waiter wakes when the accepted tasks have run");
}
