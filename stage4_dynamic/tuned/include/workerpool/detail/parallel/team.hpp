#pragma once

#include <cstddef>
#include <exception>
#include <memory>
#include <utility>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/parallel/fork.hpp>
#include <workerpool/detail/parallel/offers.hpp>
#include <workerpool/detail/sleep/spin.hpp>
#include <workerpool/detail/tuning.hpp>
#include <workerpool/detail/unread.hpp>
#include <workerpool/pool.hpp>

namespace workerpool::detail {

class Team;

// What a thread is taking part in.
struct Membership {
  const Pool* pool = nullptr;
  Team* team = nullptr;
  Fork* newest = nullptr;  // Its open forks. Those that are still `kept` are the newest.
};

inline thread_local Membership this_threads_membership;

// The threads of one outermost parallel call: the caller, and helpers that are ordinary tasks of
// the pool. A helper may start after the call has returned, so it shares ownership of the team.
class Team : public std::enable_shared_from_this<Team> {
 public:
  explicit Team(Pool& pool) : pool_(pool), offers_(most_threads(pool)) {}

  static std::size_t most_threads(const Pool& pool) { return id_of(pool).queue().most_workers(); }

  // Calls `function` as a member with no open forks. Afterwards the thread is what it was before.
  template <class F>
  void as_member(F&& function) {
    struct Restore {
      ~Restore() { this_threads_membership = before; }
      Membership before;
    } const restore{std::exchange(this_threads_membership, {&pool_, this, nullptr})};
    function();
  }

  void offer_if_wanted() {
    if (offers_.wanted()) [[unlikely]] {
      offer_oldest();
    }
  }

  // For a fork that was offered. Returns true if it was still there, and so is the caller's to run.
  // Otherwise works on other offers until the fork is done.
  bool take_back_or_wait(Fork& fork) {
    if (offers_.take_back(fork)) return true;
    while (Fork* other = offers_.take_unless_done(fork)) run(*other);
    return false;
  }

 private:
  void offer_oldest() {
    while (offers_.wanted()) {
      Fork* oldest = nullptr;
      for (Fork* fork = this_threads_membership.newest; fork && fork->is_kept();
           fork = fork->older) {
        oldest = fork;
      }
      if (!oldest) return;
      if (offers_.add(*oldest)) ask_for_helper();
    }
  }

  // A call that is over in a moment is quickest alone, so the helper gives it that moment.
  void ask_for_helper() {
    auto help = [team = shared_from_this(), start = Clock::now() + tuning::helper_delay] {
      while (Clock::now() < start) pause();
      while (Fork* fork = team->offers_.take_or_leave()) team->run(*fork);
    };
    if (pool_.try_submit(std::move(help)) != Status::ok) offers_.helper_refused();
  }

  void run(Fork& fork) {
    try {
      as_member([&] { fork.call(fork.callable); });
    } catch (...) {
      fork.error = std::current_exception();
    }
    offers_.mark_done(fork);
  }

  Pool& pool_;
  Offers offers_;
};

}  // namespace workerpool::detail
