#pragma once

// ThreadSanitizer finds a data race by seeing that nothing orders two accesses. The turns order
// everything, so they are hidden from it, and it is told of the order that the real thing gives.

#if defined(__SANITIZE_THREAD__)
#define EXPLORER_SANITIZED
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define EXPLORER_SANITIZED
#endif
#endif

#ifdef EXPLORER_SANITIZED
extern "C" {
void AnnotateIgnoreReadsBegin(const char* file, int line);
void AnnotateIgnoreReadsEnd(const char* file, int line);
void AnnotateIgnoreSyncBegin(const char* file, int line);
void AnnotateIgnoreSyncEnd(const char* file, int line);
void AnnotateHappensBefore(const char* file, int line, const void* token);
void AnnotateHappensAfter(const char* file, int line, const void* token);
}
#define EXPLORER_ANNOTATE(call) call
#else
#define EXPLORER_ANNOTATE(call)
#endif

namespace explore::engine {

// While one lives, the sanitizer sees neither this thread's reads and writes nor its locks. Every
// way into the engine makes one, and they do not nest.
class Unobserved {
 public:
  Unobserved() { hide(); }
  Unobserved(const Unobserved&) = delete;
  Unobserved& operator=(const Unobserved&) = delete;
  ~Unobserved() { show(); }

  // What this thread has done so far happens before what another does after `acquire(token)`.
  static void release([[maybe_unused]] const void* token) {
    show();
    EXPLORER_ANNOTATE(AnnotateHappensBefore("", 0, token));
    hide();
  }

  static void acquire([[maybe_unused]] const void* token) {
    show();
    EXPLORER_ANNOTATE(AnnotateHappensAfter("", 0, token));
    hide();
  }

 private:
  static void hide() {
    EXPLORER_ANNOTATE(AnnotateIgnoreReadsBegin("", 0));
    EXPLORER_ANNOTATE(AnnotateIgnoreSyncBegin("", 0));
  }

  static void show() {
    EXPLORER_ANNOTATE(AnnotateIgnoreSyncEnd("", 0));
    EXPLORER_ANNOTATE(AnnotateIgnoreReadsEnd("", 0));
  }
};

}  // namespace explore::engine
