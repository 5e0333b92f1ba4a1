// A recursion divides its work with async and get. A worker that finishes its small side early
// sleeps in get, although the large side still has pieces that nobody has started.

#include "stand_ins.hpp"
// That comes first, so that `settle` can tell when every worker has blocked.

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include <workerpool/parallel.hpp>
#include <workerpool/pool.hpp>

#include "gate.hpp"
#include "narration.hpp"
#include "thread_states.hpp"

using workerpool::Pool;

using Side = std::function<void()>;
using RunBoth = void (*)(Pool&, const Side&, const Side&);

void through_get(Pool& pool, const Side& a, const Side& b) {
  // MISTAKE: get sleeps if another worker has b. Write only `workerpool::fork_join(pool, a, b);`.
  workerpool::Future<void> second = pool.async(b);
  a();
  second.get();
}

void through_fork_join(Pool& pool, const Side& a, const Side& b) {
  workerpool::fork_join(pool, a, b);
}

constexpr std::size_t worker_count = 4;
constexpr std::size_t piece_count = 12;

// A piece lasts until its gate is opened, so the program decides how time passes.
struct Piece {
  void run() {
    thread = std::this_thread::get_id();
    gate.pass();
  }

  std::thread::id thread;
  support::Gate gate;
};

using Pieces = std::array<Piece, piece_count>;

// As lopsided as can be: one piece on one side, and all the rest on the other.
void divide(Pool& pool, RunBoth run_both, Pieces& pieces, std::size_t first) {
  if (first + 1 == piece_count) return pieces[first].run();
  run_both(pool, [&] { pieces[first].run(); }, [&] { divide(pool, run_both, pieces, first + 1); });
}

// A lane for each worker, and a column for each step of time.
class Timeline {
 public:
  void add_step() {
    for (std::vector<std::string>& lane : lanes_) lane.emplace_back(" .. ");
  }

  void mark(std::thread::id thread, std::size_t piece) {
    const auto lane =
        static_cast<std::size_t>(std::ranges::find(threads_, thread) - threads_.begin());
    if (lane == threads_.size()) threads_.push_back(thread);
    lanes_.at(lane).back() = pitfall::text(piece < 10 ? "[ " : "[", piece, ']');
  }

  void draw() const {
    for (std::size_t i = 0; i < worker_count; ++i) {
      std::string row;
      for (const std::string& step : lanes_[i]) row += step;
      pitfall::say(pitfall::text("worker ", i + 1), '|', row, '|');
    }
    pitfall::say("observed", piece_count, " pieces took ", lanes_[0].size(), " steps");
  }

 private:
  std::vector<std::thread::id> threads_;
  std::array<std::vector<std::string>, worker_count> lanes_;
};

// Returns the number of steps in which a worker was idle while a piece had not started.
int show(RunBoth run_both) {
  Pieces pieces;
  Pool pool(worker_count);
  pool.submit([&] { divide(pool, run_both, pieces, 0); });
  support::settle();

  Timeline timeline;
  int wasteful_steps = 0;
  for (std::size_t ended = 0; ended < piece_count;) {
    timeline.add_step();
    std::size_t started = ended;
    for (; started < piece_count && pieces[started].gate.arrivals() > 0; ++started) {
      timeline.mark(pieces[started].thread, started + 1);
    }
    if (started - ended < worker_count && started < piece_count) ++wasteful_steps;
    for (; ended < started; ++ended) {
      pieces[ended].gate.open();
      support::settle();  // One worker moves at a time, so every run is the same.
    }
  }
  timeline.draw();
  return wasteful_steps;
}

int main() {
  pitfall::title("workers sleep in get while there is work to do");
  pitfall::heading("With the mistake: async and get");
  const int wasteful_steps = show(through_get);
  pitfall::heading("With fork_join, on the same kind of pool");
  show(through_fork_join);
  pitfall::verdict(
      wasteful_steps > 0,
      pitfall::text("In ", wasteful_steps, " steps, workers slept while pieces waited."),
      "No worker slept while a piece waited.");
}
