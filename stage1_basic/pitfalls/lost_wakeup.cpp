// A notify wakes only those who are already asleep. If `closed` is set without the lock, the flag
// and the notify can both fall between a worker's check and its sleep. Making the flag atomic does
// not help. Try --schedule ABBA, another order, and --all.

#include <atomic>
#include <mutex>

#include <workerpool/pool.hpp>

#include "gate.hpp"
#include "race.hpp"

using pitfall::Outcome;
using pitfall::Stepper;

struct ToyChannel {
  void wait_until_closed() {
    std::unique_lock lock(mutex);
    while (!closed) {
      stepper.say("holds the lock, sees closed == false");
      stepper.pause();
      changed.wait(lock);
    }
    stepper.say("sees closed == true, and leaves");
  }

  void close() {
    // MISTAKE: no lock. Put `const std::lock_guard lock(mutex);` here, as in close_fixed.
    closed = true;
    stepper.say("sets closed = true");
    stepper.pause();
    changed.notify_one();
  }

  void close_fixed() {
    const std::lock_guard lock(mutex);
    closed = true;
    stepper.say("sets closed = true");
    stepper.pause();
    changed.notify_one();
  }

  Stepper& stepper;
  pitfall::SteppedMutex mutex{stepper};
  pitfall::SteppedCondition changed{stepper};
  std::atomic<bool> closed = false;
};

template <void (ToyChannel::*Close)()>
Outcome race(Stepper& stepper) {
  ToyChannel channel{stepper};
  stepper.watch("closed", channel.closed);
  const bool finished = stepper.run({"worker", [&] { channel.wait_until_closed(); }},
                                    {"closer", [&] { (channel.*Close)(); }});
  return {!finished, finished ? "the worker left" : "the worker sleeps on in a closed channel"};
}

// The real pool cannot be stepped, so it runs the race freely. A lost wake-up would hang the join.
void real_pool() {
  pitfall::heading("The real pool, whose close takes the lock");
  constexpr int rounds = 25;
  pitfall::say("main", "closes a pool just as its worker goes to wait, ", rounds, " times");
  int joined = 0;
  for (; joined < rounds; ++joined) {
    support::Gate last_task;
    workerpool::Pool pool(1, 1);
    pool.submit([&] { last_task.pass(); });
    last_task.wait_for_arrivals(1);
    last_task.open();
    const support::WaitingFor waiting("close to join the worker");
    pool.close();
  }
  pitfall::say("observed", "the worker left ", joined, " times");
}

int main(int argc, char** argv) {
  return pitfall::run_race({.title = "a flag set without the lock loses the wake-up",
                            .fault = "The wake-up was lost, so joining the worker would hang.",
                            .failing_order = "ABBA",
                            .with_mistake = race<&ToyChannel::close>,
                            .with_fix = race<&ToyChannel::close_fixed>,
                            .show_real_pool = real_pool},
                           argc, argv);
}
