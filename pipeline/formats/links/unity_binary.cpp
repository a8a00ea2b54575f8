#include "formats/links/unity_binary.h"

#include <fmt/format.h>

#include "formats/big_endian.h"
#include "formats/links/byte_reader.h"
#include "formats/links/file_links.h"

namespace bakewell {
namespace {

// From Unity 5.0 to Unity 6.
constexpr uint64_t oldest_unity_format = 14;
constexpr uint64_t newest_unity_format = 22;
constexpr uint64_t unity_hash_bytes = 16;

void skip_unity_type(ByteReader& reader, uint64_t format, bool has_trees) {
  constexpr int32_t script_class = 114;
  const auto class_number = reader.number<int32_t>();
  if (format >= 16) reader.take(1);
  if (format >= 17) reader.take(2);
  if (format >= 16 ? class_number == script_class : class_number < 0) reader.take(unity_hash_bytes);
  reader.take(unity_hash_bytes);
  if (!has_trees) return;
  const uint64_t node_count = reader.uint32();
  reader.take(reader.uint32() + node_count * (format >= 19 ? 32 : 24));
  if (format >= 21) reader.take(4 * reader.uint32());
}

void skip_unity_object(ByteReader& reader, uint64_t format) {
  reader.align_to(4);
  reader.take(format >= 22 ? 24 : 20);  // Its number, place, size and type.
  if (format < 16) reader.take(2);
  if (format < 17) reader.take(2);
  if (format == 15 || format == 16) reader.take(1);
}

/// The low half of each byte is written first.
std::string unity_guid_text(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes)
    text += fmt::format("{:x}{:x}", static_cast<uint8_t>(byte) % 16, static_cast<uint8_t>(byte) / 16);
  return text;
}

}  // namespace

Names guids_in_unity_binary(std::string_view bytes) {
  ByteReader reader(bytes);
  const uint64_t format = big_endian_number(reader.take(16).substr(8, 4));
  const bool is_big_endian = reader.take(4).front() != 0;
  if (format == 0) throw FormatError("it is damaged");
  if (format < oldest_unity_format || format > newest_unity_format || is_big_endian)
    throw UnknownFormat(fmt::format("it is binary, in Unity's format number {}", format));
  if (format >= 22) reader.take(28);  // Its sizes again, in 64 bits.
  reader.text_before_zero();          // The editor's version.
  reader.take(4);                     // The platform.
  const bool has_trees = reader.take(1).front() != 0;
  for (uint64_t left = reader.uint32(); left > 0; --left) skip_unity_type(reader, format, has_trees);
  for (uint64_t left = reader.uint32(); left > 0; --left) skip_unity_object(reader, format);
  for (uint64_t scripts = reader.uint32(); scripts > 0; --scripts) {
    reader.take(4);
    reader.align_to(4);
    reader.take(8);
  }
  Names guids;
  for (uint64_t left = reader.uint32(); left > 0; --left) {
    reader.text_before_zero();
    std::string guid = unity_guid_text(reader.take(unity_hash_bytes));
    reader.take(4);
    reader.text_before_zero();
    if (!is_built_into_unity(guid)) guids.push_back(std::move(guid));
  }
  return guids;
}

}  // namespace bakewell
