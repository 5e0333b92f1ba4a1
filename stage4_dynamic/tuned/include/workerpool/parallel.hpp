#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <exception>

#include <workerpool/detail/parallel/chunks.hpp>
#include <workerpool/detail/parallel/fork.hpp>
#include <workerpool/detail/parallel/member.hpp>
#include <workerpool/detail/parallel/team.hpp>
#include <workerpool/detail/unread.hpp>
#include <workerpool/pool.hpp>

namespace workerpool {
namespace detail {

inline std::size_t most_threads(const Pool& pool) {
  return id_of(pool).queue().most_workers();
}

}  // namespace detail

// Calls a() and b(), perhaps at the same time, and returns once both have ended. The caller runs
// a(), and b() too unless another thread has taken it. If a() throws, b() may be skipped.
template <class A, class B>
void fork_join(Pool& pool, A&& a, B&& b) {
  detail::Member& me = detail::Member::this_thread();
  if (me.pool != &pool) [[unlikely]] {
    detail::Team team(detail::most_threads(pool));
    return detail::Member::work_for(pool, team, [&] { fork_join(pool, a, b); });
  }

  const auto second = [&b] { static_cast<void>(b()); };
  detail::Fork fork(second, me.newest);
  me.newest = &fork;
  try {
    me.offer_if_wanted();
    static_cast<void>(a());
  } catch (...) {
    me.newest = fork.older;
    if (!fork.is_kept()) me.take_back_or_wait(fork);
    detail::report_unread("a piece of a parallel call", fork.error);
    throw;
  }
  me.newest = fork.older;

  if (fork.is_kept() || me.take_back_or_wait(fork)) [[likely]] {
    me.offer_if_wanted();  // b() may be long, and make no forks of its own.
    second();
  } else if (fork.error) {
    std::rethrow_exception(fork.error);
  }
}

namespace detail {

// Calls `work` so many times, each on a thread of its own if there are enough.
template <class F>
void spread(Pool& pool, std::size_t times, const F& work) {
  if (times == 1) return work();
  const std::size_t half = times / 2;
  fork_join(pool, [&] { spread(pool, half, work); }, [&] { spread(pool, times - half, work); });
}

}  // namespace detail

// Calls body(i) for every i from `first` up to but not including `last`, on several threads at
// once, and returns once all have ended. If one throws, those that have not begun may be skipped.
template <std::integral I, class F>
void parallel_for(Pool& pool, I first, I last, F&& body) {
  static_assert(sizeof(I) <= sizeof(std::uint64_t), "workerpool: an index has at most 64 bits");
  if (last <= first) return;
  // Unsigned numbers wrap round instead of overflowing, so this is right for any range.
  const auto start = static_cast<std::uint64_t>(first);  // NOLINT(bugprone-signed-char-misuse)
  const std::uint64_t count = static_cast<std::uint64_t>(last) - start;
  const auto threads =
      static_cast<std::size_t>(std::min<std::uint64_t>(count, detail::most_threads(pool)));

  detail::Chunks chunks(count, threads);
  detail::spread(pool, threads, [&] {
    chunks.drain([&body, start](std::uint64_t from, std::uint64_t to) {
      const auto end = static_cast<I>(start + to);
      for (auto i = static_cast<I>(start + from); i < end; ++i) static_cast<void>(body(I{i}));
    });
  });
}

}  // namespace workerpool
