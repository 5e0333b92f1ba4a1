// Waiting for room is right for an outside producer. But only workers make room, so when a task
// waits for it, a worker is waiting for itself. With N workers it takes N such tasks at once.

#include <cstddef>
#include <deque>
#include <string>
#include <thread>

#include <workerpool/pool.hpp>

#include "gate.hpp"
#include "narration.hpp"
#include "stepper.hpp"

using pitfall::say;

constexpr std::size_t slots = 2;

// Needs no mutex, because the stepper moves one thread at a time.
struct ToyPool {
  void submit(const std::string& task) {
    stepper.say("submits ", task, ", with ", queue.size(), " of ", slots, " slots taken");
    // MISTAKE: a task waits too. Wait only `if (!in_own_task())`: let tasks exceed the capacity.
    stepper.wait_until("room in the queue", [this] { return queue.size() < slots; });
    queue.push_back(task);
  }

  void work() {
    worker = std::this_thread::get_id();
    while (!(queue.empty() && producer_done)) {
      stepper.wait_until("a task", [this] { return !queue.empty() || producer_done; });
      if (!queue.empty()) run_next();
    }
  }

  void run_next() {
    const std::string task = queue.front();
    queue.pop_front();
    stepper.say("starts ", task);
    stepper.pause();
    if (task == "task 1") submit("a follow-up");
    ++finished;
  }

  bool in_own_task() const { return std::this_thread::get_id() == worker; }

  pitfall::Stepper& stepper;
  std::deque<std::string> queue{};
  std::thread::id worker{};
  bool producer_done = false;
  int finished = 0;
};

bool toy_pool_deadlocks() {
  pitfall::heading("With the mistake: 1 worker, a queue of 2, and task 1 submits a follow-up");
  pitfall::Stepper stepper("ABAB");
  ToyPool pool{stepper};
  const auto produce = [&] {
    pool.submit("task 1");
    stepper.pause();
    for (const char* task : {"task 2", "task 3", "task 4"}) pool.submit(task);
    pool.producer_done = true;
  };
  const bool finished = stepper.run({"producer", produce}, {"worker", [&] { pool.work(); }});
  say("observed", pool.finished, " of 5 tasks finished");
  return !finished;
}

void real_pool() {
  pitfall::heading("The real pool, where a task's submit goes past the capacity");
  support::Gate queue_is_full;
  support::Gate followed_up;
  int finished = 0;  // Only the one worker writes it.
  const auto count = [&] { ++finished; };
  workerpool::Pool pool(1, slots);
  pool.submit([&] {
    queue_is_full.pass();
    pool.submit(count);
    say("task 1", "submits a follow-up, and does not wait");
    count();
    followed_up.open();
  });
  queue_is_full.wait_for_arrivals(1);
  int queued = 0;
  while (pool.try_submit(count) == workerpool::Status::ok) ++queued;
  say("producer", "submits ", queued, " tasks behind task 1, and finds the queue full");
  queue_is_full.open();
  followed_up.pass();
  pool.submit(count);
  say("producer", "submits task 4 once there is room");
  pool.wait_idle();
  say("observed", finished, " of 5 tasks finished");
}

int main() {
  pitfall::title("a task submits to its own full queue");
  const bool deadlock = toy_pool_deadlocks();
  real_pool();
  pitfall::verdict(deadlock, "Deadlock: the worker waits for room that only it can make.",
                   "The follow-up went past the capacity, and every task finished.");
}
