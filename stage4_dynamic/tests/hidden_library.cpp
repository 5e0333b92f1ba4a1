#include "hidden_library.hpp"

workerpool::Future<int> async_in_library(workerpool::Pool& pool) {
  return pool.async([] { return 7; });
}
