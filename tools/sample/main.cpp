#include <fmt/format.h>

#include "core/tile_pattern.h"
#include "formats/glb_writer.h"
#include "formats/png_writer.h"
#include "geometry/terrain/tiles.h"
#include "os/files.h"
#include "tools/sample/shapes.h"

// Generates the sample town's sources, and breaks them for the demo.
namespace bakewell {
namespace {

void write_tiles(const std::string& pattern, const HeightFunction& height_m) {
  const Layout layout = town_layout();
  for (int y = 0; y < layout.grid.y; ++y) {
    for (int x = 0; x < layout.grid.x; ++x)
      write_file(tile_path(pattern, {x, y}), write_png(sample_tile(layout, {x, y}, height_m)));
  }
}

int run(const Names& words) {
  const std::string content = words.size() == 2 ? words[1] + "/content" : "";
  const std::string town = content + "/terrain/town_x{x}_y{y}.png";
  const std::string command = content.empty() ? "" : words[0];
  if (command == "generate") {
    write_tiles(town, town_height_m);
    write_file(content + "/people/body.glb", write_glb(make_figure(Figure::body)));
    write_file(content + "/people/shirt.glb", write_glb(make_figure(Figure::shirt)));
    write_file(content + "/props/boulder.glb", write_glb(make_boulder(24)));
    write_file(content + "/props/lamp.glb", write_glb(make_lamp()));
    write_file(content + "/props/tree.glb", write_glb(make_tree()));
  } else if (command == "leftovers") {
    write_tiles(content + "/terrain/prototype_x{x}_y{y}.png", [](double, double) { return 0.0; });
  } else if (command == "dig") {
    write_tiles(town, [](double x, double y) {
      return town_height_m(x, y) - 3 * ease(1 - distance({x, y}, {200, 860}) / 45);
    });
  } else {
    fmt::print(stderr,
               "Usage: bakewell-sample generate|leftovers|dig PROJECT_FOLDER\n\n"
               "  generate   Write the town's terrain and models\n"
               "  leftovers  Add the tiles of a deleted landscape\n"
               "  dig        Lower the ground under moor_track by 3 m\n");
    return 2;
  }
  return 0;
}

}  // namespace
}  // namespace bakewell

int main(int count, char** arguments) {
  try {
    return bakewell::run({arguments + 1, arguments + count});
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 3;
  }
}
