#pragma once

// The build puts this before every other header of a test program. It is how a test knows, on any
// system and with no hook in the pool, that a thread has blocked.
//
// Inside the two namespaces below, `std` is then another name for `counted`. So `std::mutex`,
// `std::condition_variable`, `std::call_once` and `std::thread` are stand-ins, which do the same
// job and keep a tally of the threads that are awake. Every other name is found in the real std.
// A thread that waits in any other way, such as on a std::future, counts as awake.
#define STAND_INS_IN_USE

#include "counted_locks.hpp"
#include "counted_thread.hpp"
#include "watchdog.hpp"  // Read first, it gets the real std, so its thread is not counted.

namespace counted {
using namespace ::std;
}

namespace workerpool {
namespace std = ::counted;  // NOLINT(misc-unused-alias-decls)
}

namespace support {
namespace std = ::counted;  // NOLINT(misc-unused-alias-decls)
}
