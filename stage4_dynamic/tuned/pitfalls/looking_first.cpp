// A searcher looks at the queue, and only then stops counting as a searcher. A sender that comes in
// between relies on it, and wakes nobody. Try --schedule BAABB, another order, and --all.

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
    if (searching == 0) woken = true;
    stepper.say(woken ? "sees no searcher, and calls for one" : "sees a searcher: wakes nobody");
  }

  void give_up() {
    // MISTAKE: it looks first and changes afterwards. Move `--searching` up to here.
    const bool found = queued;
    stepper.say("looks at the queue: ", found ? "a task" : "empty");
    stepper.pause();
    --searching;
    stepper.say("stops counting as a searcher");
    stepper.pause();
    if (!found) sleep_until_woken();
    run_task();
  }

  void give_up_fixed() {
    --searching;
    stepper.say("stops counting as a searcher");
    stepper.pause();
    const bool found = queued;
    stepper.say("looks at the queue: ", found ? "a task" : "empty");
    stepper.pause();
    if (!found) sleep_until_woken();
    run_task();
  }

  void sleep_until_woken() {
    stepper.wait_until("a wake-up", [this] { return woken; });
  }

  void run_task() {
    queued = false;
    stepper.say("runs the task");
  }

  Stepper& stepper;
  int searching = 1;
  bool queued = false;
  bool woken = false;
};

template <void (ToyPool::*GiveUp)()>
Outcome race(Stepper& stepper) {
  ToyPool pool{stepper};
  stepper.watch("queued", pool.queued);
  stepper.watch("searching", pool.searching);
  stepper.watch("woken", pool.woken);
  const bool finished =
      stepper.run({"sender", [&] { pool.submit(); }}, {"worker", [&] { (pool.*GiveUp)(); }});
  return {!finished, finished ? "the task ran" : "the task is still queued"};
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
                            .failing_order = "BAABB",
                            .with_mistake = race<&ToyPool::give_up>,
                            .with_fix = race<&ToyPool::give_up_fixed>,
                            .show_real_pool = real_pool},
                           argc, argv);
}
