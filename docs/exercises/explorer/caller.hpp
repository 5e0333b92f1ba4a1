#pragma once

namespace explore {

// A place in the source. The line is 0 if only the file is known.
struct Site {
  const char* file = "";
  int line = 0;
};

// Says where a call came from, for as long as the call lasts. A function that ends its parameters
// with `At = here()` need do no more: whatever happens inside it is put down to the innermost
// caller that is not part of a library.
class Caller {
 public:
  explicit Caller(Site from);
  Caller(const Caller&) = delete;
  Caller& operator=(const Caller&) = delete;
  ~Caller();

  static Site innermost();

 private:
  const Site site_;
  const Caller* const outer_;
};

using At = const Caller&;

// Not std::source_location, which Apple's older compilers lack. It is made of these two.
inline Caller here(const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
  return Caller({file, line});
}

}  // namespace explore
