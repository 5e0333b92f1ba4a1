// Tasks that wait for their own children. On one worker, a plain wait would never end; here `get`
// runs a child that has not started.
#include <cstddef>
#include <iostream>
#include <numeric>
#include <span>
#include <vector>

#include <workerpool/pool.hpp>

long sum(workerpool::Pool& pool, std::span<const int> numbers) {
  if (numbers.size() <= 1000) return std::accumulate(numbers.begin(), numbers.end(), 0L);
  const std::size_t half = numbers.size() / 2;
  auto left = pool.async([&pool, numbers, half] { return sum(pool, numbers.first(half)); });
  const long right = sum(pool, numbers.subspan(half));
  return left.get() + right;
}

int main() {
  std::vector<int> numbers(1'000'000);
  std::iota(numbers.begin(), numbers.end(), 1);

  for (const std::size_t workers : {1U, 4U}) {
    workerpool::Pool pool(workers, 8);
    const long total = pool.async([&] { return sum(pool, numbers); }).get();
    std::cout << "workers: " << workers << ", sum: " << total << '\n';
  }
}
