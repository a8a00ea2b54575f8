#include "formats/osm/elements.h"

#include <fmt/format.h>

#include <cmath>

#include "core/errors.h"
#include "core/text.h"

namespace bakewell {

std::optional<OsmType> osm_type_named(std::string_view word) {
  if (word == "node") return OsmType::node;
  if (word == "way") return OsmType::way;
  if (word == "relation") return OsmType::relation;
  return std::nullopt;
}

OsmPlace OsmPlace::at(double longitude_deg, double latitude_deg) {
  if (!(std::abs(longitude_deg) <= 180 && std::abs(latitude_deg) <= 90))
    throw FormatError(
        fmt::format("longitude {:g} and latitude {:g} are no place on Earth", longitude_deg, latitude_deg));
  return {static_cast<int32_t>(std::lround(longitude_deg * 1e7)),
          static_cast<int32_t>(std::lround(latitude_deg * 1e7))};
}

void check_overpass_remark(std::string_view remark) {
  if (remark.find("error") == std::string_view::npos) return;
  throw FormatError(fmt::format("Overpass did not finish it ({}); ask again, for less or with a longer `timeout`",
                                trimmed(remark).substr(0, 200)));
}

}  // namespace bakewell
