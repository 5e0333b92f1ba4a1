// The last worker sees an empty queue and decides to retire. Before it has gone, a submit counts
// it as present and starts no other. Each relies on the other, and the task is left with nobody.
// Try --schedule ABBA, another order, and --all.

#include <atomic>
#include <chrono>
#include <thread>

#include <workerpool/pool.hpp>

#include "gate.hpp"
#include "race.hpp"

using pitfall::Outcome;
using pitfall::Stepper;

// From 0 to 1 workers. Each step is done under the lock, and each pause lets go of it.
struct ToyPool {
  void submit() {
    stepper.say("calls submit");
    stepper.pause();
    queued = true;
    if (workers > 0) {
      stepper.say("queues the task for the worker that it sees");
    } else {
      ++workers;
      stepper.say("queues the task, and starts a worker");
      run_task();  // On the new worker's behalf.
    }
  }

  void on_idle_timeout() {
    if (finds_task()) return;
    stepper.pause();  // MISTAKE: looking and leaving must be one step. Delete this line.
    leave();
  }

  void on_idle_timeout_fixed() {
    if (finds_task()) return;
    leave();
  }

  bool finds_task() {
    stepper.say("times out, ",
                queued ? "finds the task, and runs it" : "and finds the queue empty");
    if (queued) run_task();
    return ran;
  }

  void leave() {
    --workers;
    stepper.say("retires: workers = ", workers);
  }

  void run_task() {
    queued = false;
    ran = true;
  }

  Stepper& stepper;
  int workers = 1;
  bool queued = false;
  bool ran = false;
};

template <void (ToyPool::*OnIdleTimeout)()>
Outcome race(Stepper& stepper) {
  ToyPool pool{stepper};
  stepper.run({"last worker", [&] { (pool.*OnIdleTimeout)(); }},
              {"submitter", [&] { pool.submit(); }});
  if (pool.ran) return {false, "the task ran"};
  return {true, pitfall::text("the task is still queued, with ", pool.workers, " workers")};
}

// The real pool cannot be stepped, so it runs the race freely, a little later each time.
void real_pool() {
  using namespace std::chrono_literals;
  pitfall::heading("The real pool, whose worker looks and retires without letting go of the lock");
  constexpr int rounds = 25;
  pitfall::say("main", "submits just as the last worker's idle time runs out, ", rounds, " times");
  std::atomic<int> ran = 0;
  workerpool::Pool pool({.min_workers = 0, .max_workers = 1, .idle_timeout = 1ms});
  for (int round = 0; round < rounds; ++round) {
    std::this_thread::sleep_for(880us + round * 10us);
    pool.submit([&] { ++ran; });
    const support::WaitingFor waiting("the task to run with no further submit");
    pool.wait_idle();
  }
  pitfall::say("observed", ran.load(), " of ", rounds, " tasks ran, with no further submit");
}

int main(int argc, char** argv) {
  return pitfall::run_race({.title = "the last worker retires just as a task arrives",
                            .fault = "An accepted task is stranded with no worker to run it.",
                            .with_mistake = race<&ToyPool::on_idle_timeout>,
                            .with_fix = race<&ToyPool::on_idle_timeout_fixed>,
                            .show_real_pool = real_pool},
                           argc, argv);
}
