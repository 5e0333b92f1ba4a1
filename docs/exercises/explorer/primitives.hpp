#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "caller.hpp"

// All that the stand-ins ask of the engine. Only one thread runs at a time, and another can take
// over only inside the calls that say so.
namespace explore::engine {

using Time = std::chrono::nanoseconds;  // On the simulated clock.
inline constexpr Time never = (Time::max)();
inline constexpr Time at_once = (Time::min)();

Time now();
Time deadline_after(std::chrono::duration<double, std::nano> timeout);

// Another thread may take over here. After `yield` one does, if any can.
void step();
void yield();

// A step that lasts until `ready()` holds. Returns false if the deadline comes first. Other threads
// call `ready` too. `what` completes the words "waits ...".
bool await(const char* what, const std::function<bool()>& ready, Time deadline = never);

// Adds a row to the table, for something that can order threads without a mutex. That ends a Watch.
void note(std::string what);

// Ends the run. Its threads are left where they are, for good.
[[noreturn]] void fail(const std::string& why);

// The base of anything that must not be used once it is destroyed.
class Tracked {
 public:
  Tracked();
  Tracked(const Tracked& other);
  Tracked& operator=(const Tracked&) = default;
  ~Tracked();

  void check_alive(const char* kind) const;
};

enum class Hold { alone, recursively, shared };

// There is a step before a lock, and one after an unlock.
bool lock(const Tracked& lockable, Hold hold, Time deadline);
void unlock(const Tracked& lockable, Hold hold);

// A notify can find a thread from the moment of `begin_wait`, so it may unlock between these two.
// `finish_wait` may return for no reason.
void begin_wait(const void* channel);
void finish_wait(Time deadline);
void notify(const void* channel, bool all);

// What a thread runs. It is not a std::function, because it may be impossible to copy.
struct Body {
  virtual ~Body() = default;
  virtual void run() = 0;
};

template <class F>
std::unique_ptr<Body> body_of(F function) {
  struct Holder : Body {
    explicit Holder(F&& from) : held(std::move(from)) {}
    void run() override { held(); }
    F held;
  };
  return std::make_unique<Holder>(std::move(function));
}

// Threads are numbered from 0. One that the code under test starts has no name.
int start(std::unique_ptr<Body> body, std::string name = "");
void join(int number);
int my_number();
void at_thread_exit(std::unique_ptr<Body> last_words);

}  // namespace explore::engine
