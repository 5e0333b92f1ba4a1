// What this pool cannot do yet.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <future>
#include <stdexcept>

#include <workerpool/pool.hpp>

using namespace std::chrono_literals;
using workerpool::Pool;

bool ends_within_200ms(const std::future<void>& call) {
  return call.wait_for(200ms) == std::future_status::ready;
}

void a_producer_can_only_block() {
  std::promise<void> slow_task_may_end;
  Pool pool(1, 1);
  pool.submit([&] { slow_task_may_end.get_future().wait(); });
  pool.submit([] {});
  const auto producer = std::async(std::launch::async, [&] { pool.submit([] {}); });
  std::printf("1. A submit to a full queue %s.\n",
              ends_within_200ms(producer) ? "returned" : "is still blocked, and cannot give up");
  slow_task_may_end.set_value();
}

void a_task_must_not_submit_to_its_own_pool() {
  std::packaged_task<void()> parent;  // Declared first, to outlive the task that calls it.
  Pool pool(1, 1);
  parent = std::packaged_task<void()>([&] {
    pool.submit([] {});  // Fills the queue.
    pool.submit([] {});  // Waits for the only worker, which is this one.
  });
  const std::future<void> parent_ended = parent.get_future();
  pool.submit([&] { parent(); });
  std::printf("2. A task that submits two more %s.\n",
              ends_within_200ms(parent_ended) ? "ended" : "is still stuck, waiting for itself");
  pool.close();  // Frees it with a PoolClosed, which the packaged_task catches.
}

void no_result_comes_back() {
  int answer = 0;
  Pool pool(1, 1);
  pool.submit([&] { answer = 6 * 7; });
  pool.close();  // The only way that the pool has to say that a task is over.
  std::printf("3. The answer is %d, but it took closing the pool to read it safely.\n", answer);
}

// In place of the usual abort, so that the example can have the last word.
[[noreturn]] void report_the_end() {
  std::printf("4. One task throws, and the whole process ends.\n");
  std::fflush(stdout);
  std::_Exit(EXIT_SUCCESS);
}

void a_throwing_task_ends_the_process() {
  Pool pool(1, 1);
  pool.submit([] { std::set_terminate(report_the_end); });  // MSVC keeps one for each thread.
  pool.submit([] { throw std::runtime_error("one bad task"); });
  pool.close();
  std::printf("4. One task throws, and the pool carries on.\n");
}

int main() {
  a_producer_can_only_block();
  a_task_must_not_submit_to_its_own_pool();
  no_result_comes_back();
  a_throwing_task_ends_the_process();
}
