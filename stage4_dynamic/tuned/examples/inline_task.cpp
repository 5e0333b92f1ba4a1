// A task that keeps its callable inside itself, and so never allocates.

#include <cstddef>
#include <iostream>
#include <new>
#include <type_traits>
#include <utility>

// What can be done to a callable whose type has been forgotten.
struct Ops {
  void (*call)(void* self);
  void (*relocate)(void* from, void* to);
  void (*destroy)(void* self);
};

template <class F>
F& as(void* storage) {
  return *std::launder(static_cast<F*>(storage));
}

template <class F>
void relocate(void* from, void* to) {
  ::new (to) F(std::move(as<F>(from)));
  as<F>(from).~F();
}

template <class F>
constexpr Ops ops_for{.call = [](void* self) { as<F>(self)(); },
                      .relocate = relocate<F>,
                      .destroy = [](void* self) { as<F>(self).~F(); }};

class InlineTask {
 public:
  template <class F>
  explicit InlineTask(F callable) : ops_(&ops_for<F>) {
    static_assert(sizeof(F) <= sizeof(storage_) && alignof(F) <= alignof(std::max_align_t));
    static_assert(std::is_nothrow_move_constructible_v<F>);
    ::new (storage_) F(std::move(callable));
  }

  InlineTask(InlineTask&& other) noexcept : ops_(std::exchange(other.ops_, nullptr)) {
    if (ops_) ops_->relocate(other.storage_, storage_);
  }

  ~InlineTask() {
    if (ops_) ops_->destroy(storage_);
  }

  void operator()() { ops_->call(storage_); }

 private:
  alignas(std::max_align_t) std::byte storage_[40];
  const Ops* ops_;  // Null once the task has been moved from.
};

// A callable that reports what happens to it.
struct Noisy {
  Noisy() = default;
  Noisy(Noisy&& other) noexcept : number(other.number + 1) { say("is built by a move"); }
  ~Noisy() { say("is destroyed"); }
  void operator()() const { say("is called"); }
  void say(const char* what) const { std::cout << "  callable " << number << ' ' << what << '\n'; }

  int number = 1;
};

int main() {
  std::cout << "make a task\n";
  InlineTask first(Noisy{});
  std::cout << "move it to a second task\n";
  InlineTask second(std::move(first));
  std::cout << "call the second\n";
  second();
  std::cout << "destroy both\n";
}
