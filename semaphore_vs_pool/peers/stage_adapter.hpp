#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include <workerpool/pool.hpp>

#include "dividing.hpp"
#include "workloads.hpp"

#if __has_include(<workerpool/group.hpp>)
#include <workerpool/group.hpp>
#define STAGE_HAS_GROUPS
#endif
#if __has_include(<workerpool/parallel.hpp>)
#include <workerpool/parallel.hpp>
#define STAGE_DIVIDES_WORK
#endif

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

#ifdef STAGE_HAS_GROUPS
  auto group(auto... limit) { return workerpool::Group(pool_, limit...); }
  auto result_group() { return workerpool::ResultGroup<std::int64_t>(pool_); }
#endif

 private:
  Pool pool_;
};

// Each stage's headers get a namespace of their own, so what follows must not be shared.
namespace {

#ifdef STAGE_DIVIDES_WORK
class PoolTeam {
 public:
  template <class F>
  void enter(F function) {
    function();
  }

  template <class A, class B>
  void fork_join(A a, B b) {
    workerpool::fork_join(pool_, a, b);
  }

  template <class F>
  void loop(int count, F body) {
    workerpool::parallel_for(pool_, 0, count, body);
  }

  template <class F>
  void uneven_loop(int count, F body) {
    loop(count, body);
  }

 private:
  workerpool::Pool pool_{dividing_threads};
};
#endif

// Enters whatever this stage can do.
inline auto enter_stage(const std::string& name) {
#ifdef STAGE_DIVIDES_WORK
  const Divider<PoolTeam> divider(name);
#endif
  return enter<StageAdapter<workerpool::Pool>>(name);
}

}  // namespace

}  // namespace peers
