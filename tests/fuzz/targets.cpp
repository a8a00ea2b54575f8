#include "tests/fuzz/targets.h"

#include <map>

#include "engine/action_result.h"
#include "engine/engine.h"
#include "engine/receipts.h"
#include "formats/collada_text.h"
#include "formats/csv.h"
#include "formats/fbx/reader.h"
#include "formats/glb_writer.h"
#include "formats/gltf_reader.h"
#include "formats/images/bmp.h"
#include "formats/images/dds.h"
#include "formats/images/image_format.h"
#include "formats/images/picture.h"
#include "formats/images/psd.h"
#include "formats/images/tga.h"
#include "formats/links/godot_links.h"
#include "formats/links/unity_links.h"
#include "formats/links/unreal_links.h"
#include "formats/model_sniffing.h"
#include "formats/network_source.h"
#include "formats/obj_smoothing.h"
#include "formats/obj_text.h"
#include "formats/osm/features.h"
#include "formats/road_locks.h"
#include "formats/unreal/core_redirects.h"
#include "formats/unreal/reader.h"
#include "formats/worker_messages.h"
#include "geometry/lods/chain.h"
#include "geometry/meshes/arrange.h"
#include "geometry/meshes/root_yaw.h"
#include "geometry/meshes/tidy.h"
#include "kinds/package/memory/estimates.h"
#include "loading/load_project.h"
#include "loading/load_rules.h"
#include "manifest/project.h"
#include "tests/fuzz/road_target.h"
#include "tests/support/osm_files.h"

