#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "core/errors.h"
#include "formats/height_file.h"

// A raw file says nothing of itself, but real ground is smooth, and is so only when it is read rightly.

namespace bakewell {
namespace {

constexpr size_t most_probes = 20'000;
// How many times smoother another reading must be to count against the declared one.
constexpr double smoother_by = 4;
constexpr int most_aspect = 8;

class Words {
 public:
  Words(std::string_view bytes, bool big_endian) : bytes_(bytes), big_endian_(big_endian) {}

  size_t count() const { return bytes_.size() / 2; }

  uint16_t operator[](size_t i) const {
    return static_cast<uint16_t>(static_cast<uint8_t>(bytes_[2 * i + size_t{!big_endian_}]) << 8U |
                                 static_cast<uint8_t>(bytes_[2 * i + size_t{big_endian_}]));
  }

  /// The mean change of slope between samples that lie `stride` apart, at the places that `counts` accepts.
  double roughness(size_t stride, const std::function<bool(size_t)>& counts = {}) const {
    double sum = 0;
    double probes = 0;
    for (size_t i = stride; i + stride < count(); i += (count() / most_probes) | 1U) {
      if (counts && !counts(i)) continue;
      ++probes;
      // Wrapped, so that signed samples that pass through zero are smooth too.
      const auto rise = [&](size_t to) { return static_cast<int16_t>((*this)[to] - (*this)[to - stride]); };
      sum += std::abs(rise(i + stride) - rise(i));
    }
    return sum / std::max(probes, 1.0);
  }

 private:
  std::string_view bytes_;
  bool big_endian_;
};

Cell size_of(std::string_view bytes, const HeightFormat& format) {
  const auto side = static_cast<int>(std::sqrt(bytes.size() / 2));
  const Cell size = format.size.value_or(Cell{side, side});
  const size_t needed = 2 * static_cast<size_t>(size.x) * static_cast<size_t>(size.y);
  if (bytes.size() != needed && format.size)
    throw FormatError(fmt::format("it has {} bytes, where {} by {} samples of 16 bits take {}", bytes.size(), size.x,
                                  size.y, needed));
  if (bytes.size() != needed)
    throw FormatError(
        fmt::format("its {} bytes are no square of 16-bit samples; if they are of 16 bits and it is not cut short, "
                    "give its landscape `size: [W, H]`",
                    bytes.size()));
  check_image_size(size.x, size.y);
  return size;
}

void check_byte_order(std::string_view bytes, size_t width, bool big_endian) {
  const auto is_inside_row = [&](size_t i) { return i % width > 0 && i % width + 1 < width; };
  const double declared = Words(bytes, big_endian).roughness(1, is_inside_row);
  const double other = Words(bytes, !big_endian).roughness(1, is_inside_row);
  // Eight bits that were saved in the high byte of each sample are smoother the wrong way round, and quite sound.
  bool low_bytes_vary = false;
  for (size_t i = size_t{big_endian}; i < bytes.size() && !low_bytes_vary; i += 2)
    low_bytes_vary = bytes[i] != bytes[size_t{big_endian}];
  if (!low_bytes_vary || declared <= smoother_by * other + 20) return;
  throw FormatError(fmt::format(
      "read as {}-endian it is noise, and the other way round it is smooth; give its landscape `byte_order: {}`",
      big_endian ? "big" : "little", big_endian ? "little" : "big"));
}

void check_width(const Words& words, Cell size) {
  const auto count = static_cast<int64_t>(words.count());
  int64_t best_width = size.x;
  double least = (words.roughness(size.x) - 20) / smoother_by;
  for (int64_t width = 2; width * width <= most_aspect * count && least > 0; ++width) {
    if (count % width != 0 || most_aspect * width * width < count || count / width < 16 ||
        words.roughness(width) >= least)
      continue;
    least = words.roughness(width);
    best_width = width;
  }
  if (best_width == size.x) return;
  throw FormatError(fmt::format(
      "at {} samples wide its rows do not follow on, and at {} they do; give its landscape `size: [{}, {}]`", size.x,
      best_width, best_width, count / best_width));
}

/// What the samples seem to be, if not unsigned ones of 16 bits.
const char* other_sample_type(const Words& words) {
  constexpr double noise = 10'000;
  const double even = words.roughness(2, [](size_t i) { return i % 2 == 0; });
  const double odd = words.roughness(2, [](size_t i) { return i % 2 == 1; });
  if (std::max(even, odd) > noise && std::min(even, odd) < noise / 100) return "32-bit floats";
  size_t wraps = 0;
  size_t near_pairs = 0;
  size_t equal_pairs = 0;
  std::array<bool, 256> high_bytes{};
  for (size_t i = 1; i < words.count(); ++i) {
    // From just above 0 to just under 65536 is a small step for a signed sample.
    const int step = std::abs(words[i] - words[i - 1]);
    wraps += size_t{step > 65000 && step < 65535};
    near_pairs += size_t{std::abs(words[i] / 256 - words[i] % 256) <= 4};
    equal_pairs += size_t{words[i] / 256 == words[i] % 256};
    high_bytes[words[i] / 256] = true;
  }
  if (wraps * wraps > words.count() / 4 && std::max(even, odd) < noise / 10) return "signed";
  const bool has_relief = std::count(high_bytes.begin(), high_bytes.end(), true) > 16;
  return has_relief && near_pairs > words.count() * 99 / 100 && equal_pairs < words.count() * 9 / 10 ? "of 8 bits"
                                                                                                     : nullptr;
}

Words checked_words(std::string_view bytes, Cell size, bool big_endian) {
  const Words words(bytes, big_endian);
  // Too few samples say nothing.
  if (words.count() < 256) return words;
  check_byte_order(bytes, static_cast<size_t>(size.x), big_endian);
  check_width(words, size);
  return words;
}

}  // namespace

HeightFile read_raw(std::string_view bytes, const HeightFormat& format) {
  const Cell size = size_of(bytes, format);
  const bool big_endian = format.big_endian.value_or(false);
  if (const char* type = bytes.size() < 512 ? nullptr : other_sample_type({bytes, big_endian}))
    throw FormatError(fmt::format("its samples seem to be {}; export unsigned ones of 16 bits, or a TIFF", type));
  const Words words = checked_words(bytes, size, big_endian);
  HeightFile file{.image = {size.x, size.y, std::vector<uint16_t>(words.count())}};
  for (size_t i = 0; i < words.count(); ++i) file.image.samples[i] = words[i];
  return file;
}

HeightFile read_hgt(std::string_view bytes, const HeightFormat& format) {
  const Cell size = size_of(bytes, format);
  const Words words = checked_words(bytes, size, format.big_endian.value_or(true));
  HeightFile file{.kind = HeightFile::Kind::signed_samples,
                  .image = {size.x, size.y, {}, std::vector<float>(words.count())},
                  .place = Georeference{}};
  for (size_t i = 0; i < words.count(); ++i) file.image.metres[i] = static_cast<int16_t>(words[i]);
  return file;
}

}  // namespace bakewell
