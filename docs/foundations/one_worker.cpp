// One thread does three jobs, which reach it through a mailbox. It is nearly a thread pool.
#include <cstdio>
#include <thread>

#include "include/mailbox.hpp"

int main() {
  foundations::Mailbox<int> questions;
  foundations::Mailbox<int> answers;

  std::thread worker([&] {
    for (int job = 0; job < 3; ++job) {
      const int number = questions.take();
      answers.put(number * number);
    }
  });

  for (int number = 1; number <= 3; ++number) {
    questions.put(number);
    std::printf("%d squared is %d\n", number, answers.take());
  }
  worker.join();
}
