#include <bit>
#include <cmath>
#include <map>

#include "core/errors.h"
#include "core/text.h"
#include "formats/height_file.h"

// OpenImageIO reads a TIFF's samples, but passes over the tags that say where they lie and which are voids.

namespace bakewell {
namespace {

constexpr uint64_t orientation_tag = 274;
constexpr uint64_t pixel_scale_tag = 33550;
constexpr uint64_t transformation_tag = 34264;
constexpr uint64_t gdal_metadata_tag = 42112;
constexpr uint64_t tie_point_tag = 33922;
constexpr uint64_t geo_keys_tag = 34735;
constexpr uint64_t gdal_nodata_tag = 42113;

constexpr uint64_t model_type_key = 1024;
constexpr uint64_t raster_type_key = 1025;
constexpr uint64_t linear_units_key = 3076;
constexpr uint64_t vertical_units_key = 4099;
constexpr uint64_t geographic_model = 2;
constexpr uint64_t pixel_is_point = 2;

class TiffTags {
 public:
  explicit TiffTags(std::string_view bytes)
      : bytes_(bytes), big_endian_(bytes.starts_with("MM")), word_(number(bytes.substr(2, 2)) == 43 ? 8 : 4) {}

  /// The bytes of a tag of the first image; none if it lacks it.
  std::string_view find(uint64_t tag, size_t item_bytes) const {
    const uint64_t directory = number(part(word_, word_));
    const size_t count_bytes = word_ == 8 ? 8 : 2;
    const size_t entry_bytes = 4 + 2 * word_;
    const uint64_t count = number(part(directory, count_bytes));
    for (uint64_t i = 0; i < count; ++i) {
      const std::string_view entry = part(directory + count_bytes + i * entry_bytes, entry_bytes);
      if (number(entry.substr(0, 2)) != tag) continue;
      const uint64_t size = number(entry.substr(4, word_)) * item_bytes;
      return size <= word_ ? entry.substr(4 + word_, size) : part(number(entry.substr(4 + word_)), size);
    }
    return {};
  }

  bool is_upright() const { return number(find(orientation_tag, 2)) <= 1; }

  /// GDAL's `scale` or `offset` of the samples.
  std::optional<double> band_figure(const std::string& role) const {
    const std::string_view xml = find(gdal_metadata_tag, 1);
    const size_t start = xml.find('>', xml.find("role=\"" + role + "\""));
    return start == std::string_view::npos ? std::nullopt
                                           : parse_number(xml.substr(start + 1, xml.find('<', start) - start - 1));
  }

  std::vector<double> doubles(uint64_t tag) const {
    std::vector<double> values;
    for (std::string_view rest = find(tag, 8); !rest.empty(); rest.remove_prefix(8))
      values.push_back(std::bit_cast<double>(number(rest.substr(0, 8))));
    return values;
  }

  std::map<uint64_t, uint64_t> geo_keys() const {
    std::map<uint64_t, uint64_t> keys;
    const std::string_view all = find(geo_keys_tag, 2);
    for (size_t at = 8; at + 8 <= all.size(); at += 8) keys[number(all.substr(at, 2))] = number(all.substr(at + 6, 2));
    return keys;
  }

 private:
  std::string_view part(uint64_t at, uint64_t size) const {
    if (at > bytes_.size() || size > bytes_.size() - at) throw FormatError("it is cut short or damaged");
    return bytes_.substr(at, size);
  }

  uint64_t number(std::string_view digits) const {
    uint64_t value = 0;
    for (size_t i = 0; i < digits.size(); ++i)
      value = value << 8U | static_cast<uint8_t>(digits[big_endian_ ? i : digits.size() - 1 - i]);
    return value;
  }

  std::string_view bytes_;
  bool big_endian_;
  size_t word_;  ///< Of an offset: 8 bytes in a BigTIFF.
};

/// Of a unit, by its EPSG code.
double metres_in(uint64_t unit) {
  constexpr uint64_t foot = 9002;
  constexpr uint64_t survey_foot = 9003;
  return unit == foot ? 0.3048 : unit == survey_foot ? 1200.0 / 3937 : 1;
}

}  // namespace

void read_geotiff_tags(std::string_view bytes, HeightFile& file) {
  if (!bytes.starts_with("II") && !bytes.starts_with("MM")) return;
  const TiffTags tags(bytes);
  const std::string_view nodata = tags.find(gdal_nodata_tag, 1);
  file.nodata = parse_number(nodata.substr(0, nodata.find('\0')));
  std::map<uint64_t, uint64_t> keys = tags.geo_keys();
  if (!tags.is_upright()) throw FormatError("it is saved turned or mirrored, with a tag that says so; save it upright");
  file.unit_m = metres_in(keys[vertical_units_key]) * tags.band_figure("scale").value_or(1);
  file.offset_m = metres_in(keys[vertical_units_key]) * tags.band_figure("offset").value_or(0);
  if (!(std::abs(file.offset_m) < 1e6)) throw FormatError("the offset of its samples is out of range");
  std::vector<double> scale = tags.doubles(pixel_scale_tag);
  std::vector<double> tie = tags.doubles(tie_point_tag);
  if (const std::vector<double> matrix = tags.doubles(transformation_tag); matrix.size() == 16) {
    scale = {matrix[1] == 0 && matrix[4] == 0 ? matrix[0] : 0, -matrix[5]};
    tie = {0, 0, 0, matrix[3], matrix[7], 0};
  }
  if (scale.size() < 2) return;
  Georeference& place = file.place.emplace();
  const double unit_m = metres_in(keys[linear_units_key]);
  if (keys[model_type_key] == geographic_model || !(scale[0] * unit_m >= 0.05) ||
      !(std::abs(scale[0] - scale[1]) <= scale[0] * 1e-6))
    return;
  place.spacing_m = scale[0] * unit_m;
  const double to_centre = keys[raster_type_key] == pixel_is_point ? 0 : 0.5;
  if (tie.size() >= 6)
    place.origin = Vec2{tie[3] + (to_centre - tie[0]) * scale[0], -tie[4] + (to_centre - tie[1]) * scale[0]} * unit_m;
}

}  // namespace bakewell
