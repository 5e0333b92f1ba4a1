#include <explorer.hpp>

#include <chrono>
#include <utility>
#include <vector>

using explore::check;
using workerpool::Pool;
using workerpool::Status;
using namespace std::chrono_literals;

namespace {

// Has one worker, held at the first gate, and a queue that is filled by a task for the second.
struct FullPool {
  FullPool() {
    pool.submit([this] { first.pass(); });
    pool.submit([this] { second.pass(); });
    explore::settle();
  }

  ~FullPool() {
    first.open();
    second.open();
  }

  explore::Gate first;
  explore::Gate second;
  Pool pool{1, 1};
};

}  // namespace

SCENARIO("A refused task is left as it was, and can be offered again") {
  int runs = 0;
  FullPool full;
  workerpool::Task task = [&] { ++runs; };
  const auto offer = [&] { return full.pool.try_submit(std::move(task)); };
  const auto offer_for = [&] { return full.pool.try_submit_for(std::move(task), 0ms); };
  explore::Thread producer("producer", [&] {
    check(offer() == Status::full, "try_submit answers full");
    check(static_cast<bool>(task), "try_submit does not move from a task that it refuses");
    check(offer_for() == Status::full, "try_submit_for answers full");
    check(static_cast<bool>(task), "try_submit_for does not move from a task that it refuses");
  });
  check(!producer.blocks(), "try_submit does not wait, and nor does a timeout of zero");
  full.first.open();
  full.second.open();
  explore::settle();
  check(offer() == Status::ok, "try_submit answers ok once there is room");
  full.pool.close();
  check(runs == 1, "the task has run once");
}

SCENARIO("A closed pool answers closed, even if it is also full") {
  FullPool full;
  workerpool::Task task = [] {};
  const auto offer = [&] { return full.pool.try_submit(std::move(task)); };
  const auto offer_for = [&] { return full.pool.try_submit_for(std::move(task), 1s); };
  explore::Thread waiter("waiter", [&] {
    check(offer_for() == Status::closed, "try_submit_for answers closed");
    check(static_cast<bool>(task), "try_submit_for does not move from a task that it refuses");
  });
  explore::settle();
  explore::Thread closer("closer", [&] { full.pool.close(); });
  check(!waiter.blocks(), "close wakes try_submit_for at once");
  check(offer() == Status::closed, "try_submit answers closed");
  check(static_cast<bool>(task), "try_submit does not move from a task that it refuses");
  full.first.open();
  full.second.open();
}

SCENARIO("Callers who are waiting for room do not make a try_submit wait") {
  FullPool full;
  explore::Thread producer("producer", [&] { full.pool.submit([] {}); });
  explore::Thread waiter("waiter", [&] { static_cast<void>(full.pool.try_submit_for([] {}, 1s)); });
  explore::settle();
  explore::Thread hurried("hurried", [&] {
    check(full.pool.try_submit([] {}) == Status::full, "try_submit answers full");
  });
  check(!hurried.blocks(), "try_submit never waits, even while other callers do");
  full.first.open();
  full.second.open();
}

SCENARIO("Of two threads that try for the last place, exactly one gets it") {
  FullPool full;
  full.first.open();
  explore::settle();
  Status one{};
  Status other{};
  explore::Thread first("producer 1", [&] { one = full.pool.try_submit([] {}); });
  explore::Thread second("producer 2", [&] { other = full.pool.try_submit([] {}); });
  check(!first.blocks() && !second.blocks(), "try_submit never waits");
  check(one == Status::ok || other == Status::ok, "one of the two answers is ok");
  check(one == Status::full || other == Status::full, "one of the two answers is full");
}

SCENARIO("A pool with room refuses nobody") {
  Pool pool(1, 2);
  explore::Thread producer("producer", [&] {
    check(pool.try_submit([] {}) == Status::ok, "try_submit answers ok while the queue has room");
  });
  check(pool.try_submit_for([] {}, 0ms) == Status::ok,
        "try_submit_for answers ok while the queue has room, even with a timeout of zero");
}

