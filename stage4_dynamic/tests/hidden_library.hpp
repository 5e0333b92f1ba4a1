#pragma once

#include <workerpool/pool.hpp>

// Defined in a shared library that hides every other symbol.
[[gnu::visibility("default")]] workerpool::Future<int> async_in_library(workerpool::Pool& pool);
