#include "formats/height_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/errors.h"
#include "core/limits.h"
#include "geometry/terrain/tiles.h"

namespace bakewell {
namespace {

using Kind = HeightFile::Kind;

constexpr float no_ground = std::numeric_limits<float>::quiet_NaN();

/// The values that tools write for a void without declaring them. No ground on Earth or Mars lies at any of them.
bool is_usual_void(double value, double unit_m) {
  return !(std::abs(value * unit_m) < 32767) || value == -9999 || std::abs(value) == 32767 || value == -32768;
}

void interpret_unsigned(HeightFile& file, const HeightFormat& format) {
  if (!format.range)
    throw FormatError(
        "its samples are whole numbers from 0, so its landscape needs `height` to say what metres they stand for");
  std::vector<uint16_t>& samples = file.image.samples;
  const double nodata = file.nodata.value_or(-1) * (file.bits == 8 ? 257 : 1);
  if (nodata < 0 || std::find(samples.begin(), samples.end(), nodata) == samples.end()) return;
  for (const uint16_t sample : samples)
    file.image.metres.push_back(
        sample == nodata ? no_ground
                         : static_cast<float>(mix(format.range->lowest_m, format.range->highest_m, sample / 65535.0)));
  samples = {};
}

void interpret_numbers(HeightFile& file, const HeightFormat& format) {
  if (format.range && file.kind == Kind::signed_samples)
    throw FormatError(
        "its samples are metres already, so its landscape's `height` has no meaning for it; remove that key");
  for (float& value : file.image.metres) {
    // A declared value may have been printed with fewer digits than a float has.
    if (is_usual_void(value, file.unit_m) ||
        (file.nodata && std::abs(value - *file.nodata) <= std::abs(*file.nodata) * 1e-6)) {
      value = no_ground;
    } else if (!format.range) {
      value = static_cast<float>(value * file.unit_m + file.offset_m) + 0.0F;
    } else if (value >= -1 && value <= 2) {
      value = static_cast<float>(mix(format.range->lowest_m, format.range->highest_m, value));
    } else {
      throw FormatError(fmt::format(
          "it holds the value {:g}, where `height` expects floats from 0 to 1; if they are metres, remove that key",
          value));
    }
  }
}

}  // namespace

void check_image_size(int64_t width, int64_t height) {
  if (std::max(width, height) > most_image_side)
    throw FormatError(fmt::format("it is {} by {} samples, and the limit is {} a side; cut it into tiles", width,
                                  height, most_image_side));
  if (std::min(width, height) < 2) throw FormatError("it is under 2 samples across");
}

HeightImage interpret(HeightFile file, const HeightFormat& format) {
  check_image_size(file.image.width, file.image.height);
  if (format.size && *format.size != Cell{file.image.width, file.image.height}) {
    throw FormatError(fmt::format("it is {} by {} samples, and its landscape says `size: [{}, {}]`", file.image.width,
                                  file.image.height, format.size->x, format.size->y));
  }
  if (format.nodata) file.nodata = format.nodata;
  file.kind == Kind::unsigned_samples ? interpret_unsigned(file, format) : interpret_numbers(file, format);
  if (format.flip_y) flip_rows(file.image);
  return std::move(file.image);
}

}  // namespace bakewell
