// Quicksort, with its two recursive calls made through fork_join.

#include <algorithm>
#include <iostream>
#include <random>
#include <span>
#include <vector>

#include <workerpool/parallel.hpp>
#include <workerpool/pool.hpp>

void quicksort(workerpool::Pool& pool, std::span<int> numbers) {
  if (numbers.size() < 2) return;
  const int pivot = numbers[numbers.size() / 2];
  const auto is_smaller = [pivot](int n) { return n < pivot; };
  const auto is_equal = [pivot](int n) { return n == pivot; };
  const auto equal = std::partition(numbers.begin(), numbers.end(), is_smaller);
  const auto larger = std::partition(equal, numbers.end(), is_equal);

  const auto sort_smaller = [&] { quicksort(pool, {numbers.begin(), equal}); };
  const auto sort_larger = [&] { quicksort(pool, {larger, numbers.end()}); };
  workerpool::fork_join(pool, sort_smaller, sort_larger);
}

int main() {
  std::vector<int> numbers(100'000);
  std::minstd_rand random(1);
  for (int& n : numbers) n = static_cast<int>(random() % 50'000);
  std::vector<int> expected = numbers;
  std::sort(expected.begin(), expected.end());

  workerpool::Pool pool;
  quicksort(pool, numbers);
  const bool same = numbers == expected;
  std::cout << numbers.size() << " numbers, in "
            << (same ? "the same order as" : "another order than") << " std::sort gives\n";
  return same ? 0 : 1;
}
