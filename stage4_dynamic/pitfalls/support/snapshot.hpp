#pragma once

#include <cstddef>
#include <iomanip>
#include <string>
#include <vector>

#include "narration.hpp"

// How things stand between two steps of a race. The race page is drawn from these.
namespace pitfall {

struct Reading {
  std::string name;
  std::string value;
};

struct Place {
  std::string thread;
  std::size_t line = 0;  // Where it last paused or fell asleep. 0 until it does.
  std::string waits_for{};
  bool finished = false;
};

struct Snapshot {
  std::vector<std::string> said;  // By the step that led here.
  std::vector<Place> places;
  std::vector<Reading> variables;
  std::vector<Reading> locks;  // The value is the holder's letter, or empty.
};

inline std::string json(const std::string& words) {
  return text(std::quoted(words));
}

inline std::string json(const Reading& reading) {
  return text('[', json(reading.name), ',', json(reading.value), ']');
}

inline std::string json(const Place& place) {
  return text(R"({"thread":)", json(place.thread), R"(,"line":)", place.line, R"(,"waits_for":)",
              json(place.waits_for), R"(,"finished":)", std::boolalpha, place.finished, '}');
}

template <class T>
std::string json(const std::vector<T>& items) {
  std::string list;
  for (const T& item : items) list += (list.empty() ? "" : ",") + json(item);
  return '[' + list + ']';
}

inline std::string json(const Snapshot& snapshot) {
  return text(R"({"said":)", json(snapshot.said), R"(,"places":)", json(snapshot.places),
              R"(,"variables":)", json(snapshot.variables), R"(,"locks":)", json(snapshot.locks),
              '}');
}

}  // namespace pitfall
