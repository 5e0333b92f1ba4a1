#include <explorer.hpp>

#include <workerpool/detail/event.hpp>

#include <atomic>
#include <chrono>

using explore::check;
using workerpool::no_deadline;
using workerpool::detail::Event;
using workerpool::detail::ParkingSpot;
using namespace std::chrono_literals;

SCENARIO("A sleeper does not miss a change that is made without the mutex") {
  ParkingSpot spot;
  std::atomic<bool> flag = false;
  explore::Thread sleeper("sleeper", [&] {
    spot.sleep_until(no_deadline, [&] { return flag.load(); });
    check(flag, "sleep_until returns only once its condition holds");
  });
  flag = true;
  spot.wake_all();
  check(!sleeper.blocks(), "the sleeper is awake after wake_all");
}

SCENARIO("Two sleepers share a spot, and wait for different things") {
  ParkingSpot spot;
  std::atomic<int> count = 0;
  explore::Thread first("first",
                        [&] { spot.sleep_until(no_deadline, [&] { return count >= 1; }); });
  explore::Thread second("second",
                         [&] { spot.sleep_until(no_deadline, [&] { return count >= 2; }); });
  check(first.blocks() && second.blocks(), "sleep_until sleeps while its condition is false");
  ++count;
  spot.wake_all();
  check(!first.blocks() && second.blocks(), "only the thread whose condition holds returns");
  ++count;
  spot.wake_all();
}

SCENARIO("An event that is set as a waiter parks is not missed") {
  Event event;
  explore::Thread waiter("waiter", [&] { check(event.wait_until(no_deadline), "it is set"); });
  explore::Thread setter("setter", [&] { event.set(); });
  check(!waiter.blocks(), "no thread sleeps once the event is set");
}

SCENARIO("Two waiters that park at once are both woken") {
  Event event;
  explore::Thread first("waiter 1", [&] { event.wait_until(no_deadline); });
  explore::Thread second("waiter 2", [&] { event.wait_until(no_deadline); });
  check(first.blocks() && second.blocks(), "a waiter sleeps once it has spun for a short time");
  event.set();
  check(!first.blocks() && !second.blocks(), "set wakes every waiter");
}

SCENARIO("A parked waiter gives up at its deadline") {
  Event event;
  const workerpool::Deadline deadline = workerpool::deadline_after(1h);
  explore::Thread waiter("waiter", [&] {
    check(!event.wait_until(deadline), "wait_until returns false if the deadline comes first");
  });
  check(waiter.blocks(), "the waiter sleeps until its deadline");
  explore::pass_time(1h);
  check(!waiter.blocks(), "the waiter returns at its deadline");
}

SCENARIO("A waiter that gives up leaves the spot to the others") {
  Event event;
  explore::Thread patient("patient", [&] { event.wait_until(no_deadline); });
  explore::settle();
  event.wait_until(workerpool::deadline_after(1s));
  event.set();
  check(!patient.blocks(), "set wakes the waiter that is left");
}
