// An exception that nobody collects is not lost: it is written to standard error.
#include <stdexcept>

#include <workerpool/pool.hpp>

void save() {
  throw std::runtime_error("the disk is full");
}

int main() {
  workerpool::Pool pool(1, 1);
  const workerpool::Future<void> saved = pool.async(save);
  saved.wait();  // Waiting does not collect the result. `get` would, and would throw.
}
