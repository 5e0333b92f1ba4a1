// Tasks that block want many threads; tasks that compute want one a core. In a shared pool, the
// blocked ones take every worker and leave the cores with nothing to do.
#include <chrono>
#include <cstddef>
#include <iostream>
#include <stop_token>

#include <workerpool/group.hpp>
#include <workerpool/pool.hpp>

using namespace std::chrono_literals;

constexpr std::size_t cores = 2;
constexpr int downloads = 8;

void compute_during_downloads(workerpool::Pool& blocking, workerpool::Pool& computing) {
  workerpool::Channel<bool> network(1);  // Answers nobody until it is closed.
  workerpool::Group transfers(blocking);
  for (int i = 0; i < downloads; ++i) {
    transfers.run([&network](const std::stop_token& stop) {
      const std::stop_callback hang_up(stop, [&network] { network.close(); });
      network.receive();
    });
  }

  auto answer = computing.async([] { return 6 * 7; });
  if (answer.wait_for(1s)) {
    std::cout << "computed " << answer.get() << " while the downloads wait\n";
  } else {
    std::cout << "the computation is stuck behind the downloads\n";
  }

  network.close();
  transfers.wait();
}

int main() {
  std::cout << "one pool:  ";
  workerpool::Pool shared(cores);
  compute_during_downloads(shared, shared);

  std::cout << "two pools: ";
  workerpool::Pool blocking({.min_workers = 0, .max_workers = 64});
  workerpool::Pool computing(cores);
  compute_during_downloads(blocking, computing);
}
