#include <explorer.hpp>

#include <chrono>
#include <memory>
#include <stop_token>
#include <string>

#include "counted_reports.hpp"

SHOW_ONLY("group.hpp");

using explore::check;
using workerpool::Group;
using workerpool::Pool;
using namespace std::chrono_literals;

namespace {

struct Failure {
  const char* task;
};

// Returns the task whose failure `wait` throws, or "cancelled", or "success".
std::string verdict_of(Group& group) {
  try {
    group.wait();
    return "success";
  } catch (const Failure& failure) {
    return failure.task;
  } catch (const workerpool::TaskCancelled&) {
    return "cancelled";
  }
}

}  // namespace

SCENARIO("Of two failures at once, one is kept and the other is reported") {
  explore::Gate gate;
  Pool pool(2, 2);
  Group group(pool);
  for (const char* name : {"A", "B"}) {
    group.run([&gate, name] {
      gate.pass();
      explore::say(std::string("task ") + name + " throws");
      throw Failure{name};
    });
  }
  gate.wait_for_arrivals(2);
  reports = 0;
  gate.open();
  const std::string verdict = verdict_of(group);
  check(verdict == "A" || verdict == "B", "wait rethrows the exception of one of the tasks");
  check(reports == 1, "the other exception is reported");
  check(verdict_of(group) == verdict, "wait rethrows the same exception each time");
}

SCENARIO("A failure stops the other tasks, and a later failure does not replace it") {
  explore::Gate started;
  explore::Gate asked_to_stop;
  Pool pool(2, 2);
  Group group(pool);
  started.open();
  group.run([&](const std::stop_token& stop) {
    const std::stop_callback on_stop(stop, [&] { asked_to_stop.open(); });
    started.pass();
    asked_to_stop.pass();
    throw Failure{"later"};
  });
  started.wait_for_arrivals(1);
  group.run([] { throw Failure{"first"}; });
  check(verdict_of(group) == "first", "wait rethrows the first exception");
}

SCENARIO("A task that stops halfway is not taken for a success") {
  explore::Gate asked_to_stop;
  Pool pool(1, 1);
  Group group(pool);
  group.run([&](const std::stop_token& stop) {
    const std::stop_callback on_stop(stop, [&] { asked_to_stop.open(); });
    asked_to_stop.pass();
  });
  explore::Thread canceller("canceller", [&] { group.cancel(); });
  check(verdict_of(group) == "cancelled", "wait throws TaskCancelled");
}

SCENARIO("An exception that comes after a cancel is kept too") {
  explore::Gate gate;
  Pool pool(1, 1);
  Group group(pool);
  group.run([&] {
    gate.pass();
    throw Failure{"late"};
  });
  gate.wait_for_arrivals(1);
  group.cancel();
  gate.open();
  check(verdict_of(group) == "late", "wait rethrows the first exception, even after a cancel");
}

SCENARIO("A waiter may destroy the group before cancel has returned") {
  explore::Gate gate;
  Pool pool(1, 1);
  pool.submit([&] { gate.pass(); });
  auto group = std::make_unique<Group>(pool);
  group->run([] {});
  explore::Thread canceller("canceller", [&target = *group] { target.cancel(); });
  check(verdict_of(*group) == "cancelled", "wait throws TaskCancelled if a task was skipped");
  explore::say("destroys the group");
  group.reset();
  gate.open();
}

SCENARIO("A waiter sleeps until the tasks end, or its deadline comes") {
  explore::Gate gate;
  Pool pool(1, 1);
  Group group(pool);
  group.run([&] { gate.pass(); });
  check(!group.wait_for(1s), "wait_for returns false while a task runs");
  explore::Thread waiter("waiter", [&] { check(verdict_of(group) == "success", "wait returns"); });
  check(waiter.blocks(), "wait sleeps while a task runs");
  gate.open();
}

SCENARIO("A wait that runs out of time does not count as reading the exception") {
  explore::Gate gate;
  Pool pool(2, 2);
  reports = 0;
  {
    Group group(pool);
    group.run([&] { gate.pass(); });
    gate.wait_for_arrivals(1);
    group.run([] { throw Failure{"unread"}; });
    check(!group.wait_for(1s), "wait_for returns false while a task runs, even after a failure");
    gate.open();
  }
  check(reports == 1, "the destructor reports an exception that was never rethrown");
}

SCENARIO("A wait that succeeds does not count as reading a later exception") {
  Pool pool(1, 1);
  reports = 0;
  {
    Group group(pool);
    group.wait();
    group.run([] { throw Failure{"unread"}; });
  }
  check(reports == 1, "the destructor reports an exception that was never rethrown");
}
