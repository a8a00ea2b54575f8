#pragma once

#include <cstdint>

namespace bakewell {

/// The machine's memory, or less where a container or a batch system has set a limit.
int64_t usable_memory_bytes();

}  // namespace bakewell
