// Asks the real Spinner to wait 200 times for something that never happens.

#include <chrono>
#include <iostream>

#include <workerpool/deadline.hpp>
#include <workerpool/detail/sleep/spin.hpp>

int main() {
  workerpool::detail::Spinner spinner;
  std::cout << "of 200 waits, these spin:";
  for (int wait = 1; wait <= 200; ++wait) {
    bool polled = false;
    spinner.spin(std::chrono::microseconds(5), workerpool::no_deadline, [&] {
      polled = true;
      return false;
    });
    if (polled) std::cout << ' ' << wait;
  }
  std::cout << '\n';
}
