#pragma once

#include <utility>

#include <workerpool/pool.hpp>

#include "support/pool_helpers.hpp"
#include "support/watchdog.hpp"

// `get`, under a name that the watchdog can report.
template <class T>
T await(workerpool::Future<T>& future) {
  const support::WaitingFor waiting("a future's get to return");
  return future.get();
}

// Runs `function` as one of the pool's own tasks, and returns what it returns.
template <class F>
auto run_as_task(Pool& pool, F function) {
  const support::WaitingFor waiting("a task that uses its own pool to finish");
  return pool.async(std::move(function)).get();
}

// Whether the future is ready now, with TaskCancelled. Never waits.
template <class T>
bool is_cancelled(workerpool::Future<T>& future) {
  try {
    if (future.ready()) future.get();
    return false;
  } catch (const workerpool::TaskCancelled&) {
    return true;
  }
}
