// An exception that leaves a thread's function does not end just that thread. It calls
// std::terminate, and takes every other task with it. To live to report that, this program runs
// the faulty pool in a child process.

#ifdef _WIN32
#include <process.h>
#else
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <stdexcept>
#include <string_view>
#include <system_error>
#include <thread>

#include <workerpool/pool.hpp>

#include "gate.hpp"
#include "narration.hpp"

using pitfall::say;
using workerpool::Task;

struct ToyPool {
  ~ToyPool() {
    queue.close();
    first.join();
    second.join();
  }

  void submit(const Task& task) { queue.send(task); }

  void work() {
    // MISTAKE: nothing catches what a task throws. Put the call in a try block, with a catch (...)
    // that reports the error and lets the loop go on.
    for (Task& task : queue) task();
  }

  workerpool::Channel<Task> queue{3};
  std::thread first{[this] { work(); }};
  std::thread second{[this] { work(); }};
};

// As the default handler, but in the same words with every compiler.
[[noreturn]] void say_why_and_abort() {
  say("runtime", "finds no catch block, and calls std::terminate");
  std::abort();
}

// Task 1 holds one worker, so task 3 can run only if the worker of task 2 survives.
template <class Pool>
void submit_three_tasks(Pool& pool, support::Gate& finish) {
  pool.submit([&] {
    say("task 1", "starts a long job on one worker");
    finish.pass();
    say("task 1", "finishes");
  });
  finish.wait_for_arrivals(1);
  pool.submit([] {
    std::set_terminate(say_why_and_abort);  // Here, because MSVC keeps one for each thread.
    say("task 2", "throws on the other worker");
    throw std::runtime_error("bad input");
  });
  pool.submit([&] {
    say("task 3", "runs on the same worker as task 2");
    finish.open();
  });
}

constexpr int aborted = 128 + SIGABRT;  // The status that a shell shows for it.

[[noreturn]] void be_the_child() {
  // Ends as the signal would end it, but leaves no core file and opens no crash report.
  std::signal(SIGABRT, [](int) { std::_Exit(aborted); });
  {
    support::Gate finish;
    ToyPool pool;
    submit_three_tasks(pool, finish);
  }
  std::_Exit(EXIT_SUCCESS);
}

// Returns the child's status. Call before any thread has started: fork copies only the caller.
std::intptr_t run_the_child([[maybe_unused]] const char* this_program) {
#ifdef _WIN32
  const std::intptr_t status = _spawnlp(_P_WAIT, this_program, "child", "--child", nullptr);
  if (status != -1) return status;
#else
  const pid_t child = fork();
  if (child == 0) be_the_child();
  if (int status = 0; child > 0 && waitpid(child, &status, 0) > 0) {
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
#endif
  throw std::system_error(errno, std::generic_category(), "cannot run the child process");
}

bool toy_pool_kills_its_process(const char* this_program) {
  pitfall::heading("With the mistake: 2 workers, 3 tasks, in a child process");
  const std::intptr_t status = run_the_child(this_program);
  if (status == aborted) {
    say("observed", "the process was killed by SIGABRT");
  } else {
    say("observed", "the process ended with status ", status);
  }
  return status != 0;
}

void real_pool() {
  pitfall::heading("The real pool, which hands what a task throws to on_error");
  support::Gate finish;
  int errors = 0;
  workerpool::Pool pool(2, 3, [&](const std::exception_ptr& thrown) {
    try {
      std::rethrow_exception(thrown);
    } catch (const std::exception& error) {
      say("on_error", "receives \"", error.what(), '"');
      ++errors;
    }
  });
  submit_three_tasks(pool, finish);
  pool.close();
  say("observed", errors, " error was reported, and the process goes on");
}

int main(int argc, char** argv) {
  if (argc == 2 && std::string_view(argv[1]) == "--child") be_the_child();
  pitfall::title("one throwing task ends the whole process");
  const bool killed = toy_pool_kills_its_process(argv[0]);
  real_pool();
  pitfall::verdict(killed, "One task threw, and the whole process died with it.",
                   "The process survived the task that threw.");
}
