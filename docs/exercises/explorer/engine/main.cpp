#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "../scenario.hpp"
#include "play.hpp"
#include "report.hpp"
#include "search.hpp"

namespace explore::engine {
namespace {

constexpr std::size_t budget_for_a_scenario = 12'000;

struct Scenario {
  std::string name;
  Site site;
  std::string stem;
  void (*body)();
};

std::vector<Scenario>& scenarios() {
  static std::vector<Scenario> all;
  return all;
}

// By scenario file.
std::map<std::string, std::string>& only_shown() {
  static std::map<std::string, std::string> headers;
  return headers;
}

std::atomic<const Scenario*> under_way = nullptr;

// A crash inside the memory allocator leaves it locked, and then the table can never be made.
void end_if_stuck_after_a_crash() {
  while (!has_crashed) std::this_thread::sleep_for(std::chrono::milliseconds(200));
  std::this_thread::sleep_for(std::chrono::seconds(5));
  std::printf("\nFAILED: %s\nThe program has crashed, and its memory is damaged.\n",
              under_way.load()->name.c_str());
  std::fflush(stdout);
  std::_Exit(1);
}

void print(const std::string& line) {
  std::puts(line.c_str());
  std::fflush(stdout);
}

// Runs those whose file or name contains `wanted`, and stops at the first that fails.
int run_scenarios(std::string_view wanted) {
  std::stable_sort(scenarios().begin(), scenarios().end(),
                   [](const Scenario& a, const Scenario& b) { return a.stem < b.stem; });
  std::size_t passed = 0;
  std::size_t orders = 0;
  for (const Scenario& scenario : scenarios()) {
    const std::string title = scenario.stem + ": " + scenario.name;
    if (title.find(wanted) == std::string::npos) continue;
    print("SCENARIO: " + title);
    under_way = &scenario;
    Search search(std::bind_front(play, scenario.body), budget_for_a_scenario);
    if (const std::optional<Outcome> failed = search.find_failure()) {
      print("\nFAILED: " + scenario.name + "\n" +
            Report(*failed, scenario.site, only_shown()[scenario.site.file]).text());
      return 1;
    }
    ++passed;
    orders += search.orders_tried();
  }
  if (passed == 0) {
    print("No scenario has \"" + std::string(wanted) + "\" in its name.");
    return 2;
  }
  print("PASSED: " + std::to_string(passed) + " scenarios, in " + std::to_string(orders) +
        " orders");
  return 0;
}

}  // namespace
}  // namespace explore::engine

bool explore::add_scenario(const char* name, Site site, void (*body)()) {
  const std::string own_name = engine::file_name(site.file);
  engine::scenarios().push_back({name, site, own_name.substr(0, own_name.rfind('.')), body});
  return true;
}

bool explore::show_only(const char* header, const char* file) {
  engine::only_shown()[file] = header;
  return true;
}

#ifdef EXPLORER_SANITIZED
extern "C" const char* __tsan_default_options() {
  return "report_signal_unsafe=0";  // on_crash knows that it is.
}

// The sanitizer calls this at the end of each report.
extern "C" void __sanitizer_report_error_summary(const char* /*summary*/) {
  explore::engine::sanitizer_has_reported.store(true, std::memory_order_relaxed);
}
#endif

int main(int argc, char** argv) {
  for (const int signal : {SIGSEGV, SIGABRT, SIGILL, SIGFPE}) {
    std::signal(signal, explore::engine::on_crash);
  }
  std::thread(explore::engine::end_if_stuck_after_a_crash).detach();
  // Not a return: threads that were left asleep may be using static objects.
  std::_Exit(explore::engine::run_scenarios(argc > 1 ? argv[1] : ""));
}
