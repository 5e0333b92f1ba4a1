#pragma once

#include <cstddef>
#include <memory>

#include <workerpool/pool.hpp>

// Calls on a pool, each compiled into whichever program or library includes this file.
struct Module {
  std::unique_ptr<workerpool::Pool> (*make_pool)();
  workerpool::Future<int> (*async_seven)(workerpool::Pool&);
  int (*get)(workerpool::Future<int>&);
  void (*wait_idle)(workerpool::Pool&);
  std::size_t (*close_now)(workerpool::Pool&);
};

static constexpr Module this_module{
    .make_pool = [] { return std::make_unique<workerpool::Pool>(1, 1); },
    .async_seven = [](workerpool::Pool& pool) { return pool.async([] { return 7; }); },
    .get = [](workerpool::Future<int>& future) { return future.get(); },
    .wait_idle = [](workerpool::Pool& pool) { pool.wait_idle(); },
    .close_now = [](workerpool::Pool& pool) { return pool.close_now(); }};
