#include <iostream>

#include <workerpool/pool.hpp>

int main() {
  workerpool::Pool pool({.min_workers = 0, .max_workers = 4});
  workerpool::Future<int> answer = pool.async([] { return 6 * 7; });
  std::cout << answer.get() << '\n';
}
