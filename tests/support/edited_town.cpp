#include "tests/support/edited_town.h"

#include <fmt/format.h>

#include "formats/glb_writer.h"
#include "formats/png_writer.h"
#include "os/files.h"
#include "os/listing.h"
#include "tests/support/figures.h"
#include "tests/support/shell.h"
#include "tests/support/unreal_project.h"

namespace bakewell {
namespace {

constexpr const char* fixed_entries = R"yaml(networks: {map: {source: maps/streets.geojson, types: {default: lane}}}
routes:
  walk: {source: maps/walk.csv, off_road: true}
  bus: {via: [[40, 150], [250, 141]]}
placements:
  cats: {source: maps/cats.csv, mesh: box}
  lamps: {along: [main], every: 40, mesh: cart}
bakes:
  turf:
    region: [100, 100, 200, 200]
    inputs: [seed.txt]
    run: [sh, -c, 'cksum <"$1" >"$0/$(cat seed.txt)"', '{out}', '{heights}']
textures: {ui: {source: art/icon.png}}
clips: {bend: {source: people/bend.glb}}
characters:
  ann: {body: body, outfits: auto, clips: [bend]}
  others: {body: auto, outfits: auto, clips: auto}
unreal: {game: {content: Content}}
)yaml";

std::string points_csv(const std::vector<Vec2>& points) {
  std::string text = "x,y\n";
  for (const Vec2 point : points) text += fmt::format("{:.1f},{:.1f}\n", point.x, point.y);
  return text;
}

}  // namespace

const std::vector<EditedTown::Edit>& EditedTown::edits() {
  using enum Reach;
  static const std::vector<Edit> all{{"draw a road", ground, &EditedTown::draw_road},
                                     {"save a prop", models, &EditedTown::save_prop},
                                     {"choose exports", anything, &EditedTown::choose_exports},
                                     {"pin a road", ground, &EditedTown::pin_road},
                                     {"lose a side file", models, &EditedTown::lose_side_file},
                                     {"lose a tile", ground, &EditedTown::lose_tile},
                                     {"sculpt", ground, &EditedTown::sculpt},
                                     {"damage the cache", anything, &EditedTown::damage_cache},
                                     {"save a material", models, &EditedTown::save_material},
                                     {"move a texture", models, &EditedTown::move_texture},
                                     {"move the flyover", ground, &EditedTown::move_flyover},
                                     {"edit the map", ground, &EditedTown::edit_map},
                                     {"save an outfit", models, &EditedTown::save_outfit},
                                     {"move a route", ground, &EditedTown::move_route},
                                     {"tamper with outputs", anything, &EditedTown::tamper_with_outputs},
                                     {"save a clip", models, &EditedTown::save_clip},
                                     {"save a body or clips under a wildcard", models, &EditedTown::save_extra},
                                     {"move props", ground, &EditedTown::move_props},
                                     {"add or remove a prop", models, &EditedTown::add_or_remove_prop},
                                     {"edit a bake's input", ground, &EditedTown::edit_bake_input},
                                     {"save a package", models, &EditedTown::save_package},
                                     {"set limits of roads", ground, &EditedTown::set_road_limits},
                                     {"choose LODs", models, &EditedTown::choose_lods},
                                     {"edit a check", models, &EditedTown::edit_check},
                                     {"delete a road", ground, &EditedTown::delete_road},
                                     {"set severities", anything, &EditedTown::set_severities}};
  return all;
}

EditedTown::EditedTown(unsigned seed)
    : dice_(seed),
      roads_{{"main", "type: street, points: [[30, 150], [270, 140]]"},
             {"west", "type: lane, points: [[60, 30], [60, 270]]"},
             {"bore", "type: lane, tunnel: true, points: [[200, 25], [270, 25]]"}} {
  land(hills);
  write("people/body.glb", write_glb(make_figure(Figure::body)));
  write("art/box.obj", "mtllib box.mtl\nusemtl m\n" + triangle_obj());
  write("props/first.obj", triangle_obj(0.5));
  write("rules/checks.yaml",
        "checks: {list: {for: mesh/body, run: [cat, answer.json], severity: error" + cacheable() + "}}\n");
  write("answer.json", R"({"findings": []})");
  move_flyover();
  edit_map();
  move_route();
  move_props();
  edit_bake_input();
  save_material();
  move_texture();
  save_outfit();
  save_clip();
  save_package();
  write_manifests();
}

