#include <fmt/format.h>

#include <array>
#include <cmath>

#include "core/json.h"
#include "core/tile_pattern.h"
#include "formats/exr_writer.h"
#include "formats/png_writer.h"
#include "geometry/terrain/tiles.h"
#include "tests/support/finished_roads.h"
#include "tests/support/testing.h"
#include "tests/support/tiff.h"

namespace bakewell {
namespace {

constexpr Cell map_size{120, 80};

/// No two of its rows, columns or mirror images are alike. In whole metres, which every format can hold.
int hill_m(int x, int y) {
  return static_cast<int>(300 + 3 * x + y * y / 8.0 + 40 * std::sin(x / 9.0) * std::cos(y / 7.0));
}

template <class T>
std::vector<T> hill(Cell first = {}, Cell size = map_size, double scale = 1) {
  std::vector<T> values;
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) values.push_back(static_cast<T>(hill_m(first.x + x, first.y + y) * scale));
  }
  return values;
}

std::string raw(const std::vector<uint16_t>& samples, bool big_endian = false) {
  std::string bytes(bytes_of(samples));
  for (size_t i = 0; i < bytes.size() && big_endian; i += 2) std::swap(bytes[i], bytes[i + 1]);
  return bytes;
}

std::string ascii_grid(const std::vector<float>& values, const std::string& more_header) {
  std::string text = fmt::format("NCOLS {}\r\nnrows\t{}\r\n{}", map_size.x, map_size.y, more_header);
  for (size_t i = 0; i < values.size(); ++i)
    text += fmt::format("{:.1f}{}", values[i], (i + 1) % map_size.x == 0 ? "\r\n" : " ");
  return text;
}

std::optional<double> ground_at(const Scratch& project, double x, double y) {
  const Run run = project.run({"probe", "--", std::to_string(x), std::to_string(y)});
  INFO(run.output << run.errors);
  const Json ground = Json::parse(run.output).at("ground");
  return ground.is_null() ? std::nullopt : std::optional(ground["z"].get<double>());
}

void declare(const Scratch& project, const std::string& keys) {
  project.manifest("landscapes:\n  map: {" + keys + "}\n");
}

void check_hill(const Scratch& project) {
  const Run run = project.build();
  INFO(run.output);
  CHECK(run.findings.empty());
  for (const Cell at : {Cell{20, 10}, Cell{119, 79}, Cell{40, 39}})
    CHECK_NEAR(ground_at(project, at.x, at.y).value_or(0), hill_m(at.x, at.y), 0.001);
  CHECK_NEAR(ground_at(project, 39.5, 39.5).value_or(0),
             (hill_m(39, 39) + hill_m(40, 39) + hill_m(39, 40) + hill_m(40, 40)) / 4.0, 0.001);
  CHECK_FALSE(ground_at(project, 119.5, 10));
}

/// Three by two, with no shared edges.
void write_loose_tiles(const Scratch& project, const std::string& pattern, bool flip_names, bool flip_images) {
  for (int tile = 0; tile < 6; ++tile) {
    HeightImage image{40, 40, hill<uint16_t>({tile % 3 * 40, tile / 3 * 40}, {40, 40})};
    if (flip_images) flip_rows(image);
    project.write(tile_path(pattern, {tile % 3, flip_names ? 1 - tile / 3 : tile / 3}), write_png(image));
  }
}

const std::string as_samples = "height: [0, 65535], ";
const std::string loose_tiles = as_samples + "tiles: 't/m_x{x}_y{y}.png', grid: [3, 2], tile_size: 40";

}  // namespace

TEST_CASE("Every height format gives the same ground") {
  std::vector<uint16_t> flipped = hill<uint16_t>();
  flip_rows(flipped, map_size.x);
  std::vector<uint8_t> packed;
  for (const int height_m : hill<int>())
    packed.insert(packed.end(), {static_cast<uint8_t>(128 + height_m / 256), static_cast<uint8_t>(height_m), 0});
  for (const auto& [file, bytes, keys] : std::vector<std::array<std::string, 3>>{
           {"m.png", write_png({map_size.x, map_size.y, hill<uint16_t>()}), as_samples},
           {"m.r16", raw(hill<uint16_t>()), as_samples + "size: [120, 80]"},
           {"m.RAW", raw(flipped, true), as_samples + "size: [120, 80], byte_order: big, flip_y: true"},
           {"m.hgt", raw(hill<uint16_t>(), true), "size: [120, 80], spacing: 1"},
           {"m.asc", ascii_grid(hill<float>(), "xllcenter 0\nyllcenter -79\ncellsize 1\n"), ""},
           {"m.asc", replace_all(ascii_grid(hill<float>(), ""), ".", ","), "spacing: 1, shared_edges: false"},
           {"m.tif", write_tiff(hill<uint16_t>(), map_size), as_samples},
           {"m.tif", write_tiff(hill<int16_t>(), map_size), ""},
           {"m.tiff", write_tiff(hill<float>(), map_size), ""},
           {"m.tif", write_tiff(packed, map_size), "encoding: terrarium"},
           {"m.tif", write_tiff(hill<float>({}, map_size, 1.0 / 1024), map_size), "height: [0, 1024]"}}) {
    INFO(file << " " << keys);
    const Scratch project;
    project.write(file, bytes);
    declare(project, fmt::format("heightmap: {}, tile_size: 41, {}", file, keys));
    check_hill(project);
  }
}

