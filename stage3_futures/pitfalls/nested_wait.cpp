// A task that waits for a child keeps its worker while it waits. Once every worker is held by such
// a parent, the children sit in the queue for ever. More workers only move the limit.

#include <cstddef>
#include <deque>
#include <functional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include <workerpool/pool.hpp>

#include "gate.hpp"
#include "narration.hpp"
#include "stepper.hpp"

using pitfall::say;
using pitfall::text;

struct Job {
  std::string name;
  std::function<void()> task;
  bool started = false;
  bool done = false;
};

// Needs no mutex, because the stepper moves one thread at a time.
struct ToyPool {
  Job& async(std::string name, std::function<void()> task) {
    return jobs.emplace_back(Job{std::move(name), std::move(task)});
  }

  void get(Job& job) {
    // MISTAKE: this waits even if no worker is left to run the job. Call `try_run(job);` first.
    stepper.wait_until(job.name, [&job] { return job.done; });
  }

  void try_run(Job& job) {
    if (std::exchange(job.started, true)) return;
    stepper.say("starts ", job.name);
    job.task();
    job.done = true;
    ++finished;
  }

  void work() {
    while (next < jobs.size()) try_run(jobs[next++]);
  }

  pitfall::Stepper& stepper;
  std::deque<Job> jobs{};  // The queue is the part from `next` on.
  std::size_t next = 0;
  int finished = 0;
};

bool toy_pool_deadlocks() {
  pitfall::heading("With the mistake: 2 workers, and 2 parents that each wait for a child");
  pitfall::Stepper stepper("ABAB");
  ToyPool pool{stepper};
  for (const int n : {1, 2}) {
    pool.async(text("parent ", n), [&, n] {
      stepper.pause();
      stepper.say("submits child ", n, ", and calls get");
      pool.get(pool.async(text("child ", n), [] {}));
    });
  }
  const auto work = [&] { pool.work(); };
  const bool finished = stepper.run({"worker 1", work}, {"worker 2", work});
  say("observed", pool.finished, " of 4 tasks finished, and ", pool.jobs.size() - pool.next,
      " are still queued");
  return !finished;
}

void real_pool() {
  pitfall::heading("The real pool, where get runs a child that has not started");
  support::Gate parents_started;
  support::Gate children_done;
  workerpool::Pool pool(2, 4);
  const auto parent = [&] {
    parents_started.pass();
    const auto child_thread = pool.async([] { return std::this_thread::get_id(); }).get();
    children_done.pass();  // Keeps this worker from the other parent's child.
    return child_thread == std::this_thread::get_id();
  };
  std::vector<workerpool::Future<bool>> parents(2);
  for (auto& future : parents) future = pool.async(parent);
  parents_started.wait_for_arrivals(2);
  say("workers", "are both held by a parent");
  parents_started.open();
  children_done.wait_for_arrivals(2);
  children_done.open();

  int finished = 0;
  for (auto& future : parents) {
    const char* where = future.get() ? "its own worker" : "another worker";
    say(text("parent ", ++finished), "gets its child's result, computed on ", where);
  }
  say("observed", finished, " of 2 parents finished");
}

int main() {
  pitfall::title("a task waits for a child that has no worker to run on");
  const bool deadlock = toy_pool_deadlocks();
  real_pool();
  pitfall::verdict(deadlock, "Deadlock: every worker waits for a child that needs a worker.",
                   "Each parent ran its own child, and every task finished.");
}
