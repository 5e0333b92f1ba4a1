// A searcher looks at the queue, and only then stops counting as a searcher. A sender that comes in
// between relies on it, and wakes nobody. Try --schedule ABBA, another order, and --all.

#include <atomic>

#include <workerpool/pool.hpp>

#include "race.hpp"
#include "watchdog.hpp"

using pitfall::Outcome;
using pitfall::Stepper;

// One worker, which has searched in vain and is about to sleep.
struct ToyPool {
  void submit() {
    queued = true;
    stepper.say("pushes the task");
    stepper.pause();
    woken = searching == 0;
    stepper.say(woken ? "sees no searcher, and calls for one" : "sees a searcher: wakes nobody");
  }

  void give_up() {
    // MISTAKE: it looks first and changes afterwards. Swap `look()` and `stop_searching()`.
    look();
    stepper.pause();
    stop_searching();
    sleep_unless_found();
  }

  void give_up_fixed() {
    stop_searching();
    stepper.pause();
    look();
    sleep_unless_found();
  }

  void look() {
    found = queued;
    stepper.say("looks at the queue: ", found ? "a task" : "empty");
  }

  void stop_searching() {
    --searching;
    stepper.say("stops counting as a searcher");
  }

  void sleep_unless_found() {
    if (!found) stepper.wait_until("a wake-up", [this] { return woken; });
    queued = false;
    stepper.say("runs the task");
  }

  Stepper& stepper;
  int searching = 1;
  bool queued = false;
  bool found = false;
  bool woken = false;
};

template <void (ToyPool::*GiveUp)()>
Outcome race(Stepper& stepper) {
  ToyPool pool{stepper};
  stepper.run({"worker", [&] { (pool.*GiveUp)(); }}, {"sender", [&] { pool.submit(); }});
  return {pool.queued, pool.queued ? "the task is still queued" : "the task ran"};
}

// Each task is sent as soon as the last has finished, when the worker is on its way to sleep.
void real_pool() {
  pitfall::heading("The real pool, running freely");
  constexpr int rounds = 100;
  std::atomic<int> ran = 0;
  workerpool::Pool pool(1);
  for (int round = 0; round < rounds; ++round) {
    pool.submit([&] { ++ran; });
    const support::WaitingFor waiting("the task to run with no further submit");
    pool.wait_idle();
  }
  pitfall::say("observed", ran.load(), " of ", rounds, " tasks ran, with no further submit");
}

int main(int argc, char** argv) {
  return pitfall::run_race({.title = "a worker looks at the queue before it stops searching",
                            .fault = "The only worker sleeps beside a task.",
                            .with_mistake = race<&ToyPool::give_up>,
                            .with_fix = race<&ToyPool::give_up_fixed>,
                            .show_real_pool = real_pool},
                           argc, argv);
}
