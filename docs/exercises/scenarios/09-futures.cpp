#include <explorer.hpp>

#include <exception>
#include <memory>
#include <stdexcept>
#include <utility>

using explore::check;
using workerpool::Future;
using workerpool::Pool;

namespace {

// Cannot be copied, and has no default constructor.
struct Box {
  explicit Box(std::unique_ptr<int> pointer) : contents(std::move(pointer)) {}
  std::unique_ptr<int> contents;
};

template <class Exception, class F>
bool throws(F call) {
  try {
    call();
  } catch (const Exception&) {
    return true;
  } catch (...) {
    explore::say("catches an exception of another type");
  }
  return false;
}

}  // namespace

SCENARIO("Each future sleeps until its own task has run, and gives that task's value") {
  explore::Gate gate;
  Pool pool(2, 2);
  Future<int> slow = pool.async([&] {
    gate.pass();
    return 1;
  });
  Future<int> quick = pool.async([] { return 2; });
  explore::Thread first("getter 1", [&] { check(slow.get() == 1, "get returns the value 1"); });
  explore::Thread second("getter 2", [&] { check(quick.get() == 2, "get returns the value 2"); });
  check(!second.blocks(), "get returns when its own task has run, though another still runs");
  check(first.blocks(), "get sleeps while its task is running");
  gate.open();
  check(!first.blocks(), "get wakes as soon as its task has finished, so it does not poll");
}

SCENARIO("A future of void waits for its task too") {
  bool ran = false;
  Pool pool(1, 1);
  Future<void> done = pool.async([&] { ran = true; });
  explore::Thread getter("getter", [&] {
    done.get();
    check(ran, "the task has run when get returns");
  });
  check(!getter.blocks(), "get returns when its task has run");
}

SCENARIO("A task that ends just as get goes to sleep still wakes it") {
  explore::Gate gate;
  Pool pool(1, 1);
  Future<void> done = pool.async([&] { gate.pass(); });
  explore::settle();
  explore::Thread getter("getter", [&] { done.get(); });
  gate.open();
  check(!getter.blocks(), "get returns when its task has run");
}

SCENARIO("Get leaves a queued task for a worker to run") {
  explore::Gate gate;
  Pool pool(1, 1);
  pool.submit([&] { gate.pass(); });
  Future<void> queued = pool.async([] {});
  explore::Thread getter("getter", [&] { queued.get(); });
  check(getter.blocks(), "get sleeps while its task waits for the only worker");
  gate.open();
}

SCENARIO("An exception goes to the future, and not to the handler") {
  Pool pool(1, 2, [](const std::exception_ptr&) { check(false, "the handler is not called"); });
  Future<int> number = pool.async([]() -> int { throw std::out_of_range("no number"); });
  Future<void> nothing = pool.async([] { throw 2; });
  explore::Thread getter("getter", [&] {
    check(throws<std::out_of_range>([&] { number.get(); }), "get throws the task's exception");
    check(throws<int>([&] { nothing.get(); }), "get throws the int that its task threw");
  });
  check(!getter.blocks(), "get wakes when its task has thrown");
}

SCENARIO("Neither the function nor its value need be copyable") {
  Pool pool(1, 1);
  Future<Box> box = pool.async(
      [pointer = std::make_unique<int>(7)]() mutable { return Box(std::move(pointer)); });
  Future<Box> moved = std::move(box);
  const Box result = moved.get();
  check(result.contents && *result.contents == 7, "the pointer arrives through the future");
}

SCENARIO("A future may outlive its pool, and a task may outlive its future") {
  explore::Gate gate;
  auto pool = std::make_unique<Pool>(1, 2);
  explore::Thread producer("producer", [&] {
    for (int i = 0; i < 2; ++i) static_cast<void>(pool->async([&] { gate.pass(); }));
  });
  check(!producer.blocks(), "neither async nor destroying a future waits for the task");
  Future<int> kept = pool->async([] { return 7; });
  gate.open();
  pool.reset();
  check(gate.arrivals() == 2, "a task runs even if its future has been destroyed");
  check(kept.get() == 7, "get returns the value after the pool has been destroyed");
}

SCENARIO("Like submit, async waits for room and is refused by a closed pool") {
  explore::Gate gate;
  Pool pool(1, 1);
  for (int i = 0; i < 2; ++i) pool.submit([&] { gate.pass(); });
  const auto offer = [&] {
    check(throws<workerpool::PoolClosed>([&] { static_cast<void>(pool.async([] {})); }),
          "async waits for room, and throws PoolClosed when the pool closes");
  };
  explore::Thread producer("producer 1", offer);
  check(producer.blocks(), "async sleeps while the pool is full");
  explore::Thread closer("closer", [&] { pool.close(); });
  check(!producer.blocks(), "close wakes async");
  explore::Thread late("producer 2", offer);
  check(!late.blocks(), "a new async throws at once, while close is still waiting");
  gate.open();
}
