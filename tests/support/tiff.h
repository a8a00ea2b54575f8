#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/box_index.h"
#include "core/serial.h"

namespace bakewell {

/// A tag whose values are too long to lie in it.
struct TiffTag {
  uint16_t tag = 0;
  uint16_t type = 0;
  size_t count = 0;
  std::string bytes;
};

inline TiffTag tiff_tag(uint16_t tag, const std::string& text) { return {tag, 2, text.size() + 1, text + '\0'}; }

template <class T>
TiffTag tiff_tag(uint16_t tag, const std::vector<T>& values) {
  return {tag, std::is_floating_point_v<T> ? 12 : 3, values.size(), std::string(bytes_of(values))};
}

/// An uncompressed TIFF file of one channel, or RGB or CMYK if there are that many values.
template <class T>
std::string write_tiff(const std::vector<T>& values, Cell size, const std::string& nodata = "",
                       const std::vector<TiffTag>& more = {}) {
  std::string pixels(bytes_of(values));
  const size_t channels = values.size() / (static_cast<size_t>(size.x) * static_cast<size_t>(size.y));
  std::string tags;
  const auto add = [&](uint16_t tag, size_t value) {
    tags += to_bytes(tag, uint16_t{4}, uint32_t{1}, static_cast<uint32_t>(value));
  };
  add(256, size.x);
  add(257, size.y);
  add(258, 8 * sizeof(T));
  add(262, channels == 4 ? 5 : channels == 3 ? 2 : 1);
  add(273, 8);
  add(277, channels);
  add(278, size.y);
  add(279, pixels.size());
  add(339, std::is_floating_point_v<T> ? 3 : std::is_signed_v<T> ? 2 : 1);
  for (const TiffTag& own : more) {
    tags += to_bytes(own.tag, own.type, static_cast<uint32_t>(own.count), static_cast<uint32_t>(8 + pixels.size()));
    pixels += own.bytes;
  }
  // Up to three letters, which fit in the tag itself.
  if (!nodata.empty())
    tags += to_bytes(uint16_t{42113}, uint16_t{2}, static_cast<uint32_t>(nodata.size() + 1)) + nodata +
            std::string(4 - nodata.size(), '\0');
  return "II" + to_bytes(uint16_t{42}, static_cast<uint32_t>(8 + pixels.size())) + pixels +
         to_bytes(static_cast<uint16_t>(tags.size() / 12)) + tags + to_bytes(uint32_t{0});
}

}  // namespace bakewell
