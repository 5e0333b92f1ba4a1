#pragma once

#include <cstdint>

namespace comparison {

// How many threads this process has started, by any means.
std::uint64_t threads_created();

}  // namespace comparison
