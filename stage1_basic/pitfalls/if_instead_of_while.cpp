// Being woken means only that the queue had a task a moment ago. The sleeper must take the lock
// again first, and another worker can get there before it. (A wait may also end for no reason.)

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <string>
#include <thread>

#include <workerpool/pool.hpp>

#include "gate.hpp"
#include "narration.hpp"

using pitfall::say;

// What a condition variable releases before it sleeps and takes again when it wakes. The gate holds
// the woken thread in the gap before it has the mutex back.
struct SlowToRelock {
  void unlock() { mutex.unlock(); }
  void lock() {
    gap.pass();
    mutex.lock();
  }

  std::mutex& mutex;
  support::Gate& gap;
};

struct ToyQueue {
  void send(int task) {
    const std::lock_guard lock(mutex);
    say("main", "sends task ", task, " and notifies");
    tasks.push_back(task);
    not_empty.notify_one();
  }

  void receive(const std::string& me) {
    const std::lock_guard lock(mutex);
    // MISTAKE: this checks once, before the sleep. Change `if` to `while`.
    if (tasks.empty()) sleep(me);
    if (tasks.empty()) {  // Without this guard, front() would be undefined behaviour.
      say(me, "gets the lock back and goes on, but the queue is EMPTY");
      took_from_empty = true;
      return;
    }
    say(me, "takes task ", tasks.front());
    tasks.pop_front();
  }

  void sleep(const std::string& me) {
    say(me, "finds the queue empty, and sleeps");
    ++sleeps;
    SlowToRelock lock{mutex, gap};
    not_empty.wait(lock);  // NOLINT(bugprone-spuriously-wake-up-functions): the subject here.
  }

  std::mutex mutex;
  std::condition_variable_any not_empty;
  std::deque<int> tasks;
  support::Gate gap{"the gap between waking and locking"};
  std::atomic<int> sleeps = 0;
  std::atomic<bool> took_from_empty = false;
};

bool toy_takes_from_empty_queue() {
  pitfall::heading("With the mistake: 2 workers, 1 task");
  ToyQueue queue;
  std::thread sleeper([&] { queue.receive("worker 1"); });
  support::eventually("worker 1 to sleep", [&] { return queue.sleeps > 0; });

  queue.send(1);
  queue.gap.wait_for_arrivals(1);
  say("worker 1", "is awake, but does not have the lock yet");
  std::thread([&] { queue.receive("worker 2"); }).join();
  queue.gap.open();

  support::eventually("worker 1 to go on or sleep again",
                      [&] { return queue.took_from_empty || queue.sleeps > 1; });
  if (!queue.took_from_empty) queue.send(2);
  sleeper.join();
  say("observed", "worker 1 left its wait with ", queue.took_from_empty ? "no task" : "a task");
  return queue.took_from_empty;
}

// No gate fits inside the real channel, so its workers get many chances to overtake one another.
// One that went on with an empty queue would take it for the end, and leave the pool.
void real_pool() {
  pitfall::heading("The real pool, whose wait checks again after every wake-up");
  constexpr int tasks = 50;
  std::atomic<int> ran = 0;
  support::Gate roll_call;
  workerpool::Pool pool(2, 3);
  say("main", "submits ", tasks, " tasks for 2 workers to compete for, then counts the workers");
  for (int n = 0; n < tasks; ++n) pool.submit([&] { ++ran; });
  for (int n = 0; n < 2; ++n) pool.submit([&] { roll_call.pass(); });
  roll_call.wait_for_arrivals(2);
  say("observed", ran.load(), " tasks ran, and ", roll_call.arrivals(), " workers are still there");
  roll_call.open();
}

int main() {
  pitfall::title("`if` instead of `while` around a wait");
  const bool broken = toy_takes_from_empty_queue();
  real_pool();
  pitfall::verdict(broken, "A woken worker went to take a task from an empty queue.",
                   "The woken worker looked again, and waited for the next task.");
}
