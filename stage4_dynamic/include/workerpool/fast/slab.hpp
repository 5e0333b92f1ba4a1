#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <utility>

// Memory for small objects that one thread makes and another may free.
namespace workerpool::fast {

// Cuts blocks, one after another, from a slab, and takes a new slab when that one is used up.
//
// Each block is preceded by a share in its slab. So any thread may free a block, at any time, and
// the slab goes with the last share. No block is reused: one that lives long keeps its whole slab.
class SlabCutter {
 public:
  static constexpr std::size_t largest_block = 512;
  static constexpr std::size_t alignment = alignof(std::max_align_t);

  // `bytes` must not exceed largest_block.
  void* cut(std::size_t bytes) {
    const std::size_t needed = sizeof(Share) + (bytes + alignment - 1) / alignment * alignment;
    if (used_ + needed > sizeof(Slab)) {
      slab_ = std::make_shared<Slab>();
      used_ = 0;
    }
    std::byte* start = slab_->bytes + used_;
    used_ += needed;
    ::new (start) Share{slab_};
    return start + sizeof(Share);
  }

  static void free(void* block) noexcept {
    void* start = static_cast<std::byte*>(block) - sizeof(Share);
    Share* share = std::launder(static_cast<Share*>(start));
    const Share moved_out = std::move(*share);  // It must not free the slab while it is inside it.
    std::destroy_at(share);
  }

 private:
  struct Slab {
    alignas(alignment) std::byte bytes[4096];
  };

  struct alignas(alignment) Share {
    std::shared_ptr<Slab> slab;
  };

  std::shared_ptr<Slab> slab_;
  std::size_t used_ = sizeof(Slab);
};

// Each thread has a cutter of its own, so cutting needs no lock.
inline void* cut_on_this_thread(std::size_t bytes) {
  // The destructor of a static or thread_local object may come here after the cutter's has run.
  static thread_local bool cutter_is_gone = false;
  struct ThreadsCutter : SlabCutter {
    ~ThreadsCutter() { cutter_is_gone = true; }
  };
  if (cutter_is_gone) return SlabCutter().cut(bytes);
  static thread_local ThreadsCutter cutter;
  return cutter.cut(bytes);
}

// Leaves to std::allocator whatever is too large for a block, or too strictly aligned.
template <class T>
class SlabAllocator {
 public:
  using value_type = T;

  SlabAllocator() = default;
  template <class U>
  SlabAllocator(SlabAllocator<U> /*other*/) noexcept {}

  T* allocate(std::size_t count) {
    if (!fits(count)) return std::allocator<T>().allocate(count);
    return static_cast<T*>(cut_on_this_thread(count * sizeof(T)));
  }

  void deallocate(T* block, std::size_t count) noexcept {
    if (!fits(count)) return std::allocator<T>().deallocate(block, count);
    SlabCutter::free(block);
  }

  bool operator==(const SlabAllocator&) const = default;

 private:
  static bool fits(std::size_t count) {
    return count <= SlabCutter::largest_block / sizeof(T) && alignof(T) <= SlabCutter::alignment;
  }
};

// As std::make_shared.
template <class T, class... Args>
std::shared_ptr<T> make_in_slab(Args&&... args) {
  return std::allocate_shared<T>(SlabAllocator<T>(), std::forward<Args>(args)...);
}

}  // namespace workerpool::fast
