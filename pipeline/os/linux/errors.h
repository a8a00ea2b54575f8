#pragma once

#include <cerrno>
#include <system_error>

namespace bakewell {

/// Of a call that gives a negative number and sets `errno`.
inline std::error_code error_of(long result) { return {result < 0 ? errno : 0, std::generic_category()}; }

}  // namespace bakewell
