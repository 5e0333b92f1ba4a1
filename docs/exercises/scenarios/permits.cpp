#include <explorer.hpp>

#include <comparison/semaphore_runner.hpp>

#include <functional>
#include <new>

using comparison::SemaphoreRunner;
using explore::check;

namespace {

// A task that cannot be handed to a thread.
struct FailsToMove {
  FailsToMove() = default;
  FailsToMove(FailsToMove&& /*other*/) noexcept(false) { throw std::bad_alloc(); }
  void operator()() const {}
};

bool throws_bad_alloc(const std::function<void()>& call) {
  try {
    call();
    return false;
  } catch (const std::bad_alloc&) {
    return true;
  }
}

}  // namespace

SCENARIO("It is the producer that waits for a permit") {
  explore::Gate gate;
  SemaphoreRunner runner(1);
  runner.submit([&] { gate.pass(); });
  explore::Thread producer("producer", [&] { runner.submit([&] { gate.pass(); }); });
  check(producer.blocks(), "submit sleeps while a running task holds the only permit");
  check(explore::threads_started() == 1, "no thread is started without a permit");
  gate.open();
  check(!producer.blocks(), "the permit comes back when the task has ended");
  check(gate.arrivals() == 2, "both tasks have run");
}

SCENARIO("Two producers try for the last permit") {
  explore::Gate gate;
  SemaphoreRunner runner(1);
  bool other_won = false;
  explore::Thread other("producer", [&] { other_won = runner.try_submit([&] { gate.pass(); }); });
  const bool main_won = runner.try_submit([&] { gate.pass(); });
  check(!other.blocks(), "try_submit never waits for a permit");
  check(main_won != other_won && gate.arrivals() == 1, "exactly one task is accepted");
  gate.open();
}

SCENARIO("There are never more threads than permits") {
  SemaphoreRunner runner(1);
  for (int i = 0; i < 2; ++i) {
    runner.submit([] { explore::pause(); });
    check(runner.threads() <= 1, "a permit is given back only once its thread can be joined");
  }
}

SCENARIO("A submit that races with close loses no permit") {
  SemaphoreRunner runner(1);
  const auto submit = [&] {
    try {
      runner.submit([] {});
      return true;
    } catch (const comparison::RunnerClosed&) {
      return false;
    }
  };
  explore::Thread producer("producer", [&] {
    submit();
    submit();
  });
  runner.close();
  check(!producer.blocks(), "the permit comes back if no thread is started");
  check(!submit(), "submit throws RunnerClosed once the runner is closed");
}

SCENARIO("A start that fails gives back exactly one permit") {
  explore::Gate gate;
  SemaphoreRunner runner(1);
  check(throws_bad_alloc([&] { runner.submit(FailsToMove()); }), "submit passes the exception on");
  check(throws_bad_alloc([&] { static_cast<void>(runner.try_submit(FailsToMove())); }),
        "the permit has come back, and try_submit passes the exception on too");
  check(runner.try_submit([&] { gate.pass(); }), "the permit has come back again");
  check(!runner.try_submit([] {}), "there is still only one permit");
  gate.open();
}
