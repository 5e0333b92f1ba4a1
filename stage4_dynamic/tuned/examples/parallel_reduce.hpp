#pragma once

#include <cstddef>
#include <utility>

#include <workerpool/parallel.hpp>
#include <workerpool/pool.hpp>

namespace example {

// Combines value_at(first) to value_at(last - 1) into one value, keeping them in that order.
// An empty or reversed range gives `identity`, a value that changes nothing when it is combined.
// How the values are grouped depends on the range alone, so every run gives the same answer.
template <class T, class ValueAt, class Combine>
T parallel_reduce(workerpool::Pool& pool, std::size_t first, std::size_t last, const T& identity,
                  const ValueAt& value_at, const Combine& combine) {
  if (last <= first) return identity;
  if (last - first == 1) return value_at(first);
  const std::size_t middle = first + (last - first) / 2;
  T left = identity;
  T right = identity;
  workerpool::fork_join(
      pool, [&] { left = parallel_reduce(pool, first, middle, identity, value_at, combine); },
      [&] { right = parallel_reduce(pool, middle, last, identity, value_at, combine); });
  return combine(std::move(left), std::move(right));
}

}  // namespace example
