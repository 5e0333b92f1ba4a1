// Fan out and gather: start every task first, then collect the results in the order given.
#include <exception>
#include <iostream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <workerpool/pool.hpp>

// How many steps of "halve it if even, else triple it and add one" lead to 1.
int collatz_steps(long n) {
  if (n < 1) throw std::domain_error(std::to_string(n) + " never reaches 1");
  int steps = 0;
  for (; n != 1; ++steps) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
  return steps;
}

int main() {
  workerpool::Pool pool(3, 8);

  std::vector<workerpool::Future<int>> futures;
  for (const long start : {27, 97, 0, 871, 6171}) {
    futures.push_back(pool.async(collatz_steps, start));
  }

  // One failure does not hide the other results.
  for (workerpool::Result<int>& result : workerpool::wait_all(std::move(futures))) {
    try {
      std::cout << result.value() << " steps\n";
    } catch (const std::exception& error) {
      std::cout << "failed: " << error.what() << '\n';
    }
  }
}
