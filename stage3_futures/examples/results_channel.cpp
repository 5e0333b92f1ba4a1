// Futures are read in the order of submission. A second channel delivers in order of completion.
#include <iostream>
#include <string>
#include <thread>

#include <workerpool/pool.hpp>

int main() {
  workerpool::Channel<std::string> results(1);
  workerpool::Channel<bool> slow_server(1);
  workerpool::Pool pool(2, 2);

  // The consumer has a thread of its own. Were it this one, a full results channel would block the
  // workers, and their full queue would block this thread before it had read anything.
  std::thread consumer([&results] {
    for (const std::string& result : results) std::cout << result << '\n';
  });

  // The first job is held up until the last has finished, and delays none of the others.
  pool.submit([&] {
    slow_server.receive();
    results.send("job 1 (slow)");
  });
  for (int job = 2; job <= 5; ++job) {
    pool.submit([&, job] {
      results.send("job " + std::to_string(job));
      if (job == 5) slow_server.send(true);
    });
  }

  pool.close();     // Every sender has finished,
  results.close();  // so the consumer can be told that nothing more will come.
  consumer.join();
}
