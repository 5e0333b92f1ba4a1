// The first of 10,000 jobs fails. Futures run all the others anyway, and a group skips them.
#include <atomic>
#include <exception>
#include <iostream>
#include <stdexcept>
#include <utility>
#include <vector>

#include <workerpool/group.hpp>

std::atomic<int> started = 0;

void do_job(int job) {
  ++started;
  if (job == 0) throw std::runtime_error("job 0 failed");
}

void with_futures(workerpool::Pool& pool) {
  std::vector<workerpool::Future<void>> futures;
  futures.reserve(10'000);
  for (int job = 0; job < 10'000; ++job) futures.push_back(pool.async(do_job, job));
  for (auto& result : workerpool::wait_all(std::move(futures))) result.value();
}

void with_a_group(workerpool::Pool& pool) {
  workerpool::Group group(pool);
  for (int job = 0; job < 10'000; ++job) group.run([job] { do_job(job); });
  group.wait();
}

void report(const char* name, void (*do_all_jobs)(workerpool::Pool&)) {
  workerpool::Pool pool(1, 8);
  started = 0;
  try {
    do_all_jobs(pool);
  } catch (const std::exception& error) {
    std::cout << name << ": " << error.what() << ", and " << started << " of 10000 started\n";
  }
}

int main() {
  report("futures", with_futures);
  report("a group", with_a_group);
}
