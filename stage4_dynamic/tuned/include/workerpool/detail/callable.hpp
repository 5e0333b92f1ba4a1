#pragma once

#include <functional>
#include <type_traits>
#include <utility>

#include <workerpool/detail/checks.hpp>

// What the pool asks of the callables and arguments that it is given.
namespace workerpool {

class Task;

namespace detail {

template <class F>
inline constexpr bool can_be_empty =
    std::is_pointer_v<F> || std::is_member_pointer_v<F> || std::is_same_v<F, Task>;

template <class Signature>
inline constexpr bool can_be_empty<std::function<Signature>> = true;

template <class F>
bool is_empty(const F& callable) {
  if constexpr (can_be_empty<F>) {
    return !callable;
  } else {
    return false;
  }
}

// Without this, a forgotten std::move is reported from deep inside the standard library.
template <class... Passed>
auto check_can_be_stored() {
  constexpr bool can = (std::is_constructible_v<std::decay_t<Passed>, Passed> && ...);
  static_assert(can, "workerpool: this cannot be copied into a task, so pass it with std::move");
}

// Calls a stored function with its stored arguments, which it may use up.
template <class F, class... Arguments>
decltype(auto) call_stored(F& function, Arguments&... arguments) {
  if constexpr (std::is_invocable_v<F&, Arguments...>) {
    return std::invoke(function, std::move(arguments)...);
  } else {
    return std::invoke(std::move(function), std::move(arguments)...);
  }
}

// What such a call returns, less any reference or const.
template <class F, class... Arguments>
using ResultOf = std::remove_cvref_t<decltype(call_stored(
    std::declval<std::decay_t<F>&>(), std::declval<std::decay_t<Arguments>&>()...))>;

}  // namespace detail
}  // namespace workerpool