SCENARIO("Tasks run in the order accepted, whichever call they came by") {
  std::vector<int> ran;
  Pool pool(1, 3);
  pool.submit([&] { ran.push_back(1); });
  static_cast<void>(pool.try_submit([&] { ran.push_back(2); }));
  static_cast<void>(pool.try_submit_for([&] { ran.push_back(3); }, 1s));
  pool.close();
  check(ran == std::vector{1, 2, 3}, "the one worker has run tasks 1, 2 and 3, in that order");
}

SCENARIO("Two quick offers wake two workers") {
  explore::Gate gate;
  Pool pool(2, 2);
  explore::settle();
  static_cast<void>(pool.try_submit([&] { gate.pass(); }));
  static_cast<void>(pool.try_submit_for([&] { gate.pass(); }, 1s));
  explore::settle();
  check(gate.arrivals() == 2, "both tasks have started, because there are two workers");
  gate.open();
}

SCENARIO("A try_submit that races with close runs exactly if it answers ok") {
  bool ran = false;
  Status status{};
  Pool pool(1, 1);
  explore::Thread producer("producer", [&] { status = pool.try_submit([&] { ran = true; }); });
  pool.close();
  producer.join();
  check(status == (ran ? Status::ok : Status::closed), "it is ok and ran, or closed and did not");
}

SCENARIO("A timed submit gets in as soon as there is room") {
  bool ran = false;
  FullPool full;
  explore::Thread waiter("waiter", [&] {
    check(full.pool.try_submit_for([&] { ran = true; }, 1h) == Status::ok,
          "try_submit_for answers ok, because room appears in time");
  });
  check(waiter.blocks(), "try_submit_for sleeps while the pool is full");
  full.first.open();
  check(!waiter.blocks(), "try_submit_for wakes when there is room");
  full.second.open();
  full.pool.close();
  check(ran, "the accepted task has run");
}

SCENARIO("Two places that come free together wake a timed submit and a plain one") {
  explore::Gate early;
  explore::Gate late;
  Pool pool(1, 2);
  pool.submit([&] { early.pass(); });
  pool.submit([] {});
  pool.submit([&] { late.pass(); });
  explore::Thread waiter("waiter", [&] { static_cast<void>(pool.try_submit_for([] {}, 1s)); });
  explore::Thread producer("producer", [&] { pool.submit([] {}); });
  explore::settle();
  early.open();
  check(!waiter.blocks() && !producer.blocks(), "nobody sleeps while there is room for its task");
  late.open();
}

SCENARIO("A timed submit that had to wait wakes a worker for its task") {
  bool ran = false;
  FullPool full;
  explore::Thread waiter(
      "waiter", [&] { static_cast<void>(full.pool.try_submit_for([&] { ran = true; }, 1s)); });
  explore::settle();
  full.second.open();
  full.first.open();
  explore::settle();
  check(ran, "the task has run, because there is room and the worker is free");
}

SCENARIO("A timed submit runs exactly if it answers ok, if room appears as the pool closes") {
  bool ran = false;
  Status status{};
  FullPool full;
  explore::Thread waiter("waiter",
                         [&] { status = full.pool.try_submit_for([&] { ran = true; }, 1s); });
  explore::settle();
  full.second.open();
  full.first.open();
  full.pool.close();
  waiter.join();
  check(status == (ran ? Status::ok : Status::closed), "it is ok and ran, or closed and did not");
}

SCENARIO("The timeout counts from the start of the call") {
  FullPool full;
  explore::Thread waiter("waiter", [&] {
    check(full.pool.try_submit_for([] {}, 100ms) == Status::full, "try_submit_for answers full");
  });
  explore::pass_time(60ms);
  check(waiter.blocks(), "after 60 ms of its 100, try_submit_for is still waiting");
  explore::pass_time(60ms);
  check(!waiter.blocks(), "after 120 ms it has given up, even if it was woken in between");
}

SCENARIO("Room that appears just as a timed submit gives up is not lost") {
  FullPool full;
  Status status{};
  explore::Thread waiter("waiter", [&] { status = full.pool.try_submit_for([] {}, 100ms); });
  explore::settle();
  explore::Thread producer("producer", [&] { full.pool.submit([] {}); });
  explore::pass_time(100ms);
  full.first.open();
  check(!waiter.blocks(), "try_submit_for returns when its time is up");
  check(producer.blocks() == (status == Status::ok), "exactly one of the two gets the free place");
  full.second.open();
}
