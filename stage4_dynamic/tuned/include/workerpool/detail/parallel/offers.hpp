#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <optional>
#include <vector>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/parallel/fork.hpp>
#include <workerpool/detail/parallel/team.hpp>
#include <workerpool/detail/sleep/spin.hpp>
#include <workerpool/detail/tuning.hpp>

namespace workerpool::detail {

struct Offer {
  Fork* fork;
  Team* team;
  Deadline made_at;
};

// Where one pool's parallel calls hand forks to other threads, oldest first.
//
// All calls share the helpers, of which there is one fewer than the pool's maximum. So a helper
// that comes too late for one call serves the next, and one worker is always left for other tasks.
//
// mutex_ guards every member, and every change to a Team or to a Fork's state.
class Offers {
 public:
  // Returns true if there is room for one more helper, which the caller must then ask for.
  bool add(Fork& fork, Team& team) {
    const Deadline now = Clock::now();
    const auto lock = lock_soon(mutex_);
    offers_.push_back({&fork, &team, now});
    last_made_at_ = now;
    fork.state.store(Fork::State::offered, std::memory_order_relaxed);  // Published by the lock.
    team.count_offered();
    changed_.notify_all();
    if (helpers_ + 1 >= team.threads()) return false;
    ++helpers_;
    return true;
  }

  void helper_refused() {
    const auto lock = lock_soon(mutex_);
    --helpers_;
  }

  // False if another thread has taken the fork.
  bool take_back(Fork& fork, Team& team) {
    const auto lock = lock_soon(mutex_);
    const auto is_it = [&](const Offer& offer) { return offer.fork == &fork; };
    if (std::erase_if(offers_, is_it) == 0) return false;
    team.count_taken_back();
    return true;
  }

  // For a helper, which takes no offer that is newer than `delay`. It stays while offers keep
  // coming, but looks less and less often. Without an offer it has left, in the same step, so the
  // next offer asks for another helper. It also leaves if there are more than `most_helpers()`.
  template <class F>
  std::optional<Offer> take_or_leave(std::chrono::nanoseconds delay, F most_helpers) {
    const Deadline came = Clock::now();
    for (std::chrono::nanoseconds pause = tuning::helper_pause;; stand_back(pause)) {
      const auto lock = lock_soon(mutex_);
      const Deadline now = Clock::now();
      const bool is_quiet = now >= (std::max)(came, last_made_at_) + tuning::helper_patience;
      if (helpers_ > most_helpers() || (offers_.empty() && is_quiet)) {
        --helpers_;
        return std::nullopt;
      }
      if (!offers_.empty() && now >= offers_.front().made_at + delay) {
        return take(offers_.begin(), now);
      }
      if (pause < tuning::helper_patience) pause *= 2;
    }
  }

  // For a thread whose fork was taken. Waits for another offer of the same team, or returns
  // nullopt once `awaited` is done.
  std::optional<Offer> take_unless_done(const Fork& awaited, Team& team) {
    const auto is_done = [&] { return awaited.state == Fork::State::done; };
    const auto has_news = [&] { return is_done() || team.on_offer() > 0; };
    this_threads_spinners.for_result.spin(tuning::spin_for_result, no_deadline, has_news);
    if (is_done()) return std::nullopt;
    auto lock = lock_soon(mutex_);
    while (!has_news()) changed_.wait(lock);
    if (is_done()) return std::nullopt;
    const auto is_ours = [&](const Offer& offer) { return offer.team == &team; };
    return take(std::find_if(offers_.begin(), offers_.end(), is_ours), Clock::now());
  }

  // The call may return at once, so nothing touches the fork or its team after this.
  void mark_done(Fork& fork) {
    const auto lock = lock_soon(mutex_);
    fork.state = Fork::State::done;
    changed_.notify_all();
  }

 private:
  Offer take(std::vector<Offer>::iterator place, Deadline now) {
    const Offer offer = *place;
    offers_.erase(place);
    offer.team->count_taken(now);
    return offer;
  }

  alignas(tuning::cache_line) std::mutex mutex_;
  std::size_t helpers_ = 0;  // Asked for, and not yet gone.
  Deadline last_made_at_;
  std::vector<Offer> offers_;
  std::condition_variable changed_;
};

}  // namespace workerpool::detail
