// The growth rule, one submit at a time. No task ends before `finish` is closed.
#include <iostream>
#include <string>
#include <thread>

#include <workerpool/pool.hpp>

// Waits until every worker, however new, has taken a task, so that each run prints the same.
void print(const std::string& event, const workerpool::Pool& pool) {
  workerpool::Metrics now = pool.metrics();
  for (; now.running < now.workers; now = pool.metrics()) std::this_thread::yield();
  std::cout << event << ": workers " << now.workers << ", queued " << now.queued << '\n';
}

int main() {
  workerpool::Channel<bool> finish(1);
  workerpool::Pool pool(
      {.min_workers = 1, .max_workers = 3, .queue_capacity = 4, .grow_at_backlog = 3});

  for (int task = 1; task <= 8; ++task) {
    const bool ok = pool.try_submit([&finish] { finish.receive(); }) == workerpool::Status::ok;
    print("task " + std::to_string(task) + (ok ? " accepted" : " rejected"), pool);
  }
  pool.resize(1, 4);
  print("limit raised to 4", pool);

  finish.close();
  pool.close();
  const workerpool::Metrics end = pool.metrics();
  std::cout << "closed: accepted " << end.accepted << ", rejected " << end.rejected
            << ", completed " << end.completed << ", peak_workers " << end.peak_workers << '\n';
}
