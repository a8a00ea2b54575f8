#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/errors.h"
#include "formats/big_endian.h"
#include "formats/height_file.h"
#include "formats/zlib_stream.h"

namespace bakewell {
namespace {

constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";
// Deflate packs no tighter than this, so a header that promises more is not to be given the memory.
constexpr size_t most_expansion = 1032;

[[noreturn]] void refuse() { throw FormatError("it is cut short or damaged"); }

uint32_t number_at(std::string_view bytes, size_t at) {
  return static_cast<uint32_t>(big_endian_number(bytes.substr(at, 4)));
}

struct Chunk {
  std::string_view type;
  std::string_view data;
};

Chunk take_chunk(std::string_view& bytes) {
  if (bytes.size() < 12 || number_at(bytes, 0) > bytes.size() - 12) refuse();
  const std::string_view body = bytes.substr(4, 4 + size_t{number_at(bytes, 0)});
  const bool is_critical = body[0] >= 'A' && body[0] <= 'Z';
  if (is_critical && libdeflate_crc32(0, body.data(), body.size()) != number_at(bytes, 4 + body.size())) refuse();
  bytes.remove_prefix(body.size() + 8);
  return {body.substr(0, 4), body.substr(4)};
}

int paeth(int left, int above, int corner) {
  const int to_left = std::abs(above - corner);
  const int to_above = std::abs(left - corner);
  const int to_corner = std::abs(left + above - 2 * corner);
  const int nearer = to_above <= to_corner ? above : corner;
  return to_left <= std::min(to_above, to_corner) ? left : nearer;
}

/// Calls `work` for runs of a length that the compiler knows, which it turns into vector instructions, and then for the
/// rest.
template <class Work>
void in_blocks(size_t size, const Work& work) {
  constexpr std::integral_constant<size_t, 32> block;
  size_t at = 0;
  for (; at + block <= size; at += block) work(at, block);
  work(at, size - at);
}

template <class Count>
void add_bytes(uint8_t* __restrict row, const uint8_t* __restrict above, Count count) {
  for (size_t i = 0; i < count; ++i) row[i] = static_cast<uint8_t>(row[i] + above[i]);
}

template <size_t SampleBytes, class Count>
void widen(uint16_t* __restrict samples, const uint8_t* __restrict row, Count count) {
  for (size_t x = 0; x < count; ++x)
    samples[x] = static_cast<uint16_t>(row[SampleBytes * x] << 8U | row[SampleBytes * x + SampleBytes - 1]);
}

template <size_t SampleBytes>
void unfilter(uint8_t filter, uint8_t* row, const uint8_t* above, size_t size) {
  const auto undo = [&](const auto& predict) {
    std::array<int, SampleBytes> left{};
    std::array<int, SampleBytes> corner{};
    for (size_t at = 0; at < size; at += SampleBytes) {
      for (size_t k = 0; k < SampleBytes; ++k) {
        const int up = above[at + k];
        left[k] = row[at + k] = static_cast<uint8_t>(row[at + k] + predict(left[k], up, corner[k]));
        corner[k] = up;
      }
    }
  };
  switch (filter) {
    case 0:
      return;
    case 1:
      return undo([](int left, int, int) { return left; });
    case 2:
      return in_blocks(size, [&](size_t at, auto count) { add_bytes(row + at, above + at, count); });
    case 3:
      return undo([](int left, int up, int) { return (left + up) / 2; });
    case 4:
      return undo([](int left, int up, int corner) { return paeth(left, up, corner); });
    default:
      refuse();
  }
}

template <size_t SampleBytes>
void decode(const std::string& packed, const PrepareMemory& prepare, HeightImage& image) {
  const size_t row_bytes = SampleBytes * static_cast<size_t>(image.width);
  const size_t size = (row_bytes + 1) * static_cast<size_t>(image.height);
  if (size > packed.size() * most_expansion) refuse();
  // Inflated into the end of the samples' own memory, where no row is overwritten before it has been read.
  const size_t sample_count = image.index(0, image.height);
  const size_t room = sample_count + static_cast<size_t>(image.height);
  image.samples.reserve(room);
  if (prepare) prepare(image.samples.data(), room * sizeof(uint16_t));
  image.samples.resize(room);
  uint8_t* next = reinterpret_cast<uint8_t*>(image.samples.data() + image.samples.size()) - size;
  if (!zlib_decompress(packed, next, size)) refuse();
  std::vector<uint8_t> row(row_bytes);
  std::vector<uint8_t> above(row_bytes);
  for (int y = 0; y < image.height; ++y, next += row_bytes + 1) {
    std::copy_n(next + 1, row_bytes, row.begin());
    unfilter<SampleBytes>(next[0], row.data(), above.data(), row_bytes);
    uint16_t* samples = &image.samples[image.index(0, y)];
    in_blocks(static_cast<size_t>(image.width),
              [&](size_t x, auto count) { widen<SampleBytes>(samples + x, row.data() + SampleBytes * x, count); });
    row.swap(above);
  }
  image.samples.resize(sample_count);
}

}  // namespace

std::optional<HeightFile> read_grey_png(std::string_view bytes, const PrepareMemory& prepare) {
  if (!bytes.starts_with(signature)) return std::nullopt;
  bytes.remove_prefix(signature.size());
  const auto [type, header] = take_chunk(bytes);
  if (type != "IHDR" || header.size() != 13) refuse();
  check_image_size(number_at(header, 0), number_at(header, 4));
  // After the depth come the colour type, compression, filtering and interlacing.
  if ((header[8] != 8 && header[8] != 16) || number_at(header, 9) != 0) return std::nullopt;
  HeightFile file{.image = {static_cast<int>(number_at(header, 0)), static_cast<int>(number_at(header, 4))},
                  .bits = header[8]};
  std::string packed;
  packed.reserve(bytes.size());
  if (prepare) prepare(packed.data(), bytes.size());
  for (Chunk chunk = take_chunk(bytes); chunk.type != "IEND"; chunk = take_chunk(bytes)) {
    if (chunk.type == "IDAT") packed += chunk.data;
    // The one grey that is transparent.
    if (chunk.type == "tRNS" && chunk.data.size() == 2) file.nodata = number_at(chunk.data, 0);
  }
  file.bits == 8 ? decode<1>(packed, prepare, file.image) : decode<2>(packed, prepare, file.image);
  return file;
}

}  // namespace bakewell
