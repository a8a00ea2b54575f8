#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>

#include "core/groups.h"
#include "core/hash.h"
#include "core/tile_pattern.h"
#include "engine/task_graph.h"
#include "formats/glb_writer.h"
#include "formats/png_writer.h"
#include "os/files.h"
#include "tools/sample/packages.h"
#include "tools/sample/shapes.h"

// Writes the benchmark's projects. The same arguments give the same files.

namespace bakewell {
namespace {

constexpr int tiles_a_block = 16;
constexpr double block_m = tiles_a_block * 504;
constexpr const char* tile_pattern = "terrain/land_x{x}_y{y}.png";
// Under the first long road of the world, and the first street of the rough one.
constexpr Vec2 edit_at{4000, 1000};

Layout world_layout() { return {{}, 505, {}, 1, {}, -256, 256}; }

/// From -1 to 1, with no pattern.
double speckle(int64_t x, int64_t y) {
  uint64_t bits = static_cast<uint64_t>(x) * 0x9E3779B97F4A7C15U ^ static_cast<uint64_t>(y) * 0xC2B2AE3D27D4EB4FU;
  bits = (bits ^ bits >> 29U) * 0xBF58476D1CE4E5B9U;
  return static_cast<double>(bits >> 40U) / (1U << 23U) - 1;
}

double smooth_noise(double x, double y, double wave_m) {
  const Cell cell = cell_at({x, y}, wave_m);
  const double u = ease(x / wave_m - cell.x);
  const auto row = [&](int at) { return mix(speckle(cell.x, at), speckle(cell.x + 1, at), u); };
  return mix(row(cell.y), row(cell.y + 1), ease(y / wave_m - cell.y));
}

/// Rolling country, rough enough at the smallest scale to pack as surveyed ground does.
double height_m(double x, double y) {
  return 24 * smooth_noise(x, y, 1300) + 4 * smooth_noise(x, y, 310) + 0.6 * smooth_noise(x, y, 53) +
         0.12 * smooth_noise(x, y, 7) + 0.015 * speckle(floor_int(x), floor_int(y));
}

/// The same country, with knolls and pits that a road must cut through.
double rough_height_m(double x, double y) {
  return height_m(x, y) + 1.5 * smooth_noise(x + 900, y, 25) + 0.5 * smooth_noise(x, y + 900, 6);
}

std::string point_text(Vec2 point) { return fmt::format("[{:.1f}, {:.1f}]", point.x, point.y); }

/// 100 km: a hundred streets that wind for 1 km each, in crossing pairs. The first passes `edit_at`.
std::string winding_streets() {
  std::string text;
  for (int street = 0; street < 100; ++street) {
    const int pair = street / 2;
    const Vec2 middle{std::fmod(edit_at.x - 800 + pair % 7 * 930, 6510) + 800, edit_at.y + (pair - pair % 7) * 125.0};
    Names points;
    for (int step = -10; step <= 10; ++step) {
      const Vec2 offset{step * 46.0, 28 * std::sin(step * 0.9)};
      points.push_back(point_text(middle + (street % 2 == 0 ? offset : right_of(offset) + Vec2{150, 0})));
    }
    text += fmt::format("  street{}: {{type: street, points: [{}]}}\n", street, joined(points, ", "));
  }
  return text;
}

/// 100 km: twelve roads of 7 km that cross each other, and eighty side streets.
std::string roads_of_block(Cell block) {
  const Vec2 corner = Vec2{1.0 * block.x, 1.0 * block.y} * block_m;
  std::string text;
  const auto add = [&](const std::string& name, const char* type, bool turned, const std::vector<Vec2>& points) {
    Names items;
    for (const Vec2 point : points)
      items.push_back(fmt::format("[{:.1f}, {:.1f}]", corner.x + (turned ? point.y : point.x),
                                  corner.y + (turned ? point.x : point.y)));
    text += fmt::format("  {}_{}_{}: {{type: {}, points: [{}]}}\n", name, block.x, block.y, type, joined(items, ", "));
  };
  for (int line = 0; line < 12; ++line) {
    const auto place = [&](int step) {
      return Vec2{500 + 250.0 * step, 1000 + 1200 * (line % 6) + 60 * std::sin((step - 14) * 0.7)};
    };
    std::vector<Vec2> points;
    for (int step = 0; step <= 28; ++step) points.push_back(place(step));
    add(fmt::format("main{}", line), std::array{"a_road", "b_road", "street", "lane"}[line % 4], line >= 6, points);
    for (int side = 0; side < (line < 8 ? 7 : 6); ++side) {
      const Vec2 start = place(std::array{4, 9, 13, 18, 23, 5, 19}[side]);
      add(fmt::format("side{}_{}", line, side), "street", line >= 6,
          {start, start + Vec2{15, 100}, start + Vec2{0, 200}});
    }
  }
  return text;
}

void write_tile(const std::string& folder, Cell tile, const HeightFunction& ground) {
  write_file(join_path(folder, tile_path(tile_pattern, tile)), write_png(sample_tile(world_layout(), tile, ground)));
}

void write_world(const std::string& folder, int blocks) {
  const Cell size = blocks % 2 == 0 ? Cell{blocks / 2, 2} : Cell{blocks, 1};
  const Cell grid{size.x * tiles_a_block, size.y * tiles_a_block};
  in_parallel(static_cast<size_t>(grid.x) * static_cast<size_t>(grid.y), [&](size_t tile) {
    write_tile(folder, {static_cast<int>(tile) % grid.x, static_cast<int>(tile) / grid.x}, height_m);
  });
  std::string text = fmt::format("landscapes:\n  land: {{tiles: '{}', grid: [{}, {}], height: [-256, 256]}}\nroads:\n",
                                 tile_pattern, grid.x, grid.y);
  for (int block = 0; block < blocks; ++block) text += roads_of_block({block % size.x, block / size.x});
  write_file(folder + "/manifests/world.yaml", text);
}

/// With a hollow 40 m across at `edit_at`.
HeightFunction dug(const HeightFunction& ground, double depth_m) {
  return [=](double x, double y) { return ground(x, y) - depth_m * ease(1 - distance({x, y}, edit_at) / 20); };
}

void write_tiles_near_edit(const std::string& folder, double reach_m, const HeightFunction& ground) {
  const std::vector<Cell> tiles = Layout{{tiles_a_block, tiles_a_block}, 505}.tiles_in(Box::around(edit_at, reach_m));
  in_parallel(tiles.size(), [&](size_t i) { write_tile(folder, tiles[i], ground); });
}

void write_rough_world(const std::string& folder) {
  write_tiles_near_edit(folder, block_m, rough_height_m);
  write_file(folder + "/manifests/world.yaml",
             fmt::format("landscapes:\n  land: {{tiles: '{}', grid: [16, 16], height: [-256, 256]}}\nroads:\n{}",
                         tile_pattern, winding_streets()));
}

void write_heightmap(const std::string& folder, const HeightFunction& ground) {
  write_file(folder + "/land.png", write_png(sample_tile({{}, 8193, {}, 1, {}, -256, 256}, {}, ground)));
}

void write_world_from_heightmap(const std::string& folder) {
  write_heightmap(folder, height_m);
  write_file(
      folder + "/manifests/world.yaml",
      "landscapes:\n  land: {heightmap: land.png, tile_size: 513, height: [-256, 256]}\nroads:\n" + roads_of_block({}));
}

/// A town of `blocks` by `blocks`, with a road for each side of a block, as a map has them.
void write_grid(const std::string& folder, int blocks, double block_side_m, double hill_m, int seed = 0) {
  const Layout layout{{}, 1 + 252 * ceil_int((blocks * block_side_m + 100) / 252), {}, 1, {}, -256, 256};
  write_file(folder + "/height.png", write_png(sample_tile(layout, {}, [&](double x, double y) {
               return hill_m * smooth_noise(x + 1037.0 * seed, y + 611.0 * seed, 130) + 0.3 * smooth_noise(x, y, 20);
             })));
  Names features;
  for (int k = 0; k < 2 * blocks * (blocks + 1); ++k) {
    const int line = k / 2 / blocks;
    const auto point = [&](double share, double aside_m) {
      const Vec2 at = Vec2{k / 2 % blocks + share, 1.0 * line} * block_side_m + Vec2{50, 50 + aside_m};
      return point_text(k % 2 == 0 ? at : Vec2{at.y, at.x});
    };
    features.push_back(fmt::format(R"({{"type": "Feature", "id": "s{}", "properties": {{"highway": "residential"}}, )"
                                   R"("geometry": {{"type": "LineString", "coordinates": [{}, {}, {}]}}}})",
                                   k, point(0, 0), point(0.5, 1), point(1, 0)));
  }
  write_file(folder + "/roads.geojson",
             R"({"type": "FeatureCollection", "features": [)" + joined(features, ",\n") + "]}");
  write_file(folder + "/manifests/town.yaml",
             "landscapes:\n  land: {heightmap: height.png, tile_size: 253, height: [-256, 256]}\n"
             "networks:\n  roads: {source: roads.geojson, preset: osm}\n");
}

/// 20,000 points over the world.
void write_placements(const std::string& folder, bool is_sorted) {
  std::vector<Vec2> points(20'000);
  for (int i = 0; i < count_of(points); ++i) points[i] = Vec2{speckle(i, 1) + 1, speckle(i, 2) + 1} * (block_m / 2);
  if (is_sorted)
    std::stable_sort(points.begin(), points.end(), [](Vec2 a, Vec2 b) { return cell_at(a, 504) < cell_at(b, 504); });
  std::string text = "x,y\n";
  for (const Vec2 point : points) text += fmt::format("{:.2f},{:.2f}\n", point.x, point.y);
  write_file(folder + "/points.csv", text);
  write_file(folder + "/manifests/points.yaml", "placements:\n  rocks: {source: points.csv}\n");
}

void write_rock(const std::string& path, int rings, int seed) {
  Model rock = make_boulder(rings);
  for (float& value : rock.parts.front().positions) value *= 1 + static_cast<float>(seed) * 1e-5F;
  write_file(path, write_glb(rock));
}

void write_meshes(const std::string& folder, int count) {
  const auto path_of = [](size_t number) { return fmt::format("props/set{}/rock{}.glb", number / 100, number); };
  in_parallel(static_cast<size_t>(count),
              [&](size_t number) { write_rock(join_path(folder, path_of(number)), 8, static_cast<int>(number)); });
  write_file(folder + "/manifests/props.yaml", "meshes:\n  props: {source: props/**/*.glb, lods: 3}\n");
}

void write_shirt(const std::string& folder, int number, double looser_m) {
  Model shirt = make_figure(Figure::shirt);
  swell(shirt.parts[0], 5e-5 * number + looser_m);
  write_file(fmt::format("{}/shirts/shirt{}.glb", folder, number), write_glb(shirt));
}

/// 20 bodies with 20 clips each, and shirts that every one of them wears. No two files have the same shape.
void write_wardrobe(const std::string& folder, int shirts) {
  std::string characters = "characters:\n";
  for (int number = 0; number < 20; ++number) {
    Model body = make_figure(Figure::body);
    swell(body.parts[0], -1e-4 * number);
    for (const char* bone : {"spine", "upperarm_l", "upperarm_r", "forearm_l", "forearm_r"}) {
      for (const double angle_deg : {-70, -35, 35, 70})
        body.animations.emplace_back(make_bend(body, {bone}, angle_deg)).name = fmt::format("{}{:+}", bone, angle_deg);
    }
    write_file(fmt::format("{}/bodies/body{}.glb", folder, number), write_glb(body));
    characters += fmt::format("  person{0}: {{body: bodies/body{0}, outfits: auto}}\n", number);
  }
  for (int number = 0; number < shirts; ++number) write_shirt(folder, number, 0);
  write_file(folder + "/manifests/characters.yaml", characters);
  write_file(folder + "/manifests/meshes.yaml",
             "meshes:\n  bodies: {source: bodies/*.glb, lods: 4, animations: keep}\n  shirts: {source: shirts/*.glb, "
             "lods: 4}\n");
}

/// With headers like real ones: 240 names, 20 tags, a thumbnail and 4 references. A quarter are actors of one map.
void write_packages(const std::string& folder, int count) {
  const auto name_of = [](size_t number) { return fmt::format("/Game/Props/Set{}/SM_Prop{}", number / 100, number); };
  const auto path_of = [&](const std::string& name) { return folder + "/Content" + name.substr(5) + ".uasset"; };
  const size_t props = static_cast<size_t>(count) * 3 / 4;
  in_parallel(static_cast<size_t>(count) - 1, [&](size_t number) {
    const std::string key = hash_values(number).hex();
    const std::string name = number < props ? name_of(number)
                                            : fmt::format("/Game/__ExternalActors__/Town/{}/{}/{}", key[0],
                                                          key.substr(1, 2), key.substr(3, 22));
    PackageWriter writer(name, number < props ? "StaticMesh" : "StaticMeshActor");
    for (int i = 0; i < 240; ++i) writer.name(fmt::format("SomePropertyOrTypeName{}", i));
    for (int i = 0; i < 18; ++i) writer.tags[fmt::format("SomeTag{}", i)] = "Some value of it";
    writer.tags["LODs"] = "4";
    writer.tags["Triangles"] = "900";
    for (size_t i = 1; i <= 4; ++i) writer.reference(name_of((number * 7919 + i) % props));
    writer.thumbnail_bytes = 8000;
    writer.add_object("StaticMesh", "Object", "", std::string(8000, 'x'));
    write_file(path_of(name), writer.bytes());
  });
  write_file(folder + "/Content/Town.umap", plain_package("/Game/Town", "World"));
  write_file(folder + "/manifests/game.yaml", "unreal:\n  game: {content: Content}\n");
}

int run(const Names& words) {
  const std::string folder = words.size() == 3 ? words[1] : "";
  const double number = folder.empty() ? 0 : parse_number(words[2]).value_or(1);
  const auto count = static_cast<int>(number);
  const std::map<std::string, std::function<void()>> projects{
      {"world", [&] { write_world(folder, count); }},
      {"rough", [&] { write_rough_world(folder); }},
      {"heightmap", [&] { write_world_from_heightmap(folder); }},
      {"gentle", [&] { write_grid(folder, count, 40, 2); }},
      // At that height, most seeds have a few roads that are refused.
      {"steep", [&] { write_grid(folder, 10, 40, 41, count); }},
      {"town", [&] { write_grid(folder, count, 130, 5); }},
      {"meshes", [&] { write_meshes(folder, count); }},
      {"wardrobe", [&] { write_wardrobe(folder, count); }},
      {"packages", [&] { write_packages(folder, count); }}};
  const std::map<std::string, std::function<void()>> edits{
      {"loosen", [&] { write_shirt(folder, 0, 1e-4 * number); }},
      {"enlarge", [&] { write_rock(folder + "/props/set0/rock0.glb", 8, 1'000'000 + count); }},
      {"dig", [&] { write_tiles_near_edit(folder, 20, dug(height_m, number)); }},
      {"dig-rough", [&] { write_tiles_near_edit(folder, 20, dug(rough_height_m, number)); }},
      {"dig-heightmap", [&] { write_heightmap(folder, dug(height_m, number)); }},
      {"placements", [&] { write_placements(folder, count != 0); }},
      {"rock", [&] { write_rock(folder, count, 0); }}};
  if (folder.empty() || !(projects.contains(words[0]) || edits.contains(words[0]))) {
    fmt::print(stderr, "Usage: bakewell-workloads KIND PATH NUMBER, where KIND is {}, or an edit: {}\n",
               listed(keys_of(projects), 99), listed(keys_of(edits), 99));
    return 2;
  }
  (projects.contains(words[0]) ? projects : edits).at(words[0])();
  if (projects.contains(words[0])) write_file(folder + "/pipeline.yaml", "version: 1\n");
  return 0;
}

}  // namespace
}  // namespace bakewell

int main(int count, char** arguments) { return bakewell::run({arguments + 1, arguments + count}); }
