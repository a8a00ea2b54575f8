#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/terrain/height_format.h"
#include "geometry/terrain/layout.h"

// Readers of heightmaps. Each throws FormatError, and checks a size before it takes the memory for it.

namespace bakewell {

/// Where a file says that it lies.
struct Georeference {
  std::optional<double> spacing_m;  ///< Absent where its cells are in degrees, or are not squares with north up.
  std::optional<Vec2> origin;       ///< Of its first sample, with northings negated.
  std::string stretched_by;         ///< Its projection, if the cells are far from their true size there.
  bool was_south_up = false;        ///< Its rows have been turned.
};

inline constexpr double foot_m = 0.3048;
inline constexpr double us_survey_foot_m = 1200.0 / 3937;

/// What a file says of the unit of its heights.
struct HeightUnit {
  std::optional<double> stated_m;
  std::optional<double> of_grid_m;  ///< Where it states none, and its grid is not in metres or degrees.

  bool is_in_doubt() const { return of_grid_m.has_value(); }
  /// What its heights must be multiplied by, beyond any unit that it states. `declared_m` is its landscape's
  /// `height_unit`. Throws FormatError where that is needed and missing, or is not what the file states.
  double factor(std::optional<double> declared_m) const;
};

/// A heightmap's samples as they were saved, before any manifest gives them a meaning.
struct HeightFile {
  enum class Kind { unsigned_samples, signed_samples, floats };

  Kind kind = Kind::unsigned_samples;
  HeightImage image;  ///< Unsigned samples are stretched to 16 bits. The others are in `metres`, whatever they mean.
  int bits = 16;
  std::optional<double> nodata;
  std::optional<Georeference> place;
  double unit_m = 1;  ///< Of a sample that is not scaled to a range, after which `offset_m` is added.
  double offset_m = 0;
  std::vector<uint8_t> mask;  ///< 0 at a void. Empty for none.
  HeightUnit unit;
};

/// The values that tools write for a void without declaring them. No ground on Earth or Mars lies at any of them.
bool is_usual_void(double value, double unit_m);

void check_image_size(int64_t width, int64_t height);

/// Is told of memory that is about to be filled.
using PrepareMemory = std::function<void(void* memory, size_t bytes)>;

/// Nothing unless it is the usual kind, plain grey of 8 or 16 bits, which this reads faster than any library.
std::optional<HeightFile> read_grey_png(std::string_view bytes, const PrepareMemory& prepare = {});
/// `.r16` and `.raw`.
HeightFile read_raw(std::string_view bytes, const HeightFormat& format);
/// SRTM's `.hgt`.
HeightFile read_hgt(std::string_view bytes, const HeightFormat& format);
/// ESRI's `.asc`, in the one form that GDAL reads. It would take a wrong word for 0, and pass over values that are
/// left.
std::string checked_ascii_grid(std::string_view bytes);

/// The heights that a file stands for, with its voids marked.
HeightImage interpret(HeightFile file, const HeightFormat& format);

}  // namespace bakewell
