#pragma once

namespace workerpool {

// The answer to an offer. `full` may be worth another try; `closed` is not.
enum class Status { ok, full, closed };

}  // namespace workerpool
