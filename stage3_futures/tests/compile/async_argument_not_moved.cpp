// First error: cannot be copied into a task, so pass it with std::move
#include <memory>

#include <workerpool/pool.hpp>

void mistake(workerpool::Pool& pool) {
  auto owned = std::make_unique<int>(7);
  pool.async([](std::unique_ptr<int>) {}, owned).get();
}
