#pragma once

#include <chrono>
#include <cstddef>

// Every number that was chosen by measuring. A wrong one costs speed, never correctness.
namespace workerpool::detail::tuning {

// Cores trade memory in lines of this size, so two busy variables on one line slow each other.
// std::hardware_destructive_interference_size varies with compiler flags, which a header cannot
// afford.
inline constexpr std::size_t cache_line = 64;

// With its pointer to a table of functions and its cell's turn, such a task fills one cache line.
inline constexpr std::size_t inline_bytes = 40;

// How long a thread polls before it sleeps. The last is longer than a worker takes to wake, or a
// round trip that has slept once would sleep every time.
inline constexpr std::chrono::microseconds spin_for_task{5};
inline constexpr std::chrono::microseconds spin_for_room{10};
inline constexpr std::chrono::microseconds spin_for_result{50};
inline constexpr int most_skipped_spins = 63;
inline constexpr int lock_tries = 40;

// A thread that has caught up with the other end of the ring stands back for a batch of cells.
inline constexpr std::size_t largest_batch = 256;
inline constexpr std::chrono::nanoseconds time_per_cell{25};

// How long a blocked sender waits for half of the ring before it settles for one cell.
inline constexpr std::chrono::milliseconds longest_nap{1};

// Waiting for a thread that is half-way through a push or a pop: so many rounds of standing back,
// as many of yielding, and then sleeps.
inline constexpr int backoff_rounds = 8;
inline constexpr std::chrono::nanoseconds backoff_pause{200};
inline constexpr std::chrono::microseconds backoff_sleep{50};

// How many tasks the overflow holds before it first allocates.
inline constexpr std::size_t overflow_room = 16;

inline constexpr std::size_t parking_spots = 64;

// How many forks a team offers beyond one for each thread, and how often it may do so again.
inline constexpr std::size_t extra_offers = 16;
inline constexpr std::chrono::microseconds time_between_extras{50};

// Work that takes less than helper_delay is quickest alone. A helper looks for offers after
// helper_pause, then twice that and so on, and leaves once there has been none for helper_patience.
inline constexpr std::chrono::nanoseconds helper_delay{2000};
inline constexpr std::chrono::nanoseconds helper_pause{50};
inline constexpr std::chrono::microseconds helper_patience{4};

// A loop's chunks should take this long, and each is at most so many times the one before.
inline constexpr std::chrono::microseconds chunk_time{4};
inline constexpr double chunk_growth = 256;

}  // namespace workerpool::detail::tuning
