// First error: wait_all takes the futures away, so pass them with std::move
#include <vector>

#include <workerpool/pool.hpp>

void mistake(workerpool::Pool& pool) {
  std::vector<workerpool::Future<void>> futures;
  futures.push_back(pool.async([] {}));
  const auto results = wait_all(futures);
}