TEST_CASE("Tiles may share no edge, be padded with zeros, be flipped or count upwards") {
  for (const auto& [pattern, keys] : std::vector<std::pair<std::string, std::string>>{
           {"t/m_x{x:02}_y{y:02}.png", ""}, {"t/m_x{x}_y{y}.png", "flip_y: true"}, {"t/m_x{x}_y{y}.png", "rows: up"}}) {
    INFO(keys);
    const Scratch project;
    write_loose_tiles(project, pattern, !keys.empty(), keys == "flip_y: true");
    declare(project, fmt::format("{}, shared_edges: false, {}", loose_tiles, keys));
    check_hill(project);
    CHECK(project.read("out/terrain/map/map_x1_y1.png") == write_png({40, 40, hill<uint16_t>({40, 40}, {40, 40})}));
  }
}

TEST_CASE("Tiles that contradict their declaration get the key that mends it") {
  const auto fix_for = [](const Scratch& project) {
    const Findings seams = project.build().of_rule("tile-seam");
    return seams.size() == 1 ? seams.front().fix : "";
  };
  const Scratch project;
  write_loose_tiles(project, "t/m_x{x}_y{y}.png", false, false);
  declare(project, loose_tiles);
  CHECK(mentions(fix_for(project), "say `shared_edges: false`"));
  write_loose_tiles(project, "t/m_x{x}_y{y}.png", true, false);
  declare(project, loose_tiles + ", shared_edges: false");
  CHECK(mentions(fix_for(project), "rows: up"));

  for (int tile = 0; tile < 6; ++tile) {
    const auto mirrored = [](double x, double y) {
      return 5 * (std::abs(std::fmod(x + 0.5, 80) - 40) + std::abs(y - 39.5));
    };
    project.write(
        tile_path("t/m_x{x}_y{y}.png", {tile % 3, tile / 3}),
        write_png(sample_tile({{}, 40, {}, 1, {tile % 3 * 40.0, tile < 3 ? 0.0 : 40.0}, 0, 65535}, {}, mirrored)));
  }
  CHECK(project.build().findings.empty());

  const Scratch sharing;
  sharing.land([](double x, double y) { return 0.1 * x + 0.05 * y; });
  sharing.write("manifests/land.yaml", sharing.read("manifests/land.yaml") + "    shared_edges: false\n");
  CHECK(mentions(fix_for(sharing), "Remove `shared_edges: false`"));
}

TEST_CASE("A heightmap that is ambiguous, contradicts its declaration or is too large is refused with the cause") {
  std::vector<uint16_t> through_zero = hill<uint16_t>();
  for (uint16_t& sample : through_zero) sample = static_cast<uint16_t>(sample - 700);
  std::vector<uint8_t> colours;
  for (const int height_m : hill<int>())
    colours.insert(colours.end(), {static_cast<uint8_t>(height_m / 256), static_cast<uint8_t>(height_m), 0});
  for (const auto& [file, bytes, keys, cause] : std::vector<std::array<std::string, 4>>{
           {"m.r16", raw(hill<uint16_t>(), true), as_samples + "size: [120, 80]", "byte_order: big"},
           {"m.r16", raw(hill<uint16_t>()), as_samples + "size: [120, 80], byte_order: big", "byte_order: little"},
           {"m.r16", raw(hill<uint16_t>()), as_samples + "size: [80, 120]", "size: [120, 80]"},
           {"m.r16", raw(hill<uint16_t>({}, {128, 32})), as_samples, "size: [128, 32]"},
           {"m.r16", raw(hill<uint16_t>()), as_samples, "size: [W, H]"},
           {"m.tif", write_tiff(colours, map_size), as_samples, "Are the heights packed"},
           {"m.tif", write_tiff(hill<uint16_t>(), map_size), "", "needs `height`"},
           {"m.tif", write_tiff(hill<float>(), map_size), as_samples, "if they are metres"},
           {"m.tif", write_tiff(hill<int16_t>(), map_size), as_samples, "metres already"},
           {"m.tif", write_tiff(std::vector<float>(4), {30000, 30000}), "", "damaged"},
           {"m.asc", "ncols 30000\nnrows 30000\n1 2 3", "", "cut short"},
           {"m.asc", "ncols 40000\nnrows 2\n1 2 3", "", "the limit is 32769"},
           {"m.asc", "ncols 2\nnrows 2\n1 2\n3 x", "", "on line 4, 'x'"},
           {"m.asc", "ncols 2\nnrows 3\n1 2 3\n4 5 6", "", "swapped"},
           {"m.raw", std::string(bytes_of(hill<float>({}, map_size, 0.371))), as_samples + "size: [240, 80]",
            "32-bit floats"},
           {"m.raw", std::string(bytes_of(hill<uint8_t>({}, map_size, 0.17))), as_samples + "size: [60, 80]",
            "of 8 bits"},
           {"m.raw", raw(through_zero), as_samples + "size: [120, 80]", "signed"},
           {"m.hgt", "PK\x03\x04....", "", "unpack it"}}) {
    const Scratch project;
    project.write(file, bytes);
    declare(project, fmt::format("heightmap: {}, {}", file, keys));
    const std::string message = project.build().message("source-unreadable");
    INFO(message << " lacks " << cause);
    CHECK(mentions(message, cause));
  }
}

