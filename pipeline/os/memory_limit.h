#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace bakewell {

/// The machine's memory, or less where a container or a batch system has set a limit.
int64_t usable_memory_bytes();

/// The tightest limit of a process's control groups, of version 1 or 2. `membership` is as /proc/self/cgroup has it,
/// and `mounts` is the folder in which they are mounted.
std::optional<int64_t> cgroup_limit_bytes(const std::string& membership, const std::string& mounts);

}  // namespace bakewell
