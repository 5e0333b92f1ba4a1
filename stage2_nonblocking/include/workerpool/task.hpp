#pragma once

#include <functional>

namespace workerpool {

using Task = std::function<void()>;

}  // namespace workerpool
