#include "core/protobuf.h"

#include "core/errors.h"

namespace bakewell {
namespace {

[[noreturn]] void refuse_message() { throw FormatError("one of its blocks is damaged"); }

uint64_t take_varint(std::string_view& bytes) {
  uint64_t value = 0;
  for (unsigned shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    const auto byte = static_cast<uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    value |= uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return value;
  }
  refuse_message();
}

std::string_view take_bytes(std::string_view& bytes, uint64_t count) {
  if (count > bytes.size()) refuse_message();
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

}  // namespace

void ProtobufField::append_to(std::vector<uint64_t>& values) const {
  if (is_varint) values.push_back(value);
  for (std::string_view rest = bytes; !rest.empty();) values.push_back(take_varint(rest));
}

ProtobufField take_protobuf_field(std::string_view& message) {
  enum WireType : uint64_t { varint = 0, fixed_64 = 1, with_length = 2, fixed_32 = 5 };
  const uint64_t key = take_varint(message);
  const uint64_t number = key >> 3U;
  switch (key & 7U) {
    case varint:
      return {.number = number, .value = take_varint(message), .is_varint = true};
    case fixed_64:
      return {.number = number, .bytes = take_bytes(message, 8)};
    case fixed_32:
      return {.number = number, .bytes = take_bytes(message, 4)};
    case with_length: {
      const uint64_t length = take_varint(message);
      return {.number = number, .bytes = take_bytes(message, length)};
    }
    default:
      refuse_message();
  }
}

std::vector<int64_t> undo_deltas(const std::vector<uint64_t>& deltas) {
  std::vector<int64_t> values;
  values.reserve(deltas.size());
  // Unsigned, so that a damaged file wraps round.
  uint64_t sum = 0;
  for (const uint64_t delta : deltas) {
    sum += static_cast<uint64_t>(undo_zigzag(delta));
    values.push_back(static_cast<int64_t>(sum));
  }
  return values;
}

}  // namespace bakewell
