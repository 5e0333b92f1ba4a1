#pragma once

#include <functional>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "../primitives.hpp"

namespace explore::engine {

// One thread of a run.
struct Actor {
  int number = 0;
  std::string name;
  bool of_subject = false;  // The code under test started it.
  std::thread thread;
  std::unique_ptr<Body> body;
  std::vector<std::unique_ptr<Body>> last_words;
  bool ended = false;
  bool joined = false;

  // It can move if it has no `ready`, if that holds, or if its deadline has come.
  const std::function<bool()>* ready = nullptr;
  Time deadline = never;
  bool settling = false;  // It moves only when no other can.
  std::string waits;
  Site site;

  const void* channel = nullptr;  // What it sleeps on, until it is notified.
  bool in_wait = false;           // The unlock and the lock that follow belong to a wait.

  int rank = 0;  // When a thread stops, the lowest rank goes next.
  int passed_over = 0;
  int choices = 0;
  int steps = 0;
  int timeouts = 0;
  int clock_reads = 0;  // Since it last slept.
};

}  // namespace explore::engine
