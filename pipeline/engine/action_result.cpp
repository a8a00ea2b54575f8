#include "engine/action_result.h"

// Four fields of protobuf do not earn its compiler and library.

namespace bakewell {
namespace {

constexpr uint64_t output_files_field = 2;
constexpr uint64_t path_field = 1;
constexpr uint64_t digest_field = 2;
constexpr uint64_t hash_field = 1;
constexpr uint64_t size_field = 2;

enum WireType : uint64_t { wire_number = 0, wire_eight_bytes = 1, wire_sized = 2, wire_four_bytes = 5 };

std::string varint(uint64_t value) {
  std::string bytes;
  for (; value >= 0x80; value >>= 7U) bytes += static_cast<char>(value | 0x80U);
  return bytes + static_cast<char>(value);
}

std::string sized_field(uint64_t field, const std::string& bytes) {
  return varint(field << 3U | wire_sized) + varint(bytes.size()) + bytes;
}

uint64_t take_varint(std::string_view& bytes) {
  uint64_t value = 0;
  for (unsigned shift = 0; shift < 64; shift += 7) {
    uint8_t byte = 0;
    serial::read(bytes, byte);
    value |= uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return value;
  }
  throw FormatError("a number is too long");
}

/// Gives `visit` each field's number, and its value as a number or as bytes.
template <class Visit>
void for_each_field(std::string_view message, const Visit& visit) {
  while (!message.empty()) {
    const uint64_t tag = take_varint(message);
    uint64_t number = 0;
    uint64_t size = 0;
    switch (tag % 8) {
      case wire_number:
        number = take_varint(message);
        break;
      case wire_sized:
        size = take_varint(message);
        break;
      case wire_eight_bytes:
        size = 8;
        break;
      case wire_four_bytes:
        size = 4;
        break;
      default:
        throw FormatError("a field is of no known type");
    }
    if (size > message.size()) throw FormatError("a field is cut short");
    visit(tag / 8, number, message.substr(0, size));
    message.remove_prefix(size);
  }
}

void read_digest(std::string_view digest, ListedBlob& blob) {
  for_each_field(digest, [&](uint64_t field, uint64_t number, std::string_view bytes) {
    if (field == hash_field) blob.hash = Hash::from_hex(bytes).value_or(Hash{});
    if (field == size_field) blob.size = number;
  });
}

}  // namespace

std::string write_action_result(const std::vector<ListedBlob>& blobs) {
  std::string message;
  for (const ListedBlob& blob : blobs) {
    const std::string digest =
        sized_field(hash_field, blob.hash.hex()) + varint(size_field << 3U | wire_number) + varint(blob.size);
    message += sized_field(output_files_field, sized_field(path_field, blob.path) + sized_field(digest_field, digest));
  }
  return message;
}

std::vector<ListedBlob> read_action_result(std::string_view message) {
  std::vector<ListedBlob> blobs;
  for_each_field(message, [&](uint64_t outer_field, uint64_t, std::string_view file) {
    if (outer_field != output_files_field) return;
    ListedBlob blob;
    for_each_field(file, [&](uint64_t field, uint64_t, std::string_view bytes) {
      if (field == path_field) blob.path = bytes;
      if (field == digest_field) read_digest(bytes, blob);
    });
    if (blob.path.empty() || blob.hash == Hash{}) throw FormatError("a file has no path or no hash");
    blobs.push_back(std::move(blob));
  });
  return blobs;
}

}  // namespace bakewell
