#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace bakewell {

/// One field of a Protocol Buffers message. A repeated one comes once for each item, or once for a packed run of them.
struct ProtobufField {
  uint64_t number = 0;
  uint64_t value = 0;  ///< Of a varint.
  std::string_view bytes;
  bool is_varint = false;

  /// Adds its varints, whether they are packed or not.
  void append_to(std::vector<uint64_t>& values) const;
};

/// Throws FormatError at a message that is cut short, or at a wire type that is no longer in use.
ProtobufField take_protobuf_field(std::string_view& message);

inline int64_t undo_zigzag(uint64_t value) { return static_cast<int64_t>((value >> 1U) ^ (0 - (value & 1U))); }

/// From zigzag-coded differences.
std::vector<int64_t> undo_deltas(const std::vector<uint64_t>& deltas);

}  // namespace bakewell
