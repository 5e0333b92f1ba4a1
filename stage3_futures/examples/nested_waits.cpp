// Tasks that wait for their own children. On one worker, a plain wait would never end; here `get`
// runs a child that has not started.
#include <cstddef>
#include <cstdint>
#include <iostream>

#include <workerpool/pool.hpp>

std::int64_t sum_in_a_loop(int first, int last) {
  std::int64_t total = 0;
  for (int number = first; number <= last; ++number) total += number;
  return total;
}

std::int64_t sum(workerpool::Pool& pool, int first, int last) {
  if (last - first < 1000) return sum_in_a_loop(first, last);
  const int middle = first + (last - first) / 2;
  // The child takes copies, because it can outlive this call if the right half throws.
  auto left = pool.async([&pool, first, middle] { return sum(pool, first, middle); });
  const std::int64_t right = sum(pool, middle + 1, last);
  return left.get() + right;
}

int main() {
  for (const std::size_t workers : {1U, 4U}) {
    workerpool::Pool pool(workers, 8);
    const std::int64_t total = pool.async([&pool] { return sum(pool, 1, 1'000'000); }).get();
    std::cout << "workers: " << workers << ", sum: " << total << '\n';
  }
}
