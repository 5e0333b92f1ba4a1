// A request loop. Each line of standard input is a number, and gets exactly one line in reply: how
// many primes there are up to that number, or why there is no answer.
//
// A request has DEADLINE_MS from its arrival. When the input ends, the open requests have GRACE_MS
// to finish, and are then stopped.
#include <atomic>
#include <charconv>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <iostream>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <system_error>

#include <workerpool/group.hpp>

using Milliseconds = std::chrono::duration<double, std::milli>;

std::optional<std::uint64_t> parse_number(std::string_view text) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

bool is_prime(std::uint64_t number) {
  for (std::uint64_t divisor = 2; divisor <= number / divisor; ++divisor) {
    if (number % divisor == 0) return false;
  }
  return number >= 2;
}

void reply(const std::string& request, const std::string& answer) {
  std::printf("%s: %s\n", request.c_str(), answer.c_str());
  std::fflush(stdout);
}

// Replies from its destructor, so that a request whose task is skipped gets a reply too.
class Request {
 public:
  Request(std::uint64_t last, Milliseconds timeout, std::atomic<int>& open)
      : last_(last), deadline_(workerpool::deadline_after(timeout)), open_(open) {
    ++open_;
  }

  Request(const Request&) = delete;
  Request& operator=(const Request&) = delete;

  ~Request() {
    --open_;  // First, so that a client who has seen the reply finds room for another request.
    reply(std::to_string(last_), answer_);
  }

  void count_primes(const std::stop_token& stop) {
    std::uint64_t primes = 0;
    for (std::uint64_t checked = 0; checked < last_; ++checked) {
      if (stop.stop_requested()) return;
      if (workerpool::Clock::now() >= deadline_) {
        answer_ = "timed out";
        return;
      }
      if (is_prime(checked + 1)) ++primes;
    }
    answer_ = std::to_string(primes) + " primes";
  }

 private:
  const std::uint64_t last_;
  const workerpool::Deadline deadline_;
  std::atomic<int>& open_;
  std::string answer_ = "shutting down";
};

void serve(Milliseconds timeout, Milliseconds grace) {
  constexpr int most_open = 4;
  std::atomic<int> open = 0;
  workerpool::Pool pool(2, most_open);  // Has room for every open request, so `run` never blocks.
  workerpool::Group requests(pool);

  for (std::string line; std::getline(std::cin, line);) {
    const std::optional<std::uint64_t> number = parse_number(line);
    if (!number) {
      reply(line, "not a whole number from 0 to 2^64 - 1");
    } else if (open == most_open) {
      reply(line, "busy");
    } else {
      requests.run([request = std::make_unique<Request>(*number, timeout, open)](
                       const std::stop_token& stop) { request->count_primes(stop); });
    }
  }
  if (!requests.wait_for(grace)) requests.cancel();
}

int main(int argc, char** argv) {
  const std::optional<std::uint64_t> timeout = parse_number(argc == 3 ? argv[1] : "");
  const std::optional<std::uint64_t> grace = parse_number(argc == 3 ? argv[2] : "");
  if (!timeout || !grace) {
    std::cerr << "usage: prime_server DEADLINE_MS GRACE_MS\n";
    return 2;
  }
  serve(Milliseconds(*timeout), Milliseconds(*grace));
}
