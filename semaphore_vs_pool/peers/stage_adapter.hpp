#pragma once

#include <utility>

#include <workerpool/pool.hpp>

#include "workloads.hpp"

namespace peers {

template <class Pool>
class StageAdapter {
 public:
  explicit StageAdapter(Shape shape) : pool_(shape.workers, shape.capacity) {}

  template <class F>
  void submit(F task) {
    pool_.submit(std::move(task));
  }

  template <class F>
    requires requires(Pool pool, F task) { pool.async(task); }
  auto async(F task) {
    return pool_.async(std::move(task));
  }

 private:
  Pool pool_;
};

}  // namespace peers
