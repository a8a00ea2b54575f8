#pragma once

#include <cstdint>
#include <string>

namespace bakewell {

int64_t wall_clock_ns();
int64_t steady_clock_ns();
inline double seconds_since(int64_t steady_ns) { return static_cast<double>(steady_clock_ns() - steady_ns) / 1e9; }
/// YYYY-MM-DD, in UTC.
std::string today();
void sleep_for(double seconds);

}  // namespace bakewell
