// Two threads add up one list. They share only what nobody changes, so nothing can go wrong.
#include <cstddef>
#include <cstdio>
#include <thread>
#include <vector>

int sum_of(const std::vector<int>& numbers, std::size_t begin, std::size_t end) {
  int sum = 0;  // Each call has its own, on its own thread's stack.
  for (std::size_t index = begin; index < end; ++index) sum += numbers[index];
  return sum;
}

int main() {
  const std::vector<int> numbers = {1, 2, 3, 4, 5, 6};
  int left = 0;
  int right = 0;

  std::thread a([&] { left = sum_of(numbers, 0, 3); });
  std::thread b([&] { right = sum_of(numbers, 3, 6); });
  a.join();
  b.join();

  std::printf("%d + %d = %d\n", left, right, left + right);
}
