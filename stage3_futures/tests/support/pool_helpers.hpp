#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include <workerpool/pool.hpp>

#include "gate.hpp"
#include "watchdog.hpp"

using workerpool::Pool;

namespace support {

// `close`, under a name that the watchdog can report.
inline void close(Pool& pool) {
  const WaitingFor waiting("close to return");
  pool.close();
}

// `submit`, likewise.
inline void submit(Pool& pool, workerpool::Task task) {
  const WaitingFor waiting("submit to return");
  pool.submit(std::move(task));
}

// A pool with an empty queue and every worker held at a gate, which opens at the latest when the
// test ends. Declare whatever its tasks use before it.
struct BusyPool {
  BusyPool(std::size_t workers, std::size_t capacity) : pool(workers, capacity) {
    for (std::size_t i = 0; i < workers; ++i) submit(pool, [this] { gate.pass(); });
    gate.wait_for_arrivals(workers);
  }

  ~BusyPool() { finish(); }

  // A task that counts itself in `ran`.
  workerpool::Task counted_task() {
    return [this] { ++ran; };
  }

  void enqueue(std::size_t tasks) {
    for (std::size_t i = 0; i < tasks; ++i) submit(pool, counted_task());
  }

  // Lets the workers go, and closes the pool.
  void finish() {
    gate.open();
    close(pool);
  }

  Gate gate{"the gate that holds the workers"};
  std::atomic<std::size_t> ran = 0;
  Pool pool;
};

// Something for a task to capture. Calls `action` when the last copy is destroyed.
inline std::shared_ptr<void> on_destruction(std::function<void()> action) {
  return {nullptr, [action = std::move(action)](void* /*null*/) { action(); }};
}

// Whether `call` throws a std::invalid_argument whose message contains `text`.
inline bool rejects_naming(const std::string& text, const std::function<void()>& call) {
  try {
    call();
  } catch (const std::invalid_argument& error) {
    return std::string(error.what()).find(text) != std::string::npos;
  }
  return false;
}

}  // namespace support
