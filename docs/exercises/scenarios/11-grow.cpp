#include <explorer.hpp>

#include <array>
#include <chrono>
#include <cstddef>
#include <exception>
#include <memory>
#include <string>

using explore::check;
using workerpool::Pool;
using workerpool::Status;

namespace {

// A pool may have one thread that is not a worker.
void check_workers(const Pool& pool, std::size_t expected, const std::string& why) {
  explore::settle();
  const std::size_t workers = pool.metrics().workers;
  explore::say("metrics().workers is " + std::to_string(workers));
  check(workers == expected, why);
  check(explore::threads_alive() - workers <= 1, "metrics counts the workers that really exist");
}

}  // namespace

SCENARIO("The pool starts at its minimum, and uses a free worker before it adds one") {
  bool handled = false;
  Pool pool({.min_workers = 2,
             .max_workers = 4,
             .queue_capacity = 4,
             .on_error = [&](const std::exception_ptr&) { handled = true; }});
  check_workers(pool, 2, "a new pool has min_workers workers");
  pool.submit([] { throw 1; });
  pool.submit([] {});
  check_workers(pool, 2, "two tasks for two sleeping workers add no worker");
  check(handled, "the handler in the options is called");
  pool.submit([] {});
  check_workers(pool, 2, "a worker that has finished its task is free again");
}

SCENARIO("Every way of submitting adds a worker, long before the queue is full") {
  explore::Gate gate;
  const auto task = [&] { gate.pass(); };
  Pool pool({.min_workers = 0, .max_workers = 4, .queue_capacity = 8});
  check_workers(pool, 0, "a pool with a minimum of 0 starts with no workers");
  pool.submit(task);
  check_workers(pool, 1, "submit adds one worker");
  check(pool.try_submit(task) == Status::ok, "try_submit answers ok");
  check_workers(pool, 2, "try_submit adds one worker");
  check(pool.try_submit_for(task, std::chrono::seconds(1)) == Status::ok,
        "try_submit_for answers ok");
  check_workers(pool, 3, "try_submit_for adds one worker");
  const workerpool::Future<void> result = pool.async(task);
  check_workers(pool, 4, "async adds one worker");
  check(gate.arrivals() == 4, "all four tasks are running");
  gate.open();
}

SCENARIO("Two tasks that arrive together get two workers, no fewer and no more") {
  explore::Gate gate;
  Pool pool({.min_workers = 1, .max_workers = 4, .queue_capacity = 4});
  explore::settle();
  explore::Thread producer("producer", [&] { pool.submit([&] { gate.pass(); }); });
  pool.submit([&] { gate.pass(); });
  explore::settle();
  check(gate.arrivals() == 2, "both tasks are running, because the pool is below its maximum");
  check_workers(pool, 2, "two tasks call for two workers, and not for a third");
  gate.open();
}

SCENARIO("A worker that is still starting counts as a free worker") {
  explore::Gate gate;
  Pool pool({.min_workers = 1, .max_workers = 4, .queue_capacity = 4});
  for (int i = 0; i < 2; ++i) pool.submit([&] { gate.pass(); });
  check_workers(pool, 2, "two tasks call for two workers, and not for a third");
  gate.open();
}

SCENARIO("Every task of a burst gets a worker, even if the queue is short") {
  explore::Gate gate;
  Pool pool({.min_workers = 0, .max_workers = 3, .queue_capacity = 1});
  for (int i = 0; i < 3; ++i) pool.submit([&] { gate.pass(); });
  check_workers(pool, 3, "three tasks that do not finish call for three workers");
  gate.open();
}

SCENARIO("A worker that is in the error handler is not free") {
  explore::Gate handling;
  Pool pool({.min_workers = 1,
             .max_workers = 2,
             .queue_capacity = 2,
             .on_error = [&](const std::exception_ptr&) { handling.pass(); }});
  pool.submit([] { throw 1; });
  explore::settle();
  pool.submit([] {});
  check_workers(pool, 2, "the pool adds a worker, so that the new task need not wait");
  handling.open();
}

SCENARIO("A worker that is destroying its task is not free") {
  explore::Gate running;
  explore::Gate destroying;
  Pool pool({.min_workers = 1, .max_workers = 2, .queue_capacity = 2});
  // The array makes the task so large that moving a std::function leaves no copy of it behind.
  pool.submit([&, large = std::array<char, 128>(),
               last_copy = std::shared_ptr<explore::Gate>(
                   &destroying, [](explore::Gate* gate) { gate->pass(); })] { running.pass(); });
  running.open();
  explore::settle();
  pool.submit([] {});
  check_workers(pool, 2, "the pool adds a worker, so that the new task need not wait");
  destroying.open();
}

SCENARIO("Two tasks that arrive together do not both add the last worker") {
  Pool pool({.min_workers = 0, .max_workers = 1, .queue_capacity = 2});
  explore::Thread producer("producer", [&] { pool.submit([] {}); });
  pool.submit([] {});
  check_workers(pool, 1, "the pool grows to max_workers, and no further");
}

SCENARIO("The pool never passes its maximum, and then fills up") {
  explore::Gate gate;
  const auto submit = [&](Pool& to) { to.submit([&] { gate.pass(); }); };
  Pool pool({.min_workers = 0, .max_workers = 2, .queue_capacity = 1});
  submit(pool);
  explore::settle();
  explore::Thread first("producer 1", [&] { submit(pool); });
  explore::Thread second("producer 2", [&] { submit(pool); });
  check(pool.metrics().workers <= 2, "there are never more than max_workers workers");
  check(!first.blocks() && !second.blocks(), "2 workers and a queue of 1 have room for 3 tasks");
  check_workers(pool, 2, "the pool grows to max_workers, and no further");
  check(gate.arrivals() == 2, "two tasks are running, and the third is waiting");
  check(pool.try_submit([] {}) == Status::full, "a fourth task finds the pool full");
  gate.open();
}

SCENARIO("Closing runs the task, and joins the worker, that arrive at the same moment") {
  bool ran = false;
  Status status{};
  Pool pool({.min_workers = 0, .max_workers = 2, .queue_capacity = 2});
  explore::Thread producer("producer", [&] { status = pool.try_submit([&] { ran = true; }); });
  explore::Thread closer("closer", [&] {
    pool.close();
    check(explore::threads_not_joined() == 0, "every thread has been joined when close returns");
  });
  check(!closer.blocks(), "close returns");
  check(status == (ran ? Status::ok : Status::closed), "it is ok and ran, or closed and did not");
  const std::size_t started = explore::threads_started();
  check(pool.try_submit([] {}) == Status::closed, "try_submit answers closed");
  check(explore::threads_started() == started, "a closed pool starts no thread");
}

SCENARIO("Metrics can be read while close is waiting") {
  explore::Gate gate;
  Pool pool({.min_workers = 1, .max_workers = 1, .queue_capacity = 1});
  pool.submit([&] { gate.pass(); });
  explore::Thread closer("closer", [&] { pool.close(); });
  explore::settle();
  explore::Thread reader("reader", [&] {
    check(pool.metrics().workers == 1, "metrics counts the worker that is still running a task");
  });
  check(!reader.blocks(), "metrics does not wait for close");
  gate.open();
}
