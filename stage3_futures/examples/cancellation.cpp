// `cancel` stops a task that has not started. One that has started must be asked to stop.
#include <iostream>
#include <string>

#include <workerpool/pool.hpp>

int main() {
  workerpool::Channel<bool> started(1);
  workerpool::Channel<bool> please_stop(1);
  workerpool::Pool pool(1, 4);

  auto running = pool.async([&] {
    started.send(true);
    please_stop.receive();
    return std::string("stopped when asked");
  });
  auto queued = pool.async([] { return std::string("never returned"); });
  started.receive();

  std::cout << std::boolalpha;
  std::cout << "cancel the running task: " << running.cancel() << '\n';
  std::cout << "cancel the queued task: " << queued.cancel() << '\n';

  // The only worker is still busy, yet the cancelled future is ready.
  try {
    std::cout << queued.get() << '\n';
  } catch (const workerpool::TaskCancelled& error) {
    std::cout << "queued: " << error.what() << '\n';
  }

  please_stop.close();
  std::cout << "running: " << running.get() << '\n';
}
