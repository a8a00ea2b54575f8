#pragma once

#include <cstddef>
#include <cstdint>

// The most that Bakewell takes in. Each is checked before the memory for it is taken. docs/formats.md lists them.

namespace bakewell {

inline constexpr int64_t most_source_bytes = int64_t{2} << 30U;
inline constexpr int64_t most_yaml_bytes = int64_t{32} << 20U;
inline constexpr int64_t most_point_file_bytes = int64_t{256} << 20U;
inline constexpr int64_t most_package_bytes_read = int64_t{256} << 20U;
inline constexpr size_t most_name_bytes = 200;
inline constexpr int most_image_side = 32769;
inline constexpr int most_tiles_a_side = 256;
inline constexpr size_t most_triangles = 20'000'000;
inline constexpr size_t most_csv_row_bytes = size_t{1} << 20U;
inline constexpr size_t most_collada_nodes = 200'000;
inline constexpr size_t most_collada_depth = 1000;
inline constexpr size_t most_points = 2'000'000;
inline constexpr size_t most_osm_nodes = 100'000'000;
inline constexpr size_t most_osm_block_bytes = size_t{32} << 20U;
inline constexpr double most_coordinate = 1e9;

}  // namespace bakewell
