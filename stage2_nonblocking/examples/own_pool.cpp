// Tasks that use their own pool. With one worker, any call that waited would wait for ever.
#include <atomic>
#include <cstdio>
#include <system_error>

#include <workerpool/pool.hpp>

using workerpool::Pool;
using workerpool::Status;

void visit(Pool& pool, std::atomic<int>& visited, int depth) {
  ++visited;
  if (depth == 1) return;
  for (int child = 0; child < 2; ++child) {
    pool.submit([&pool, &visited, depth] { visit(pool, visited, depth - 1); });
  }
}

void submit_goes_past_the_capacity() {
  std::atomic<int> visited = 0;
  {
    Pool pool(1, 1);
    pool.submit([&] { visit(pool, visited, 10); });
  }  // The destructor waits for the follow-up tasks too.
  std::printf("submit: %d tasks ran through a queue of 1\n", visited.load());
}

void try_submit_bounds_the_fan_out() {
  int done = 0;  // A plain int will do for one worker.
  Pool pool(1, 4);
  pool.submit([&] {
    const auto piece = [&done] { ++done; };
    int queued = 0;
    for (int i = 0; i < 10; ++i) {
      if (pool.try_submit(piece) == Status::ok) {
        ++queued;
      } else {
        piece();
      }
    }
    std::printf("try_submit: %d queued, %d done on the spot\n", queued, done);
  });
}

void wait_idle_throws() {
  Pool pool(1, 1);
  pool.submit([&] {
    try {
      pool.wait_idle();
    } catch (const std::system_error& error) {
      const bool deadlock = error.code() == std::errc::resource_deadlock_would_occur;
      std::printf("wait_idle: %s\n", deadlock ? "would deadlock, so it throws" : error.what());
    }
  });
}

void close_does_not_wait() {
  Pool pool(1, 1);
  pool.submit([&] {
    pool.close();
    const bool refused = pool.try_submit([] {}) == Status::closed;
    std::printf("close: returns at once, and a follow-up is %s\n",
                refused ? "refused" : "accepted");
  });
}

int main() {
  submit_goes_past_the_capacity();
  try_submit_bounds_the_fan_out();
  wait_idle_throws();
  close_does_not_wait();
}
