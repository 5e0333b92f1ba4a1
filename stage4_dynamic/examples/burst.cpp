// A burst of work, watched through the metrics: the pool grows to its limit, works off the backlog,
// and shrinks again with no further call.
#include <chrono>
#include <iomanip>
#include <iostream>
#include <string>
#include <thread>

#include <workerpool/pool.hpp>

using namespace std::chrono_literals;

// One mark a worker: # is running a task, . is idle.
void print(const workerpool::Metrics& now) {
  std::cout << std::setw(6) << now.queued << std::setw(11) << now.completed << "  "
            << std::string(now.running, '#') << std::string(now.workers - now.running, '.') << '\n'
            << std::flush;
}

int main() {
  constexpr int burst = 60;
  workerpool::Pool pool({.min_workers = 1, .max_workers = 8, .idle_timeout = 250ms});

  std::cout << "queued  completed  workers\n";
  print(pool.metrics());
  for (int task = 0; task < burst; ++task) pool.submit([] { std::this_thread::sleep_for(80ms); });

  workerpool::Metrics now;
  do {
    std::this_thread::sleep_for(100ms);
    now = pool.metrics();
    print(now);
  } while (now.completed < burst || now.workers > 1);

  std::cout << now.completed << " tasks completed; " << now.peak_workers << " workers at the peak, "
            << now.workers << " now\n";
}
