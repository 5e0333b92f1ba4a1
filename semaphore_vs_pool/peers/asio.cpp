#include <future>
#include <utility>

#include <asio/packaged_task.hpp>
#include <asio/post.hpp>
#include <asio/thread_pool.hpp>
#include <asio/version.hpp>

#include "version.hpp"
#include "workloads.hpp"

namespace {

class AsioAdapter {
 public:
  explicit AsioAdapter(peers::Shape shape) : pool_(shape.workers) {}

  template <class F>
  void submit(F task) {
    asio::post(pool_, std::move(task));
  }

  template <class F>
  auto async(F task) {
    return asio::post(pool_, std::packaged_task(std::move(task)));
  }

 private:
  asio::thread_pool pool_;
};

const auto entered = peers::enter<AsioAdapter>("asio");
const bool versioned = peers::note_version("asio", peers::dotted(ASIO_VERSION));

}  // namespace