TEST_CASE("A void is no ground, whether it is declared or is one of the usual values") {
  const auto with_void = [](auto values, double mark) {
    values[10 * map_size.x + 21] = static_cast<typename decltype(values)::value_type>(mark);
    return values;
  };
  for (const auto& [file, bytes, keys] : std::vector<std::array<std::string, 3>>{
           {"m.png", write_png({map_size.x, map_size.y, with_void(hill<uint16_t>(), 7)}), as_samples + "nodata: 7"},
           {"m.tif", write_tiff(with_void(hill<int16_t>(), -32768), map_size), ""},
           {"m.tif", write_tiff(with_void(hill<float>(), std::nan("")), map_size), ""},
           {"m.tif", write_tiff(with_void(hill<float>(), -5), map_size, "-5"), ""},
           {"m.asc", ascii_grid(with_void(hill<float>(), -1), "NODATA_value -1\n"), "spacing: 1"}}) {
    INFO(file << " " << keys);
    const Scratch project;
    project.write(file, bytes);
    declare(project, fmt::format("heightmap: {}, {}", file, keys));
    check_hill(project);
    CHECK_FALSE(ground_at(project, 21, 10));
    CHECK_FALSE(ground_at(project, 20.5, 10.5));
  }
}

TEST_CASE("A file's own spacing and position count unless the manifest gives a spacing") {
  const Scratch project;
  project.write("m.asc", ascii_grid(hill<float>(), "xllcorner 1000\nyllcorner 2000\ncellsize 10\n"));
  declare(project, "heightmap: m.asc");
  CHECK(ground_at(project, 1000 + 20.5 * 10, -(2000 + 69.5 * 10)) == hill_m(20, 10));
  declare(project, "heightmap: m.asc, spacing: 2");
  CHECK(ground_at(project, 40, 20) == hill_m(20, 10));
  project.write("m.asc", ascii_grid(hill<float>(), "xllcorner 7\nyllcorner 43\ncellsize 0.000833\n"));
  declare(project, "heightmap: m.asc");
  CHECK(project.build().of_rule("terrain-spacing").size() == 1);
}

TEST_CASE("OpenImageIO reads an EXR as it was written, with blocks that are packed, plain and short") {
  // The second block is noise, and the third is one row.
  HeightImage image{33, 33};
  Dice dice(1);
  for (int i = 0; i < 33 * 33; ++i) image.metres.push_back(i < 33 * 16 ? 5 : static_cast<float>(dice.between(-9, 9)));
  const Scratch project;
  project.write("m.exr", write_exr(image));
  declare(project, "heightmap: m.exr, tile_size: 33");
  for (const auto& [x, y] : {std::pair(0, 0), {7, 15}, {20, 16}, {32, 31}, {0, 32}, {31, 32}})
    CHECK_NEAR(ground_at(project, x, y).value_or(99), image.metres[image.index(x, y)], 0.001);
}

TEST_CASE("A road is carved into floats, and they are published as EXR") {
  const Scratch project;
  project.write("m.tif", write_tiff(hill<float>({}, map_size, -0.01), map_size));
  project.write("manifests/roads.yaml", "roads:\n" + road_yaml("a", "street", {{10, 40}, {110, 40}}));
  declare(project, "heightmap: m.tif");
  CHECK(project.build().error_rules().empty());
  const double road_z = ground_at(project, 60, 40).value_or(0);

  const Scratch reader;
  reader.write("m.exr", project.read("out/terrain/map/map_x0_y0.exr"));
  declare(reader, "heightmap: m.exr");
  const double clearance_m = road_z - ground_at(reader, 60, 40).value_or(0);
  CHECK((clearance_m >= 0.14 && clearance_m < 0.3));
  CHECK_NEAR(ground_at(reader, 60, 5).value_or(0), hill_m(60, 5) * -0.01, 0.001);
}

}  // namespace bakewell