void EditedTown::make(const Edit& edit) {
  (this->*edit.make)();
  write_manifests();
}

std::string EditedTown::any_source() {
  return any_of(one_of({"terrain/*.png", "seed.txt", "art/*", "maps/*", "people/*"}));
}

std::string EditedTown::any_of(const std::string& pattern) {
  const Names files = glob_files(root(), pattern);
  return files.empty() ? "nothing" : one_of(files);
}

/// Any save of a manifest would load the project again, and so hide an edge that the graph lacks.
void EditedTown::write_if_changed(const std::string& file, const std::string& text) const {
  if (!has(file) || read(file) != text) write(file, text);
}

void EditedTown::write_manifests() const {
  const std::string land_yaml = read("manifests/land.yaml");
  write_if_changed("manifests/land.yaml", land_yaml.substr(0, land_yaml.find("    export")) + terrain_exports_);
  std::string yaml =
      replace_all(fixed_entries, "    inputs:", is_on_linux() ? "    inputs:" : "    trace: false\n    inputs:") +
      road_exports_;
  yaml +=
      "meshes:\n  box: {source: art/box.obj}\n  cart: {source: art/cart.gltf}\n  props: {source: "
      "'props/*.{obj,glb}'}\n";
  yaml += "  body: {source: people/body.glb, lods: " + lods_ + "}\n";
  yaml += "  shirt: {source: people/shirt.glb, lods: {match: body}}\nroads:\n";
  for (const auto& [name, keys] : roads_) yaml += fmt::format("  {}: {{{}}}\n", name, keys);
  write_if_changed("manifests/test.yaml", yaml);
}

void EditedTown::draw_road() {
  const std::string name = one_of({"r0", "r1", "r2"});
  const std::string type = one_of({"lane", "street"});
  const Vec2 from = any_place();
  const Vec2 to = any_place();
  roads_[name] =
      fmt::format("type: {}, points: [[{:.1f}, {:.1f}], [{:.1f}, {:.1f}]]", type, from.x, from.y, to.x, to.y);
}

void EditedTown::delete_road() { roads_.erase(one_of({"r0", "r1", "r2", "west"})); }

/// Half of these are too high to reach, so the road is refused.
void EditedTown::pin_road() {
  const bool was_refused = mentions(roads_["west"], ", 60]");
  const double z = was_refused ? hills(60, 200) + dice_.between(-1, 1) : 60;
  roads_["west"] = fmt::format("type: lane, points: [[60, 30], [60, 200, {:g}], [60, 270]]", round_to(z, 10));
}

void EditedTown::move_flyover() {
  const int x = 140 + dice_.below(30);
  roads_["south_ramp"] = fmt::format("type: lane, points: [[{0}, 20], [{0}, 120]]", x);
  roads_["flyover"] = fmt::format("type: lane, bridge: true, points: [[{0}, 120], [{0}, 170]]", x);
  roads_["north_ramp"] = fmt::format("type: lane, points: [[{0}, 170], [{0}, 280]]", x);
}

void EditedTown::edit_map() {
  const int x = 220 + dice_.below(30);
  const int y = 200 + dice_.below(40);
  const auto line = [](const std::string& name, const std::string& points) {
    return fmt::format(
        R"({{"type": "Feature", "id": "{}", "geometry": {{"type": "LineString", "coordinates": [{}]}}}})", name,
        points);
  };
  write("maps/streets.geojson", R"({"type": "FeatureCollection", "features": [)" +
                                    line("east", fmt::format("[{0}, 70], [{0}, 270]", x)) + ", " +
                                    line("close", fmt::format("[190, {0}], [280, {0}]", y)) + "]}");
}

void EditedTown::sculpt() {
  const Scratch sculpted;
  sculpted.land([at = any_place()](double x, double y) { return hills(x, y) - hollow_m({x, y}, at, 60, 5); });
  for (const std::string& tile : glob_files(sculpted.root(), "terrain/*")) write_if_changed(tile, sculpted.read(tile));
}

void EditedTown::lose_tile() { remove_file(path(any_of("terrain/*.png"))); }

void EditedTown::move_route() { write("maps/walk.csv", points_csv({any_place(), any_place()})); }

void EditedTown::move_props() { write("maps/cats.csv", points_csv({any_place(), any_place(), any_place()})); }

void EditedTown::edit_bake_input() { write("seed.txt", std::to_string(dice_.below(100))); }

