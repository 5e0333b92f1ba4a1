#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <system_error>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>

#include "tally.hpp"

namespace support {

// A setting that a new thread takes from the thread that starts it. Systems differ in which real
// settings they pass on, and Windows passes on almost none.
inline thread_local int inherited_setting = 0;

// What this thread is to do when its function has returned. See at_thread_exit.
inline thread_local std::vector<std::function<void()>>* last_actions = nullptr;

}  // namespace support

// The standard library's thread, made to keep the tally. See stand_ins.hpp.
namespace counted {

class thread {
 public:
  using id = std::thread::id;
  using native_handle_type = std::thread::native_handle_type;

  thread() = default;

  template <class F, class... Arguments>
    requires(!std::same_as<std::remove_cvref_t<F>, thread>)
  explicit thread(F&& function, Arguments&&... arguments) : ended_(std::make_shared<bool>()) {
    auto run = [ended = ended_, setting = support::inherited_setting](auto&&... call) {
      const Life life(*ended, setting);
      // Moved here, so that the captures are destroyed while the thread still counts as awake.
      // NOLINTNEXTLINE(performance-unnecessary-value-param)
      [](auto... own) { std::invoke(std::move(own)...); }(std::move(call)...);
    };
    count_start();
    try {
      real_ = std::thread(std::move(run), std::forward<F>(function),
                          std::forward<Arguments>(arguments)...);
    } catch (...) {
      const support::LockedTally tally;
      --tally->awake;
      --tally->unjoined;
      throw;
    }
  }

  void join() {
    if (joinable() && get_id() != std::this_thread::get_id()) {  // Or the real join throws.
      support::Sleeper sleeper(ended_.get());
      if (!has_ended()) sleeper.sleep();
    }
    real_.join();
    --support::LockedTally()->unjoined;
  }

  void detach() { real_.detach(); }
  bool joinable() const noexcept { return real_.joinable(); }
  id get_id() const noexcept { return real_.get_id(); }
  native_handle_type native_handle() { return real_.native_handle(); }
  static unsigned hardware_concurrency() noexcept { return std::thread::hardware_concurrency(); }

 private:
  // Lasts as long as the thread counts.
  struct Life {
    Life(bool& ended_flag, int setting) : ended(ended_flag) {
      support::inherited_setting = setting;
      support::last_actions = &actions;
    }

    ~Life() {
      for (const std::function<void()>& action : actions) action();
      {
        const support::LockedTally tally;
        ended = true;
      }
      support::Sleeper::wake(&ended, SIZE_MAX);
      --support::LockedTally()->awake;
    }

    bool& ended;
    std::vector<std::function<void()>> actions;
  };

  static void count_start() {
    const support::LockedTally tally;
    if (tally->starts_allowed == 0) {
      throw std::system_error(std::make_error_code(std::errc::resource_unavailable_try_again));
    }
    --tally->starts_allowed;
    ++tally->awake;
    ++tally->unjoined;
  }

  bool has_ended() const {
    const support::LockedTally tally;
    return *ended_;
  }

  std::shared_ptr<bool> ended_;  // The tally's lock guards the bool.
  std::thread real_;
};

namespace this_thread {
using namespace std::this_thread;

// The thread counts as awake all along: it needs nobody's help to go on.
template <class Duration>
void sleep_for(Duration length) {
  ++support::LockedTally()->sleeps;
  std::this_thread::sleep_for(length);
}

}  // namespace this_thread
}  // namespace counted
