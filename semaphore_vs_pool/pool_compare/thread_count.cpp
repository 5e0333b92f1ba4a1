// A worker that never gets a task is invisible from inside the tasks, and the pools have no hooks.
// So this program defines pthread_create, which std::thread calls, and counts on the way through.
#include "thread_count.hpp"

#include <dlfcn.h>
#include <pthread.h>

#include <atomic>

namespace {

std::atomic<std::uint64_t> created = 0;

// The one that would have been called. Clang links a sanitizer's into the program itself, where
// RTLD_NEXT would pass it by.
void* usual_pthread_create() {
  void* sanitizers = dlsym(RTLD_DEFAULT, "__interceptor_pthread_create");
  return sanitizers != nullptr ? sanitizers : dlsym(RTLD_NEXT, "pthread_create");
}

}  // namespace

extern "C" int pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                              void* (*start)(void*), void* argument) {
  static const auto usual = reinterpret_cast<decltype(&pthread_create)>(usual_pthread_create());
  const int error = usual(thread, attributes, start, argument);
  if (error == 0) ++created;
  return error;
}

std::uint64_t comparison::threads_created() {
  return created;
}
