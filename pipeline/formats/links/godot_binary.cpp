#include "formats/links/godot_binary.h"

#include <zstd.h>

#include <algorithm>

#include "formats/links/byte_reader.h"

namespace bakewell {
namespace {

std::string take_godot_text(ByteReader& reader) {
  const std::string_view text = reader.take(reader.uint32());
  return std::string(text.substr(0, text.find('\0')));
}

/// Empty for -1, which stands for none. The digits really do lack `z` and `9`.
std::string godot_uid_text(int64_t number) {
  constexpr std::string_view digits = "abcdefghijklmnopqrstuvwxy012345678";
  if (number < 0) return "";
  std::string text;
  for (auto rest = static_cast<uint64_t>(number); rest > 0; rest /= digits.size()) text += digits[rest % digits.size()];
  std::reverse(text.begin(), text.end());
  return "uid://" + text;
}

/// The start of what a compressed file holds after its mark, which is enough for any header.
std::string decompress_godot_start(ByteReader& reader) {
  constexpr uint64_t zstandard = 2;
  constexpr uint64_t most_bytes = 1U << 20U;
  if (reader.uint32() != zstandard) throw UnknownFormat("it is not compressed with Zstandard");
  const uint64_t block_bytes = reader.uint32();
  const uint64_t total_bytes = reader.uint32();
  if (block_bytes == 0 || block_bytes > most_bytes) throw FormatError("it is damaged");
  ByteReader sizes(reader.take(4 * (total_bytes / block_bytes + 1)));
  std::string bytes;
  while (bytes.size() < std::min(total_bytes, most_bytes)) {
    const std::string_view block = reader.take(sizes.uint32());
    const size_t start = bytes.size();
    bytes.resize(std::min(start + block_bytes, total_bytes));
    if (ZSTD_decompress(&bytes[start], bytes.size() - start, block.data(), block.size()) != bytes.size() - start)
      throw FormatError("it is damaged");
  }
  return bytes;
}

FileLinks read_godot_header(ByteReader& reader) {
  constexpr uint64_t newest_format = 6;
  constexpr uint64_t has_uids = 2;
  constexpr uint64_t has_script_class = 8;
  constexpr uint64_t reserved_bytes = 44;
  const bool is_big_endian = reader.uint32() != 0;
  reader.take(12);  // The size of its numbers, and the editor's version.
  if (reader.uint32() > newest_format || is_big_endian) throw UnknownFormat("it is binary, in a newer format");
  take_godot_text(reader);  // Its type.
  reader.take(8);
  // Godot 3 has zeros here.
  const uint64_t flags = reader.uint32();
  const auto own_uid = reader.number<int64_t>();
  FileLinks file{(flags & has_uids) != 0 ? godot_uid_text(own_uid) : ""};
  if ((flags & has_script_class) != 0) take_godot_text(reader);
  reader.take(reserved_bytes);
  for (uint64_t names = reader.uint32(); names > 0; --names) take_godot_text(reader);
  for (uint64_t left = reader.uint32(); left > 0; --left) {
    take_godot_text(reader);  // Its type.
    FileLink& link = file.links.emplace_back(FileLink{FileLink::Need::required, take_godot_text(reader)});
    if ((flags & has_uids) != 0) link.id = godot_uid_text(reader.number<int64_t>());
  }
  return file;
}

}  // namespace

FileLinks read_godot_binary(std::string_view bytes) {
  ByteReader reader(bytes);
  if (reader.take(4) == "RSRC") return read_godot_header(reader);
  const std::string start = decompress_godot_start(reader);
  ByteReader inner(start);
  return read_godot_header(inner);
}

}  // namespace bakewell
