// A thread takes a while to start. If a new worker counts itself when it begins to run, every
// submit until then sees the old count and starts another, although the lock guards every access.
// Try --schedule BBBAA, another order, and --all.

#include <mutex>

#include <workerpool/pool.hpp>

#include "gate.hpp"
#include "race.hpp"

using pitfall::Outcome;
using pitfall::Stepper;

constexpr int max_workers = 1;

struct ToyPool {
  void submit_two() {
    std::unique_lock lock(mutex);  // Task 1.
    if (workers < max_workers) start_thread();
    stepper.pause();
    lock.unlock();
    stepper.say("releases the lock");
    stepper.pause();
    lock.lock();  // Task 2.
    stepper.say("submits again, and sees workers == ", workers);
    if (workers < max_workers) start_thread();
  }

  void work() {
    const std::lock_guard lock(mutex);
    // MISTAKE: this is too late. Move `++workers` to start_thread, so it comes with the decision.
    ++workers;
    stepper.say("begins, and counts itself");
    stepper.pause();
    take_task();
  }

  void submit_two_fixed() {
    std::unique_lock lock(mutex);  // Task 1.
    if (workers < max_workers) count_and_start();
    stepper.pause();
    lock.unlock();
    stepper.say("releases the lock");
    stepper.pause();
    lock.lock();  // Task 2.
    stepper.say("submits again, and sees workers == ", workers);
    if (workers < max_workers) count_and_start();
  }

  void work_fixed() {
    const std::lock_guard lock(mutex);
    stepper.say("begins, and is counted already");
    stepper.pause();
    take_task();
  }

  void count_and_start() {
    ++workers;
    start_thread();
  }

  // Only the first new thread is played. A second is one too many already.
  void start_thread() {
    ++threads;
    stepper.say("starts thread ", threads);
  }

  void take_task() { stepper.say("takes a task"); }

  Stepper& stepper;
  pitfall::SteppedMutex mutex{stepper};
  int workers = 0;  // What the pool believes.
  int threads = 0;  // What it has really started.
};

template <void (ToyPool::*SubmitTwo)(), void (ToyPool::*Work)()>
Outcome race(Stepper& stepper) {
  ToyPool pool{stepper};
  stepper.watch("max_workers", max_workers);
  stepper.watch("workers", pool.workers);
  stepper.watch("threads", pool.threads);
  stepper.run({"new worker", [&] { (pool.*Work)(); }, [&] { return pool.threads > 0; }},
              {"submitter", [&] { (pool.*SubmitTwo)(); }});
  return {pool.threads > max_workers,
          pitfall::text("the maximum is ", max_workers, ", and the pool started ", pool.threads)};
}

// The gate holds each new worker at its start, for as long as the submits take.
void real_pool() {
  pitfall::heading("The real pool, which counts a worker when it decides to start it");
  constexpr int tasks = 10;
  support::Gate start;
  workerpool::Pool pool(
      {.min_workers = 0, .max_workers = max_workers, .on_worker_start = [&] { start.pass(); }});
  pitfall::say("main", "submits ", tasks, " tasks before any worker is ready");
  for (int n = 0; n < tasks; ++n) pool.submit([] {});
  start.open();
  pool.close();
  pitfall::say("observed", "the maximum is ", max_workers, ", and the pool started ",
               start.arrivals());
}

int main(int argc, char** argv) {
  return pitfall::run_race({.title = "a new worker is counted only when it begins to run",
                            .fault = "The pool grew past its maximum.",
                            .failing_order = "BBBAA",
                            .with_mistake = race<&ToyPool::submit_two, &ToyPool::work>,
                            .with_fix = race<&ToyPool::submit_two_fixed, &ToyPool::work_fixed>,
                            .show_real_pool = real_pool},
                           argc, argv);
}
