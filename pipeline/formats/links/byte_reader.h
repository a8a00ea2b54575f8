#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

#include "core/errors.h"

namespace bakewell {

/// Reads a little-endian file in order. Throws FormatError at its end.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : bytes_(bytes) {}

  std::string_view take(uint64_t count) {
    if (count > bytes_.size() - at_) throw FormatError("it is cut short or damaged");
    at_ += count;
    return bytes_.substr(at_ - count, count);
  }

  template <class Number>
  Number number() {
    Number value{};
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }

  uint64_t uint32() { return number<uint32_t>(); }
  /// Without the zero that ends it.
  std::string_view text_before_zero() {
    const std::string_view text = take(bytes_.find('\0', at_) - at_);
    take(1);
    return text;
  }
  void align_to(size_t size) { take((size - at_ % size) % size); }

 private:
  std::string_view bytes_;
  size_t at_ = 0;
};

}  // namespace bakewell
