// Asks three servers the same question, and takes the first good answer.
#include <chrono>
#include <condition_variable>
#include <exception>
#include <iostream>
#include <mutex>
#include <stdexcept>
#include <stop_token>
#include <string>

#include <workerpool/group.hpp>

using namespace std::chrono_literals;

std::string ask_slow_server(const std::stop_token& stop) {
  std::mutex mutex;
  std::condition_variable_any wake;
  std::unique_lock lock(mutex);
  wake.wait_for(lock, stop, 1h, [] { return false; });  // Sleeps for an hour, or until the stop.
  if (stop.stop_requested()) throw workerpool::TaskCancelled();
  return "42, from the slow server";
}

std::string ask_broken_server() {
  throw std::runtime_error("the broken server hung up");
}

std::string ask_good_server() {
  return "42, from the good server";
}

std::string first_answer(workerpool::Pool& pool) {
  workerpool::ResultGroup<std::string> answers(pool);
  answers.run(ask_slow_server);
  answers.run(ask_broken_server);
  answers.run(ask_good_server);
  for (workerpool::Result<std::string>& answer : answers) {
    try {
      return answer.value();  // Leaving cancels the rest, and waits for them to end.
    } catch (const std::exception& error) {
      std::cout << "failed: " << error.what() << '\n';
    }
  }
  throw std::runtime_error("no server answered");
}

int main() {
  workerpool::Pool pool(2, 4);
  const std::string answer = first_answer(pool);
  std::cout << "answer: " << answer << '\n';
}
