#pragma once

#include <exception>
#include <optional>
#include <type_traits>
#include <utility>
#include <variant>

namespace workerpool {
namespace detail {
template <class T>
class JobReturning;
}  // namespace detail

// How a task ended: with a value, or with an exception. T may be void or move-only.
template <class T>
class Result {
  using Stored = std::conditional_t<std::is_void_v<T>, std::monostate, T>;

 public:
  // Calls `function` and keeps what it returns or throws.
  template <class F>
  static Result of(F&& function) {
    Result result;
    result.fill(function);
    return result;
  }

  // `error` must not be null.
  static Result failure(const std::exception_ptr& error) {
    Result result;
    result.error_ = error;
    return result;
  }

  bool ok() const { return value_.has_value(); }

  // Null if ok().
  std::exception_ptr error() const { return error_; }

  // Rethrows the error if there is no value.
  std::add_lvalue_reference_t<T> value() { return value_of(*this); }
  std::add_lvalue_reference_t<const T> value() const { return value_of(*this); }

 private:
  friend detail::JobReturning<T>;  // It keeps an empty Result, and fills it in place.
  Result() = default;

  template <class F>
  void fill(F& function) {
    try {
      if constexpr (std::is_void_v<T>) {
        function();
        value_.emplace();
      } else {
        value_.emplace(function());
      }
    } catch (...) {
      error_ = std::current_exception();
    }
  }

  void clear() {
    value_.reset();
    error_ = nullptr;
  }

  template <class Self>
  static decltype(auto) value_of(Self& self) {
    if (!self.value_) std::rethrow_exception(self.error_);
    if constexpr (!std::is_void_v<T>) return *self.value_;
  }

  std::optional<Stored> value_;
  std::exception_ptr error_;
};

}  // namespace workerpool
