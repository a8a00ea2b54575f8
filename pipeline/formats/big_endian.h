#pragma once

#include <cassert>
#include <cstdint>
#include <string_view>

namespace bakewell {

/// The number that those bytes spell, with the highest first.
inline uint64_t big_endian_number(std::string_view bytes) {
  assert(bytes.size() <= sizeof(uint64_t));
  uint64_t number = 0;
  for (const char byte : bytes) number = number << 8U | static_cast<uint8_t>(byte);
  return number;
}

}  // namespace bakewell
