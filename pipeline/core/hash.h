#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/ids.h"
#include "core/serial.h"

namespace bakewell {

/// SHA-256. All zeros stands for "nothing there".
struct Hash {
  std::array<uint8_t, 32> bytes{};

  std::string hex() const;
  static std::optional<Hash> from_hex(std::string_view text);
  friend auto operator<=>(const Hash&, const Hash&) = default;
};

Hash hash_bytes(std::string_view bytes);

/// In lower-case hex. Only to compare with what other tools have recorded.
std::string md5_hex(std::string_view bytes);

template <class... Values>
Hash hash_values(const Values&... values) {
  return hash_bytes(to_bytes(values...));
}

/// Something that a step looked at, and the hash of what it saw.
struct Read {
  ReadId id;
  Hash hash;
  friend auto operator<=>(const Read&, const Read&) = default;
};

}  // namespace bakewell
