#pragma once

#include <array>
#include <string_view>

namespace comparison {

// A scene asks a question and runs a command line. The answer is left to the figures.
struct Scene {
  std::string_view title;
  std::string_view question;
  std::string_view options;
};

inline constexpr std::array tour{
    Scene{"Ten tasks, three at a time",
          "A semaphore hands out permits, and each task gets a new thread. A pool queues the "
          "tasks, and its threads come back for more. Both keep to the limit: count the lanes.",
          "--timeline --tasks 10 --workers 3 --queue 3 --strategy semaphore,stage1"},
    Scene{"Many tiny tasks", "What if starting a thread costs more than the task that it runs?",
          "--tasks 5000 --work cpu:1us --workers 2"},
    Scene{"A few long tasks", "And if the task dwarfs the cost of its thread?",
          "--tasks 6 --work sleep:50ms --workers 3"},
    Scene{"A service that can be crowded",
          "A limit only holds back tasks that sleep. But what if each task calls a service, which "
          "slows down when more than 8 calls are inside it?",
          "--tasks 200 --work service:4ms --workers 8 --strategy unlimited,semaphore,stage1"},
};

}  // namespace comparison
