#include <explorer.hpp>

#include <exception>

using explore::check;
using workerpool::Future;
using workerpool::Pool;

namespace {

template <class T>
bool is_cancelled(Future<T>& result) {
  try {
    result.get();
    return false;
  } catch (const workerpool::TaskCancelled&) {
    return true;
  }
}

}  // namespace

SCENARIO("A task that is cancelled in the queue never runs, and the others go on") {
  explore::Gate gate;
  Pool pool(1, 2, [](const std::exception_ptr&) { check(false, "the handler is not called"); });
  pool.submit([&] { gate.pass(); });
  Future<void> unwanted = pool.async([] { check(false, "a cancelled task never runs"); });
  pool.submit([&] { gate.pass(); });
  explore::Thread getter("getter",
                         [&] { check(is_cancelled(unwanted), "get throws TaskCancelled"); });
  check(unwanted.cancel(), "cancel returns true for a task that has not started");
  check(!getter.blocks(), "get ends at once, while the only worker is still busy");
  explore::Thread waiter("waiter", [&] { pool.wait_idle(); });
  gate.open();
  check(!waiter.blocks(), "wait_idle returns when the other tasks have run");
  check(gate.arrivals() == 2, "the task behind the cancelled one has run");
}

SCENARIO("A waiter wakes even if the last task is a cancelled one") {
  explore::Gate gate;
  Pool pool(1, 1);
  pool.submit([&] { gate.pass(); });
  check(pool.async([] {}).cancel(), "cancel returns true for a task that has not started");
  explore::Thread waiter("waiter", [&] { pool.wait_idle(); });
  explore::settle();
  gate.open();
  check(!waiter.blocks(), "wait_idle returns once every task has run or been cancelled");
}

SCENARIO("A cancelled task gives its place to a submit that is waiting") {
  explore::Gate early;
  explore::Gate late;
  Pool pool(1, 1);
  pool.submit([&] { early.pass(); });
  Future<void> unwanted = pool.async([] {});
  const auto submit = [&] { pool.submit([&] { late.pass(); }); };
  explore::Thread first("producer 1", submit);
  explore::Thread second("producer 2", submit);
  explore::settle();
  check(unwanted.cancel(), "cancel returns true for a task that has not started");
  early.open();
  check(!first.blocks() && !second.blocks(), "no submit sleeps while there is room for its task");
  late.open();
}

SCENARIO("A task that has started cannot be cancelled") {
  explore::Gate gate;
  Pool pool(1, 1);
  Future<int> result = pool.async([&] {
    gate.pass();
    return 7;
  });
  gate.wait_for_arrivals(1);
  explore::Thread canceller(
      "canceller", [&] { check(!result.cancel(), "cancel returns false for a running task"); });
  check(!canceller.blocks(), "cancel does not wait for a running task");
  gate.open();
  explore::settle();
  check(!result.cancel(), "cancel returns false for a finished task");
  check(result.get() == 7, "get returns the value as usual");
  Future<void> failed = pool.async([] { throw 1; });
  explore::settle();
  check(!failed.cancel(), "cancel returns false for a task that has thrown");
}

SCENARIO("When cancel races with a worker, exactly one of them wins") {
  bool ran = false;
  Pool pool(1, 1);
  Future<void> result = pool.async([&] { ran = true; });
  const bool stopped = result.cancel();
  pool.close();
  check(stopped != ran, "either cancel returns true or the task runs, and never both");
  check(is_cancelled(result) == stopped, "get throws TaskCancelled exactly if cancel won");
}

SCENARIO("Of two threads that cancel one task, exactly one gets true") {
  explore::Gate gate;
  Pool pool(1, 1);
  pool.submit([&] { gate.pass(); });
  Future<void> unwanted = pool.async([] {});
  explore::settle();
  bool theirs = false;
  explore::Thread canceller("canceller", [&] { theirs = unwanted.cancel(); });
  const bool mine = unwanted.cancel();
  canceller.join();
  check(mine != theirs, "exactly one of the two calls of cancel returns true");
  gate.open();
}

SCENARIO("Dropping a task cancels its future, before waiting for the running tasks") {
  explore::Gate gate;
  Pool pool(1, 1);
  Future<void> running = pool.async([&] { gate.pass(); });
  Future<int> dropped = pool.async([] { return 7; });
  explore::Thread getter("getter", [&] {
    check(is_cancelled(dropped), "get throws TaskCancelled for a dropped task");
  });
  explore::settle();
  explore::Thread closer("closer", [&] { check(pool.close_now() == 1, "one task is dropped"); });
  check(!getter.blocks(), "get wakes when its task is dropped, though another still runs");
  check(!dropped.cancel(), "cancel returns false, because close_now stopped the task first");
  gate.open();
  check(!is_cancelled(running), "the future of the running task is not cancelled");
}
