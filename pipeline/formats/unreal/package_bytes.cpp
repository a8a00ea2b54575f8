#include "formats/unreal/package_bytes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "core/encoding.h"
#include "core/errors.h"
#include "core/limits.h"
#include "core/text.h"

namespace bakewell {

static_assert(std::endian::native == std::endian::little, "Numbers are copied as they are saved");

PackageBytes::PackageBytes(std::string_view all)
    : PackageBytes(static_cast<int64_t>(all.size()),
                   [all](int64_t offset, char* into, size_t count) { all.copy(into, count, offset); }) {}

std::string_view PackageBytes::from(int64_t offset, int64_t count, int64_t piece_bytes) {
  constexpr size_t pieces_searched = 4;
  const auto rest_of = [&](const Piece& piece) {
    return std::string_view(piece.bytes.get(), piece.size).substr(offset - piece.offset);
  };
  for (size_t back = 1; back <= std::min(pieces_.size(), pieces_searched); ++back) {
    const Piece& piece = pieces_[pieces_.size() - back];
    if (offset >= piece.offset && offset + count <= piece.offset + piece.size) return rest_of(piece);
  }
  const int64_t size = std::min(std::max(count, piece_bytes), size_ - offset);
  bytes_read_ += size;
  if (bytes_read_ > most_package_bytes_read)
    throw FormatError("its tables are larger than the limit of " + size_text(most_package_bytes_read));
  Piece piece{offset, size, std::make_unique_for_overwrite<char[]>(size)};  // NOLINT(modernize-avoid-c-arrays)
  read_part_(offset, piece.bytes.get(), size);
  return rest_of(pieces_.emplace_back(std::move(piece)));
}

std::string SavedText::text() const { return is_utf16 ? transcode(bytes, "UTF-16LE") : to_utf8(bytes); }

PackageCursor::PackageCursor(PackageBytes& bytes, int64_t start, int64_t end, const char* part)
    : bytes_(&bytes), at_(start), end_(end), part_(part) {
  if (start < 0 || start > end || end > bytes.size()) fail();
}

int32_t PackageCursor::count(int64_t item_bytes) {
  const int32_t items = int32();
  if (items < 0 || items * item_bytes > left()) fail();
  return items;
}

SavedText PackageCursor::text() { return text_within(end_); }

SavedText PackageCursor::text_within(int64_t most_bytes) {
  const int64_t length = int32();
  const int64_t unit_bytes = length < 0 ? 2 : 1;
  const int64_t size = length < 0 ? -2 * length : length;
  if (size == 0 || size > most_bytes) {
    skip(size);
    return {};
  }
  return {take(size).substr(0, size - unit_bytes), length < 0};
}

std::string PackageCursor::guid() {
  const auto words = number<std::array<uint32_t, 4>>();
  return fmt::format("{:08X}{:08X}{:08X}{:08X}", words[0], words[1], words[2], words[3]);
}

PackageCursor PackageCursor::part(int64_t count) {
  PackageCursor own = *this;
  skip(count);
  own.end_ = at_;
  return own;
}

void PackageCursor::fail() const {
  throw FormatError(fmt::format("it is damaged or cut short, in {} near byte {}", part_, at_));
}

}  // namespace bakewell