void EditedTown::choose_exports() {
  terrain_exports_ = one_of({"", "    export: [unreal]\n", "    export: [unity]\n", "    export: [godot]\n"});
  road_exports_ = one_of({"", "engine: {cells: true}\n", "engine: {roads: {lods: 2}, graph: true, cells: {size: 70}}\n",
                          "engine: {roads: {merge: tile}, placements: true}\n"});
  write("rules/budgets.yaml",
        one_of({"version: 1\n", "conventions: [{for: cell/**, triangles: 15000, optional: true}]\n"}));
}

void EditedTown::set_road_limits() {
  write("rules/limits.yaml", fmt::format("limits: {{kerb_height: {:.2f}}}\n", dice_.between(0.1, 0.15)));
}

/// The largest is a finding.
void EditedTown::save_prop() {
  write("art/box.obj", "mtllib box.mtl\nusemtl m\n" + triangle_obj(2 * std::pow(100, dice_.below(3))));
}

/// Some are copies of each other.
void EditedTown::add_or_remove_prop() {
  const std::string file = one_of({"props/a.obj", "props/b.obj", "props/c.obj"});
  if (has(file)) return remove_file(path(file));
  write(file, triangle_obj(1 + dice_.below(2)));
}

void EditedTown::save_material() {
  write_triangle_gltf(*this, "art/cart", static_cast<float>(1 + dice_.below(9)));
  write("art/box.mtl", fmt::format("newmtl m\nKd 1 {} 0\nmap_Kd wood.png\n", dice_.below(2)));
}

void EditedTown::move_texture() {
  remove_file(path(texture_));
  texture_ = one_of({"art/wood.png", "textures/wood.png"});
  for (const std::string& file : {texture_, std::string("art/icon.png")})
    write(file, write_png(std::vector<uint8_t>(16, static_cast<uint8_t>(dice_.below(256))), 4));
}

void EditedTown::lose_side_file() { remove_file(path(one_of({"art/cart.bin", texture_}))); }

void EditedTown::choose_lods() { lods_ = lods_ == "2" ? "3" : "2"; }

/// Some are bound in another pose, and some let the body through.
void EditedTown::save_outfit() {
  Model shirt =
      dented(make_figure(Figure::shirt), dice_.between(-0.03, 0.01), [](const glm::dvec3& at) { return at.x > 0.4; });
  if (dice_.below(4) == 0) shirt = rebound(std::move(shirt), "forearm_l", 40);
  write("people/shirt.glb", write_glb(shirt));
}

void EditedTown::save_clip() {
  const Model body = make_figure(Figure::body);
  write("people/bend.glb", write_glb(clip_file(body, make_bend(body, {"spine", "forearm_l"}, dice_.between(10, 70)))));
}

void EditedTown::save_extra() {
  Model model = enlarged(make_figure(Figure::body), 1 + dice_.below(2));
  const int clip_count = dice_.below(3);
  if (clip_count > 0) model = clip_file(model, make_bend(model, {"spine", "forearm_l"}, 30));
  if (clip_count > 1) model.animations.push_back(make_bend(model, {"spine"}, 10));
  write(one_of({"props/x.glb", "props/y.glb"}), write_glb(model));
}

/// Some refer to one that is not there.
void EditedTown::save_package() {
  const std::string name = one_of({"/Game/A", "/Game/B"});
  const std::string other = one_of({"/Game/A", "/Game/B", "/Game/Gone"});
  write(UnrealProject::file_of(name), plain_package(name, "Material", other == name ? Names{} : Names{other}));
}

void EditedTown::edit_check() {
  const bool refuses_body = !mentions(read("answer.json"), "body");
  write("answer.json",
        refuses_body ? R"({"findings": [{"asset": "mesh/body", "message": "No."}]})" : R"({"findings": []})");
}

void EditedTown::set_severities() {
  const std::string rule = one_of({"source-duplicate", "source-unclaimed", "mesh-scale", "texture-guessed"});
  write("rules/severities.yaml", fmt::format("severities: {{{}: {}}}\n", rule, one_of({"error", "off"})));
}

void EditedTown::tamper_with_outputs() {
  if (!is_folder(path("out"))) return;
  write(any_of("out/*/**"), "tampered");
  remove_file(path(any_of("out/*/**")));
}

void EditedTown::damage_cache() {
  remove_tree(path("out/terrain"));
  for (int blob = 0; blob < 20; ++blob) write(any_of(".bakewell/cache/**"), "damaged");
}

}  // namespace bakewell
