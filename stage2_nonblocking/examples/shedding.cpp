// A server that turns requests away when it is overloaded, rather than keep everybody waiting.
#include <atomic>
#include <chrono>
#include <cstdio>
#include <thread>

#include <workerpool/pool.hpp>

using namespace std::chrono_literals;
using workerpool::Status;

void reply(int request, Status status) {
  switch (status) {
    case Status::ok:
      std::printf("request %d: accepted\n", request);
      break;
    case Status::full:
      std::printf("request %d: shed, try again later\n", request);
      break;
    case Status::closed:
      std::printf("request %d: refused, try another server\n", request);
      break;
  }
}

int main() {
  std::atomic<bool> database_stalled = true;
  std::atomic<int> served = 0;
  const auto serve = [&] {
    while (database_stalled) std::this_thread::sleep_for(1ms);
    ++served;
  };
  workerpool::Pool pool(2, 3);

  std::printf("-- the database stalls, and both workers with it\n");
  for (int request = 1; request <= 2; ++request) reply(request, pool.try_submit(serve));

  std::printf("-- the queue takes three more\n");
  for (int request = 3; request <= 7; ++request) reply(request, pool.try_submit(serve));

  std::printf("-- this client will wait 50 ms for room\n");
  reply(8, pool.try_submit_for(serve, 50ms));

  std::printf("-- the database recovers, and this client will wait a minute\n");
  database_stalled = false;
  reply(9, pool.try_submit_for(serve, 1min));

  std::printf("-- the server shuts down\n");
  pool.close();
  reply(10, pool.try_submit(serve));
  std::printf("%d served\n", served.load());
}
