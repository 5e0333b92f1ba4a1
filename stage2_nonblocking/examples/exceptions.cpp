// A task that throws is reported, and its worker goes on to the next one.
#include <atomic>
#include <cstdio>
#include <exception>
#include <stdexcept>
#include <string>

#include <workerpool/pool.hpp>

int parse(const std::string& text) {
  if (text.empty()) throw -1;  // Old code throws all sorts of things.
  if (text.find_first_not_of("0123456789") != std::string::npos) {
    throw std::invalid_argument('"' + text + "\" is not a number");
  }
  return std::stoi(text);
}

// The only way to see what an exception_ptr holds is to throw it again.
void report(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const std::exception& exception) {
    std::printf("skipped: %s\n", exception.what());
  } catch (...) {
    std::printf("skipped: something that is not a std::exception\n");
  }
}

int main() {
  std::atomic<int> total = 0;
  workerpool::Pool pool(1, 8, report);  // One worker: if it died, the total would show it.
  for (const char* text : {"10", "seven", "20", "", "12"}) {
    pool.submit([&total, text] { total += parse(text); });
  }
  pool.wait_idle();
  std::printf("total: %d\n", total.load());
  std::fflush(stdout);

  workerpool::Pool without_a_handler(1, 8);  // Writes one line on standard error instead.
  without_a_handler.submit([] { parse("many"); });
}
