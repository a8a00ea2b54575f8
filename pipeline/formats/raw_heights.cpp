#include <fmt/format.h>

#include <algorithm>
#include <cmath>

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

  /// The mean change of slope between samples that lie `stride` apart.
  double roughness(size_t stride) const {
    double sum = 0;
    double probes = 0;
    for (size_t i = stride; i + stride < count(); i += (count() / most_probes) | 1U, ++probes) {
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
    throw FormatError(fmt::format(
        "its {} bytes are no square of 16-bit samples; if it is not cut short, give its landscape `size: [W, H]`",
        bytes.size()));
  check_image_size(size.x, size.y);
  return size;
}

void check_byte_order(std::string_view bytes, bool big_endian) {
  const double declared = Words(bytes, big_endian).roughness(1);
  const double other = Words(bytes, !big_endian).roughness(1);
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

Words checked_words(std::string_view bytes, Cell size, bool big_endian) {
  const Words words(bytes, big_endian);
  // Too few samples say nothing.
  if (words.count() < 256) return words;
  check_byte_order(bytes, big_endian);
  check_width(words, size);
  return words;
}

}  // namespace

HeightFile read_raw(std::string_view bytes, const HeightFormat& format) {
  const Cell size = size_of(bytes, format);
  const Words words = checked_words(bytes, size, format.big_endian.value_or(false));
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
