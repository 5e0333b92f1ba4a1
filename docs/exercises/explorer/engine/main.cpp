#include <algorithm>
#include <csignal>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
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
    Search search(std::bind_front(play, scenario.body), budget_for_a_scenario);
    if (const std::optional<Outcome> failed = search.find_failure()) {
      print("\nFAILED: " + scenario.name + "\n" + Report(*failed, scenario.site).text());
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

#ifdef EXPLORER_SANITIZED
// The sanitizer calls this at the end of each report.
extern "C" void __sanitizer_report_error_summary(const char* /*summary*/) {
  explore::engine::sanitizer_has_reported.store(true, std::memory_order_relaxed);
}
#endif

int main(int argc, char** argv) {
  for (const int signal : {SIGSEGV, SIGABRT, SIGILL, SIGFPE}) {
    std::signal(signal, explore::engine::on_crash);
  }
  // Not a return: threads that were left asleep may be using static objects.
  std::_Exit(explore::engine::run_scenarios(argc > 1 ? argv[1] : ""));
}
