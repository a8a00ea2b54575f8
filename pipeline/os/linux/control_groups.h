#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace bakewell {

/// The tightest limit of a process's control groups, of version 1 or 2. `membership` is as /proc/self/cgroup has it,
/// and `mounts` is the folder in which they are mounted.
std::optional<int64_t> cgroup_limit_bytes(const std::string& membership, const std::string& mounts);

}  // namespace bakewell
