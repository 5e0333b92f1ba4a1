#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <thread>
#include <tuple>
#include <utility>

#include <gtest/gtest.h>
#include <workerpool/pool.hpp>

#include "support/gate.hpp"
#include "support/pool_helpers.hpp"
#include "support/thread_states.hpp"
#include "support/watchdog.hpp"

// An idle_timeout for tests in which no worker should retire.
inline constexpr std::chrono::hours never{1};

// Makes tasks that each keep a worker until they are released. Declare it after the pool: it
// releases them as it is destroyed, however the test ends.
class Holders {
 public:
  Holders() = default;
  Holders(const Holders&) = delete;
  Holders& operator=(const Holders&) = delete;
  ~Holders() { release(); }

  workerpool::Task task() const {
    return [gate = gate_] { gate->pass(); };
  }

  void submit(Pool& pool, std::size_t tasks) const {
    const support::WaitingFor waiting("submit to return");
    for (std::size_t i = 0; i < tasks; ++i) pool.submit(task());
  }

  // Returns once that many more are running, all at the same time.
  void occupy(Pool& pool, std::size_t workers) const {
    const std::size_t before = started();
    submit(pool, workers);
    wait_until_started(before + workers);
  }

  void wait_until_started(std::size_t tasks) const { gate_->wait_for_arrivals(tasks); }
  std::size_t started() const { return gate_->arrivals(); }
  void release() const { gate_->open(); }

 private:
  std::shared_ptr<support::Gate> gate_ = std::make_shared<support::Gate>("a worker's gate");
};

// Counts a pool's threads without calling the pool. Declare it before the pool.
struct Census {
  std::function<void()> on_worker_start() {
    return [this] {
      support::at_thread_exit([this] { --alive; });
      ++alive;
      ++started;
    };
  }

  void wait_until_alive(std::size_t threads) const {
    support::eventually(std::to_string(threads) + " worker threads to be alive",
                        [&] { return alive == threads; });
  }

  std::atomic<std::size_t> alive = 0;
  std::atomic<std::size_t> started = 0;
};

// Each expects the task to be accepted.
struct WayToSubmit {
  const char* name;
  void (*submit)(Pool&, workerpool::Task);
};

inline constexpr std::array<WayToSubmit, 4> ways_to_submit{{
    {"submit", [](Pool& pool, workerpool::Task task) { pool.submit(std::move(task)); }},
    {"async", [](Pool& pool, workerpool::Task task) { std::ignore = pool.async(std::move(task)); }},
    {"try_submit",
     [](Pool& pool, workerpool::Task task) {
       EXPECT_EQ(pool.try_submit(std::move(task)), workerpool::Status::ok);
     }},
    {"try_submit_for",
     [](Pool& pool, workerpool::Task task) {
       EXPECT_EQ(pool.try_submit_for(std::move(task), never), workerpool::Status::ok);
     }},
}};

// Calls `test` with each way, and names the way in any failure or hang.
inline void for_each_way(const std::function<void(const WayToSubmit&)>& test) {
  for (const WayToSubmit& way : ways_to_submit) {
    SCOPED_TRACE(way.name);
    const support::WaitingFor waiting(std::string("the round that uses ") + way.name);
    test(way);
  }
}

inline void wait_until_idle(Pool& pool) {
  const support::WaitingFor waiting("wait_idle to return");
  pool.wait_idle();
}

inline void wait_for_workers(const Pool& pool, std::size_t workers) {
  support::eventually("the pool to have " + std::to_string(workers) + " workers",
                      [&] { return pool.metrics().workers == workers; });
}

// Returns once each idle worker has been seen asleep, has been idle for well over the timeout, and
// has finished whatever it began to do about that.
inline void outlast(std::chrono::milliseconds idle_timeout) {
  support::settle();
  std::this_thread::sleep_for(2 * idle_timeout);
  support::settle();
}

// For a test that holds a worker at the end of its thread, and expects the others to go on.
#ifdef _WIN32
#define SKIP_IF_THREADS_END_IN_TURN() \
  GTEST_SKIP()                        \
      << "on Windows, a thread_local destructor can hold up every other thread's start and end"
#else
#define SKIP_IF_THREADS_END_IN_TURN()
#endif

// Makes the calling thread stop at the gate as it ends, as a slow thread_local destructor would.
inline void stop_at_thread_exit(support::Gate& gate) {
  support::at_thread_exit([&gate] { gate.pass(); });
}

// Runs that many tasks which can only finish together, and leaves the pool idle.
inline void run_together(Pool& pool, std::size_t tasks) {
  Holders().occupy(pool, tasks);
  wait_until_idle(pool);
}
