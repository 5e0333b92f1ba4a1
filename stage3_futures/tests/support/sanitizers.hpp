#pragma once

// Which sanitizer the program is built with. Clang has one way to tell, and g++ another.
#ifdef __has_feature
#define BUILT_WITH(feature) __has_feature(feature)
#else
#define BUILT_WITH(feature) 0
#endif

#if defined(__SANITIZE_ADDRESS__) || BUILT_WITH(address_sanitizer)
#define UNDER_ADDRESS_SANITIZER
#endif

#if defined(__SANITIZE_THREAD__) || BUILT_WITH(thread_sanitizer)
#define UNDER_THREAD_SANITIZER
extern "C" {
void AnnotateIgnoreSyncBegin(const char* file, int line);
void AnnotateIgnoreSyncEnd(const char* file, int line);
void AnnotateIgnoreWritesBegin(const char* file, int line);
void AnnotateIgnoreWritesEnd(const char* file, int line);
}
#define TELL_THREAD_SANITIZER(what) Annotate##what(__FILE__, __LINE__)
#else
#define TELL_THREAD_SANITIZER(what)
#endif

namespace support {

// While this lives, ThreadSanitizer sees neither the locks that this thread takes nor the memory
// that it touches. A test's own lock would otherwise put threads in order, and so hide a race.
struct Unobserved {
  Unobserved() {
    TELL_THREAD_SANITIZER(IgnoreSyncBegin);
    TELL_THREAD_SANITIZER(IgnoreWritesBegin);
  }

  Unobserved(const Unobserved&) = delete;
  Unobserved& operator=(const Unobserved&) = delete;

  ~Unobserved() {
    TELL_THREAD_SANITIZER(IgnoreWritesEnd);
    TELL_THREAD_SANITIZER(IgnoreSyncEnd);
  }
};

}  // namespace support
