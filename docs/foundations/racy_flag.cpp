// WRONG ON PURPOSE: one thread sets a plain bool to stop another. Compile it with optimisation,
// and the other thread does not notice.
#include <chrono>
#include <cstdio>
#include <thread>

using namespace std::chrono_literals;

constexpr int step_limit = 500'000'000;  // So that the program ends, whatever happens.
unsigned result = 1;                     // Global, so that the compiler cannot leave the work out.

int work_until(const bool& stop) {
  int steps = 0;
  while (!stop && steps < step_limit) {
    result = result * result + 1;  // Stands for real work.
    ++steps;
  }
  return steps;
}

int steps_before_stopping() {
  bool stop = false;
  int steps = 0;
  std::thread worker([&] { steps = work_until(stop); });
  std::this_thread::sleep_for(10ms);
  stop = true;
  worker.join();
  return steps;
}

int main() {
  // On a very busy machine, the flag can be set before the worker starts. Then we try again.
  int steps = 0;
  while (steps == 0) steps = steps_before_stopping();

  std::printf("the worker %s, and took %d steps\n",
              steps == step_limit ? "never saw the flag" : "saw the flag", steps);
}
