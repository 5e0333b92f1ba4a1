// Counts primes with parallel_reduce. No two threads share a counter, so nothing needs a lock.

#include <cstddef>
#include <functional>
#include <iostream>

#include <workerpool/pool.hpp>

#include "parallel_reduce.hpp"

bool is_prime(std::size_t n) {
  for (std::size_t divisor = 2; divisor * divisor <= n; ++divisor) {
    if (n % divisor == 0) return false;
  }
  return n >= 2;
}

int main() {
  workerpool::Pool pool;
  const auto one_if_prime = [](std::size_t n) { return is_prime(n) ? 1 : 0; };
  const int primes = example::parallel_reduce(pool, 0, 100'000, 0, one_if_prime, std::plus());
  std::cout << primes << " primes are below 100000\n";
}
