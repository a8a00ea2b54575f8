#pragma once

namespace bakewell {

/// Follows the name of a file that has not been fetched, in a finding that lists files which are missing for any cause.
inline constexpr const char* unfetched_remark = " (it is a Git LFS pointer)";

}  // namespace bakewell
