#include <explorer.hpp>

#include <workerpool/pool.hpp>

#include <chrono>

SHOW_ONLY("scaling.hpp");

using explore::check;
using workerpool::Pool;
using namespace std::chrono_literals;

SCENARIO("Two submits at once add a worker each, and no more") {
  explore::Gate gate;
  Pool pool({.min_workers = 0, .max_workers = 4});
  explore::Thread producer("producer", [&] { pool.submit([&] { gate.pass(); }); });
  pool.submit([&] { gate.pass(); });
  explore::settle();
  check(gate.arrivals() == 2, "both tasks are running");
  check(pool.metrics().workers == 2 && pool.metrics().peak_workers == 2, "there are two workers");
  gate.open();
}

SCENARIO("A worker that has been asked for counts, though it has not started") {
  explore::Gate gate;
  Pool pool({.min_workers = 0, .max_workers = 4, .grow_at_backlog = 3});
  for (int i = 0; i < 3; ++i) pool.submit([&] { gate.pass(); });
  explore::settle();
  check(gate.arrivals() == 1, "the first task gets a worker, and a backlog of two gets none");
  pool.submit([&] { gate.pass(); });
  explore::settle();
  check(gate.arrivals() == 2 && pool.metrics().workers == 2, "a backlog of three adds one worker");
  gate.open();
}

SCENARIO("A higher maximum adds workers only while the backlog calls for them") {
  explore::Gate gate;
  Pool pool({.min_workers = 1, .max_workers = 1, .grow_at_backlog = 2});
  for (int i = 0; i < 4; ++i) pool.submit([&] { gate.pass(); });
  pool.resize(1, 8);
  explore::settle();
  check(gate.arrivals() == 3 && pool.metrics().workers == 3,
        "two workers are added, which brings a backlog of three below the threshold of two");
  gate.open();
}

SCENARIO("The rule is asked again after each new worker") {
  explore::Gate gate;
  Pool pool({.min_workers = 1, .max_workers = 1});
  for (int i = 0; i < 4; ++i) pool.submit([&] { gate.pass(); });
  pool.resize(1, 2);
  check(pool.metrics().workers == 2, "the pool stops growing at its maximum");
  gate.open();
  pool.wait_idle();
  pool.resize(3, 5);
  check(pool.metrics().workers == 3, "an idle pool grows to its minimum, and no further");
}

SCENARIO("A pool that is above its new maximum does not grow") {
  explore::Gate gate;
  Pool pool({.min_workers = 2, .max_workers = 2});
  for (int i = 0; i < 2; ++i) pool.submit([&] { gate.pass(); });
  gate.wait_for_arrivals(2);
  pool.resize(1, 1);
  pool.submit([] {});
  check(pool.metrics().peak_workers == 2, "no worker is added");
  gate.open();
}

SCENARIO("A task that arrives as the last worker retires still runs") {
  explore::Gate gate;
  gate.open();
  Pool pool({.min_workers = 0, .max_workers = 2, .grow_at_backlog = 2, .idle_timeout = 1s});
  pool.submit([&] { gate.pass(); });
  explore::pass_time(1s);
  pool.submit([&] { gate.pass(); });
  explore::settle();
  check(gate.arrivals() == 2, "a pool with no worker grows as soon as one task waits");
}

SCENARIO("The peak stays when a pool shrinks and grows again") {
  Pool pool({.min_workers = 2, .max_workers = 2, .idle_timeout = 1s});
  pool.resize(0, 2);
  explore::pass_time(2s);
  pool.submit([] {});
  check(pool.metrics().peak_workers == 2, "peak_ is the most workers that there have ever been");
}
