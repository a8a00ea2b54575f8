#include "formats/height_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/errors.h"
#include "core/limits.h"
#include "geometry/terrain/tiles.h"

namespace bakewell {
namespace {

using Kind = HeightFile::Kind;

constexpr float no_ground = std::numeric_limits<float>::quiet_NaN();

/// Packed colours that are read by the wrong formula lie tens of kilometres out.
void check_encoding(const HeightImage& image, HeightFormat::Encoding encoding) {
  const auto is_unearthly = [](float height_m) { return !(height_m > -11'500 && height_m < 9'000); };
  const auto count = static_cast<size_t>(std::count_if(image.metres.begin(), image.metres.end(), is_unearthly));
  const auto sample = std::find_if(image.metres.begin(), image.metres.end(),
                                   [&](float height_m) { return is_unearthly(height_m) && height_m != -32768; });
  if (2 * count <= image.metres.size() || sample == image.metres.end()) return;
  throw FormatError(fmt::format("its ground lies at {:.0f} m, which none on Earth does; say `encoding: {}`", *sample,
                                encoding == HeightFormat::Encoding::terrarium ? "mapbox" : "terrarium"));
}

/// With a scale or an offset, whole numbers say their own metres.
void take_as_numbers(HeightFile& file) {
  for (const uint16_t sample : std::exchange(file.image.samples, {}))
    file.image.metres.push_back(static_cast<float>(file.bits == 8 ? sample / 257 : sample));
  file.kind = Kind::signed_samples;
}

void interpret_unsigned(HeightFile& file, const HeightFormat& format) {
  if (!format.range)
    throw FormatError(
        "its samples are whole numbers from 0, so its landscape needs `height` to say what metres they stand for");
  std::vector<uint16_t>& samples = file.image.samples;
  const double nodata = file.nodata.value_or(-1) * (file.bits == 8 ? 257 : 1);
  if (file.mask.empty() && (nodata < 0 || std::find(samples.begin(), samples.end(), nodata) == samples.end())) return;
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

double HeightUnit::factor(std::optional<double> declared_m) const {
  if (is_in_doubt() && !declared_m)
    throw FormatError(
        "its grid is not in metres, and it does not say what its heights are in; give its landscape `height_unit: "
        "feet`, `us_feet` or `metres`");
  // The two feet differ by a millimetre in 500 m.
  if (stated_m && declared_m && std::abs(*stated_m / *declared_m - 1) > 1e-5)
    throw FormatError(fmt::format(
        "it says that its heights are in units of {:g} m, and its landscape's `height_unit` says {:g} m; remove that "
        "key, or correct the file with `gdal_edit -units`",
        *stated_m, *declared_m));
  return stated_m ? 1 : declared_m.value_or(1);
}

bool is_usual_void(double value, double unit_m) {
  return !(std::abs(value * unit_m) < 32767) || value == -9999 || std::abs(value) == 32767 || value == -32768;
}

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
  if (format.encoding != HeightFormat::Encoding::grey) check_encoding(file.image, format.encoding);
  if (!format.range) {
    const double factor = file.unit.factor(format.unit_m ? format.unit_m : file.unit.of_grid_m);
    file.unit_m *= factor;
    file.offset_m *= factor;
    if (file.kind == Kind::unsigned_samples && (format.unit_m || file.unit_m != 1 || file.offset_m != 0))
      take_as_numbers(file);
  }
  file.kind == Kind::unsigned_samples ? interpret_unsigned(file, format) : interpret_numbers(file, format);
  for (size_t i = 0; i < file.mask.size(); ++i) {
    if (file.mask[i] == 0) file.image.metres[i] = no_ground;
  }
  // The key has always been the way to turn such a file, and must not now turn it back.
  if (format.flip_y && !(file.place && file.place->was_south_up)) flip_rows(file.image);
  return std::move(file.image);
}

}  // namespace bakewell
