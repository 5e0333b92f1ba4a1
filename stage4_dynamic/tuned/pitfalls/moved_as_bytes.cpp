// A task moves its callable by copying the bytes. That is right for pointers and numbers, but a
// capture that points into itself goes on pointing at the place that it came from.

#include <array>
#include <cstddef>
#include <cstring>
#include <new>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <workerpool/pool.hpp>

#include "narration.hpp"
#include "pool_helpers.hpp"

using Names = std::vector<std::string>;

// Up to 15 letters, kept as the std::string of GCC's library keeps a short text.
class ShortString {
 public:
  explicit ShortString(std::string_view from) { from.copy(letters_, sizeof(letters_) - 1); }
  ShortString(ShortString&& other) noexcept : ShortString(other.text_) {}
  const char* text() const { return text_; }

 private:
  char letters_[16] = {};
  const char* text_ = letters_;
};

struct OpenFile {
  void operator()() const { opened->emplace_back(name.text()); }
  ShortString name;
  Names* opened;
};

// Holds only an OpenFile, which has nothing to destroy.
struct ToyTask {
  void store(OpenFile from) { ::new (storage) OpenFile(std::move(from)); }
  OpenFile& callable() { return *std::launder(reinterpret_cast<OpenFile*>(storage)); }

  void take(ToyTask& other) {
    // MISTAKE: this skips the move constructor. Write `store(std::move(other.callable()));`.
    std::memcpy(storage, other.storage, sizeof(storage));
  }

  alignas(OpenFile) std::byte storage[sizeof(OpenFile)];
};

const std::array files{"a.txt", "b.txt", "c.txt"};

// Returns how many tasks opened the wrong file.
int report(const Names& opened) {
  int wrong = 0;
  for (std::size_t i = 0; i < files.size(); ++i) {
    pitfall::say("worker", "runs the task for ", files[i], ", which opens ", opened.at(i));
    if (opened[i] != files[i]) ++wrong;
  }
  return wrong;
}

Names toy_queue() {
  pitfall::heading("With the mistake: every callable is moved by copying its bytes");
  Names opened;
  std::array<ToyTask, files.size()> queue;
  ToyTask task;
  for (std::size_t i = 0; i < files.size(); ++i) {
    pitfall::say("sender", "makes a task for ", files[i], ", and moves it into the queue");
    task.store({ShortString(files[i]), &opened});
    queue[i].take(task);
  }
  for (ToyTask& queued : queue) queued.callable()();
  return opened;
}

Names real_pool() {
  pitfall::heading("The real pool, which copies the bytes only of a trivial callable");
  Names opened;
  support::BusyPool busy(1, files.size());
  for (const char* file : files) busy.pool.submit(OpenFile{ShortString(file), &opened});
  busy.finish();
  return opened;
}

int main() {
  pitfall::title("a callable is moved by copying its bytes");
  const int wrong = report(toy_queue());
  report(real_pool());
  pitfall::verdict(wrong > 0, pitfall::text(wrong, " of 3 tasks opened another task's file."),
                   "Every task opened its own file.");
}
