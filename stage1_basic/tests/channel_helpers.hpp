#pragma once

#include <optional>
#include <utility>
#include <vector>

#include <workerpool/channel.hpp>

#include "support/watchdog.hpp"

// Channel's blocking calls, under names that the watchdog can report.
namespace support {

template <class T>
bool send(workerpool::Channel<T>& channel, T value) {
  const WaitingFor waiting("send to return");
  return channel.send(std::move(value));
}

template <class T>
std::optional<T> receive(workerpool::Channel<T>& channel) {
  const WaitingFor waiting("receive to return");
  return channel.receive();
}

// Closes the channel and returns what was in it.
inline std::vector<int> close_and_drain(workerpool::Channel<int>& channel) {
  channel.close();
  std::vector<int> values;
  while (const std::optional<int> value = receive(channel)) values.push_back(*value);
  return values;
}

}  // namespace support