namespace bakewell {
namespace {

template <class Parse>
void or_refuse(Parse parse) {
  try {
    parse();
  } catch (const FormatError&) {
    // The one way in which a parser may say no.
  }
}

void fuzz_manifest(std::string_view bytes) {
  // Its root holds no files, so the paths in it name none.
  Project project = empty_project("/dev/null", "");
  Findings mistakes;
  Rules rules = default_rules();
  read_rules({{"rules.yaml", std::string(bytes)}}, rules, mistakes);
  read_manifest("manifest.yaml", std::string(bytes), project, mistakes);
  resolve_names(project, mistakes);
}

void fuzz_game_files(std::string_view bytes) {
  or_refuse([&] { read_unity_asset(bytes); });
  or_refuse([&] { read_unity_style_file(bytes); });
  or_refuse([&] { read_unity_meta(bytes); });
  for (const char* path : {"a.tscn", "a.gd", "a.cs", "a.png.import", "a.uid", "a.cfg", "project.godot"})
    or_refuse([&] { read_godot_file(path, bytes); });
  files_made_by_godot_import(bytes);
  const PictureFacts picture{.width = 100, .height = 60};
  if (const auto import = godot_texture_import(bytes)) texture_weight(GameEngine::godot, *import, picture);
  if (const auto import = unity_texture_import(bytes)) texture_weight(GameEngine::unity, *import, picture);
  for (const char* path : {"a.glb", "a.fbx", "a.dae"})
    holds_only_clips(path, std::ssize(bytes),
                     [&](int64_t at, char* into, size_t count) { bytes.copy(into, count, at); });
  or_refuse([&] { read_unreal_settings(bytes); });
  read_unreal_source(bytes);
}

void fuzz_csv(std::string_view bytes) {
  or_refuse([&] { read_csv_points(bytes); });
}

void fuzz_geojson(std::string_view bytes) {
  or_refuse([&] { read_road_locks(bytes); });
  or_refuse([&] {
    roads_of_features(read_geojson(bytes), {.types = {{"default", "lane"}}, .pin_heights = true},
                      keys_of(default_rules().standards.get<RoadStandards>().road_types),
                      default_rules().standards.get<TagTable>());
  });
}

void fuzz_heights(std::string_view bytes) {
  const HeightFormat scaled{.range = HeightRange{0, 100}, .nodata = 0, .flip_y = true};
  or_refuse([&] { interpret(read_raw(bytes, scaled), scaled); });
  or_refuse([&] { read_raw(bytes, {.size = Cell{16, count_of(bytes) / 32}, .big_endian = true}); });
  or_refuse([&] { interpret(read_hgt(bytes, {}), {}); });
  or_refuse([&] { checked_ascii_grid(bytes); });
  or_refuse([&] { interpret(read_grey_png(bytes).value_or(HeightFile{}), scaled); });
}

void use_model(Model model, bool is_gltf) {
  or_refuse([clip = model]() mutable {
    tidy_clips(clip);
    strip_root_yaw(clip, clip.animations.front());
    write_glb(arrange_levels(clip));
  });
  tidy_meshes(model, {.is_gltf = is_gltf});
  // The worker's reply is trusted from here on, in bakewell itself.
  build_chain(model, {{1, 0.5}});
  Model arranged = arrange_levels(model);
  link_levels(arranged, {1, 0.5});
  // Packed textures are resolved before any is written.
  for (Texture& texture : arranged.textures) texture.image = std::max(texture.image, texture.second_image);
  write_glb(arranged);
}

void fuzz_gltf(std::string_view bytes) {
  or_refuse([&] { use_model(read_gltf(bytes, [](const std::string&) { return std::string(256, '\1'); }), true); });
}

void fuzz_fbx(std::string_view bytes) {
  or_refuse([&] { use_model(read_fbx(bytes, true), false); });
}

void fuzz_model_text(std::string_view bytes) {
  Model model;
  for (const auto& entry : read_mtl(bytes, model)) add_classic_material(model, entry.second);
  unread_obj_statements(bytes);
  with_smoothing_as_normals(std::string(bytes));
  unread_collada_elements(bytes);
}

void fuzz_osm(std::string_view bytes) {
  or_refuse([&] {
    const OsmMap map = osm_map_in(std::string(bytes), Box::around({11, 50}, 20));
    points_of_osm(map);
    lines_of_osm(map);
  });
}

void fuzz_images(std::string_view bytes) {
  // The limits let a small BMP file be a large image, which takes long and finds nothing.
  const auto is_narrow_bmp = [&] { return image_number_at(bytes, 18, 2) <= 64; };
  const auto decode_blocks = [](const std::string& /*plain_dds*/) { return StoredImage{1, 1, 4, {0, 0, 0, 0}}; };
  or_refuse([&] {
    const std::string format = image_format_of("", bytes);
    if (format == ".jpg") jpeg_form_of(bytes);
    if (format == ".tga") picture_of(read_tga(bytes), TextureUsage::colour);
    if (format == ".dds") picture_of(read_dds(bytes, decode_blocks), TextureUsage::normal);
    if (format == ".psd") picture_of(read_psd(bytes), TextureUsage::colour);
    if (format == ".bmp" && is_narrow_bmp()) picture_of(read_bmp(bytes), TextureUsage::colour);
  });
}

void fuzz_package(std::string_view bytes) {
  PackageBytes file(bytes);
  read_package(file, "Asset");
  read_package_tags(file, "Asset");
  CoreRedirects redirects;
  redirects.read(bytes);
  redirects.target_of("/Game/Old/Asset");
}

void fuzz_cache_records(std::string_view bytes) {
  or_refuse([&] { read_action_result(bytes); });
  or_refuse([&] { from_bytes<Trace>(bytes); });
  or_refuse([&] { from_bytes<std::pair<ChainFacts, std::vector<OutputFile>>>(bytes); });
}

void fuzz_worker_messages(std::string_view bytes) {
  or_refuse([&] { from_bytes<ImageRequest>(bytes); });
  or_refuse([&] { from_bytes<ImageReply>(bytes); });
  or_refuse([&] { from_bytes<ModelRequest>(bytes); });
  or_refuse([&] { from_bytes<ModelReply>(bytes); });
}

}  // namespace

const std::map<std::string, FuzzTarget>& fuzz_targets() {
  static const std::map<std::string, FuzzTarget> targets{{"manifest", fuzz_manifest},
                                                         {"csv", fuzz_csv},
                                                         {"geojson", fuzz_geojson},
                                                         {"heights", fuzz_heights},
                                                         {"gltf", fuzz_gltf},
                                                         {"fbx", fuzz_fbx},
                                                         {"model_text", fuzz_model_text},
                                                         {"osm", fuzz_osm},
                                                         {"images", fuzz_images},
                                                         {"package", fuzz_package},
                                                         {"game_files", fuzz_game_files},
                                                         {"cache_records", fuzz_cache_records},
                                                         {"worker_messages", fuzz_worker_messages},
                                                         {"roads", fuzz_roads}};
  return targets;
}

}  // namespace bakewell
