#pragma once

#include <chrono>
#include <exception>
#include <optional>
#include <utility>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/parallel/fork.hpp>
#include <workerpool/detail/parallel/offers.hpp>
#include <workerpool/detail/parallel/team.hpp>
#include <workerpool/detail/tuning.hpp>
#include <workerpool/pool.hpp>
#include <workerpool/result.hpp>
#include <workerpool/status.hpp>

namespace workerpool::detail {

// One thread's part in a parallel call, as its caller or as a helper.
struct Member {
  static Member& this_thread() {
    thread_local Member member;
    return member;
  }

  // Calls `function` as a member with no open forks. Afterwards the thread is what it was before.
  template <class F>
  static void work_for(Pool& pool, Team& team, const F& function) {
    struct Restore {
      ~Restore() { this_thread() = before; }
      Member before;
    };
    const Restore restore{std::exchange(this_thread(), {&pool, &team, nullptr})};
    function();
  }

  void offer_if_wanted() const {
    if (team->wants_offer()) [[unlikely]] {
      offer_oldest();
    }
  }

  // For a fork that was offered. Returns true if it was still there, and so is the caller's to run.
  // Otherwise works on the team's other offers until the fork is done.
  bool take_back_or_wait(Fork& fork) const {
    Offers& offers = offers_of(*pool);
    if (offers.take_back(fork, *team)) return true;
    while (const std::optional<Offer> other = offers.take_unless_done(fork, *team)) {
      run(*pool, *other);
    }
    return false;
  }

  Pool* pool = nullptr;
  Team* team = nullptr;
  Fork* newest = nullptr;  // Its open forks. Those that are still `kept` are the newest.

 private:
  static Offers& offers_of(const Pool& owner) { return id_of(owner).queue().offers(); }

  void offer_oldest() const {
    while (team->wants_offer()) {
      Fork* oldest = nullptr;
      for (Fork* fork = newest; fork && fork->is_kept(); fork = fork->older) oldest = fork;
      if (!oldest) return;
      if (offers_of(*pool).add(*oldest, *team)) ask_for_helper(*pool);
    }
  }

  // If the pool is full or closed, or out of memory, the call goes on without one.
  static void ask_for_helper(Pool& owner) {
    const auto help = [&owner] { serve_offers(owner); };
    const Result<Status> answer = Result<Status>::of([&] { return owner.try_submit(help); });
    if (!answer.ok() || answer.value() != Status::ok) offers_of(owner).helper_refused();
  }

  // A helper's whole task. It leaves a new offer alone for a moment, in case the work is tiny,
  // unless the last one that it took was worth taking.
  static void serve_offers(Pool& owner) {
    std::chrono::nanoseconds delay = tuning::helper_delay;
    const auto most_helpers = [&owner] { return id_of(owner).queue().most_helpers(); };
    while (const std::optional<Offer> offer = offers_of(owner).take_or_leave(delay, most_helpers)) {
      const Deadline started = Clock::now();
      run(owner, *offer);
      const bool was_worth_it = Clock::now() - started >= tuning::helper_delay;
      delay = was_worth_it ? std::chrono::nanoseconds(0) : tuning::helper_delay;
    }
  }

  static void run(Pool& owner, const Offer& offer) {
    Fork& fork = *offer.fork;
    try {
      work_for(owner, *offer.team, [&] { fork.call(fork.callable); });
    } catch (...) {
      fork.error = std::current_exception();
    }
    offers_of(owner).mark_done(fork);
  }
};

}  // namespace workerpool::detail
