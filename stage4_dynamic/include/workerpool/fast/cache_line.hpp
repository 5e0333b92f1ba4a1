#pragma once

#include <cstddef>

namespace workerpool::fast {

// Cores trade memory in lines of this size, so two busy variables on one line slow each other.
// std::hardware_destructive_interference_size varies with compiler flags, which a header cannot
// afford. A wrong value costs speed, never correctness.
inline constexpr std::size_t cache_line = 64;

}  // namespace workerpool::fast
