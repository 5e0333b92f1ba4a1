// Gives a value to another thread, so that the two have nothing to share.
#include <cstdio>
#include <memory>
#include <string>
#include <thread>
#include <utility>

std::thread start_printing(std::unique_ptr<std::string> page) {
  return std::thread([mine = std::move(page)] { std::printf("printing %s\n", mine->c_str()); });
}

int main() {
  auto page = std::make_unique<std::string>("page 1");
  std::thread printer = start_printing(std::move(page));
  printer.join();

  // NOLINTNEXTLINE(bugprone-use-after-move): a unique_ptr is certain to be null after a move.
  std::printf("main's pointer is %s\n", page == nullptr ? "null" : "not null");
}
