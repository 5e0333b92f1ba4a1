#include <explorer.hpp>

SCENARIO("A thread runs") {
  bool ran = false;
  explore::Thread thread("thread", [&] { ran = true; });
  thread.join();
  explore::check(ran, "the thread has run when join returns");
}
