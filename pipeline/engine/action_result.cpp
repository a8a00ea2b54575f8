#include "engine/action_result.h"

#include "core/protobuf.h"

// Four fields of protobuf do not earn its compiler and library.

namespace bakewell {
namespace {

constexpr uint64_t output_files_field = 2;
constexpr uint64_t path_field = 1;
constexpr uint64_t digest_field = 2;
constexpr uint64_t hash_field = 1;
constexpr uint64_t size_field = 2;

enum WireType : uint64_t { wire_number = 0, wire_sized = 2 };

std::string varint(uint64_t value) {
  std::string bytes;
  for (; value >= 0x80; value >>= 7U) bytes += static_cast<char>(value | 0x80U);
  return bytes + static_cast<char>(value);
}

std::string sized_field(uint64_t field, const std::string& bytes) {
  return varint(field << 3U | wire_sized) + varint(bytes.size()) + bytes;
}

void read_digest(std::string_view digest, ListedBlob& blob) {
  while (!digest.empty()) {
    const ProtobufField field = take_protobuf_field(digest);
    if (field.number == hash_field) blob.hash = Hash::from_hex(field.bytes).value_or(Hash{});
    if (field.number == size_field) blob.size = field.value;
  }
}

ListedBlob read_output_file(std::string_view file) {
  ListedBlob blob;
  while (!file.empty()) {
    const ProtobufField field = take_protobuf_field(file);
    if (field.number == path_field) blob.path = field.bytes;
    if (field.number == digest_field) read_digest(field.bytes, blob);
  }
  if (blob.path.empty() || blob.hash == Hash{}) throw FormatError("a file has no path or no hash");
  return blob;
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
  while (!message.empty()) {
    const ProtobufField field = take_protobuf_field(message);
    if (field.number == output_files_field) blobs.push_back(read_output_file(field.bytes));
  }
  return blobs;
}

}  // namespace bakewell
