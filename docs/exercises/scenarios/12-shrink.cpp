#include <explorer.hpp>

#include <chrono>
#include <cstddef>
#include <exception>
#include <set>
#include <thread>

using explore::check;
using workerpool::Pool;
using namespace std::chrono_literals;

namespace {

workerpool::Options between(std::size_t fewest, std::size_t most) {
  return {.min_workers = fewest,
          .max_workers = most,
          .queue_capacity = 4,
          .idle_timeout = 100ms,
          .on_error = [](const std::exception_ptr&) {}};
}

// Leaves the pool with that many workers, all of which have just become idle.
void keep_busy(Pool& pool, std::size_t workers) {
  explore::Gate gate;
  for (std::size_t i = 0; i < workers; ++i) pool.submit([&] { gate.pass(); });
  explore::settle();
  check(gate.arrivals() == workers, "the pool grows until every task has a worker");
  gate.open();
  explore::settle();
}

std::size_t workers_after(std::chrono::milliseconds time, const Pool& pool) {
  explore::pass_time(time);
  explore::settle();
  return pool.metrics().workers;
}

}  // namespace

SCENARIO("Idle workers retire after the timeout, and the pool can grow again") {
  Pool pool(between(0, 3));
  keep_busy(pool, 3);
  check(workers_after(90ms, pool) == 3, "no worker retires after only 90 ms of its 100");
  check(workers_after(120ms, pool) == 0, "all three workers have retired after 210 ms");
  check(explore::threads_alive() <= 1, "the threads of retired workers have ended");
  keep_busy(pool, 2);
}

SCENARIO("Workers that run out of time together leave the minimum behind") {
  Pool pool(between(1, 3));
  keep_busy(pool, 3);
  check(workers_after(210ms, pool) == 1, "exactly min_workers workers are left");
  keep_busy(pool, 1);
  check(pool.metrics().workers == 1, "the worker that stayed takes the next task");
}

SCENARIO("Idle time starts again after each task") {
  explore::Gate gate;
  Pool pool(between(0, 1));
  keep_busy(pool, 1);
  explore::pass_time(60ms);
  pool.submit([&] { gate.pass(); });
  check(workers_after(230ms, pool) == 1, "a worker does not retire while it runs a task");
  gate.open();
  check(workers_after(90ms, pool) == 1, "the worker has been idle for only 90 ms of its 100");
  pool.submit([] { throw 1; });
  check(workers_after(90ms, pool) == 1, "a task that throws starts the idle time again too");
}

SCENARIO("Waking for no reason does not start the idle time again") {
  Pool pool(between(0, 1));
  keep_busy(pool, 1);
  for (int i = 0; i < 2; ++i) workers_after(70ms, pool);  // It may wake after each of these.
  check(workers_after(70ms, pool) == 0, "a worker that had no task for 210 ms has retired");
}

SCENARIO("Tasks for one worker do not keep another from retiring") {
  std::set<std::thread::id> used;
  Pool pool(between(0, 2));
  keep_busy(pool, 2);
  for (int i = 0; i < 3; ++i) {
    explore::pass_time(70ms);
    pool.submit([&] { used.insert(std::this_thread::get_id()); });
    explore::settle();
  }
  check(pool.metrics().workers <= used.size(), "a worker that had no task for 210 ms has retired");
}

SCENARIO("A worker that had to stay can retire once the pool has grown") {
  explore::Gate gate;
  Pool pool(between(1, 2));
  explore::pass_time(150ms);
  pool.submit([] {});
  pool.submit([&] { gate.pass(); });
  check(workers_after(210ms, pool) == 1, "only the busy worker is left");
  gate.open();
}

SCENARIO("An idle worker retires while another is busy") {
  explore::Gate gate;
  Pool pool(between(0, 2));
  pool.submit([&] { gate.pass(); });
  keep_busy(pool, 1);
  check(workers_after(210ms, pool) == 1, "only the busy worker is left");
  gate.open();
}

SCENARIO("An idle worker stays for the minimum while another is busy") {
  explore::Gate gate;
  Pool pool(between(2, 3));
  pool.submit([&] { gate.pass(); });
  check(workers_after(210ms, pool) == 2, "exactly min_workers workers are left");
  gate.open();
}

SCENARIO("A task that arrives just as the last worker retires still runs") {
  bool ran = false;
  Pool pool(between(0, 1));
  keep_busy(pool, 1);
  explore::pass_time(100ms);
  pool.submit([&] { ran = true; });
  explore::settle();
  check(ran, "the task has run, on the old worker or on a new one");
  check(workers_after(210ms, pool) == 0, "that worker retires in its turn");
}

SCENARIO("A task that arrives just as a worker retires does not wait for a busy one") {
  explore::Gate gate;
  Pool pool(between(0, 2));
  pool.submit([&] { gate.pass(); });
  keep_busy(pool, 1);
  explore::pass_time(100ms);
  pool.submit([&] { gate.pass(); });
  explore::settle();
  check(gate.arrivals() == 2, "the new task has started, on the old worker or on a new one");
  gate.open();
}

SCENARIO("Closing just as a worker retires runs the last task, and joins every thread") {
  bool ran = false;
  Pool pool(between(0, 1));
  keep_busy(pool, 1);
  explore::pass_time(100ms);
  explore::Thread closer("closer", [&] {
    pool.submit([&] { ran = true; });
    pool.close();
    check(ran, "the accepted task has run when close returns");
    check(explore::threads_not_joined() == 0, "every thread has been joined when close returns");
  });
  check(!closer.blocks(), "close does not wait for the idle timeout");
}

SCENARIO("Closing just as a worker retires is safe when there is no task, too") {
  Pool pool(between(0, 1));
  keep_busy(pool, 1);
  explore::pass_time(100ms);
  pool.close();
  check(explore::threads_not_joined() == 0, "every thread has been joined when close returns");
}

SCENARIO("Closing joins the workers that have retired, too") {
  Pool pool(between(0, 2));
  keep_busy(pool, 2);
  check(workers_after(210ms, pool) == 0, "both workers have retired");
  pool.close();
  check(explore::threads_not_joined() == 0, "every thread has been joined when close returns");
}
