#include <fmt/format.h>
#include "core/groups.h"
#include "core/json.h"
#include "formats/glb_writer.h"
#include "formats/gltf_materials.h"
#include "formats/gltf_reader.h"
#include "tests/support/lod_models.h"
#include "tests/support/pictures.h"
#include "tests/support/saved_page.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

Json published_levels(const Scratch& project, const std::string& mesh) {
  return Json::parse(project.read("out/meshes/" + mesh + ".json"))["levels"];
}

/// A crown whose leaves are of one colour, in `leaf.tga`.
void write_bush(const Scratch& project, const Rgba& leaf) {
  Model bush = make_crown(300);
  bush.images = {{.path = "leaf.tga"}};
  bush.textures = {{}};
  Json material = Json::parse(bush.materials[0].json);
  material["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
  bush.materials = {material_from_json(material)};
  project.write("bush.glb", write_glb(bush));
  std::vector<Rgba> pixels(64, leaf);
  std::fill_n(pixels.begin(), 16, Rgba{leaf[0], leaf[1], leaf[2], 0});
  project.write("leaf.tga", write_tga(pixels, 8));
}

/// The colour of the first solid pixel in the bush's impostor.
Rgba impostor_colour(const Scratch& project) {
  for (const Image& image : read_gltf(project.read("out/meshes/bush.glb"), {}).images) {
    if (image.name != "impostor_colour") continue;
    for (const Rgba& pixel : png_pixels(image.bytes)) {
      if (pixel[3] == 255) return pixel;
    }
  }
  return {};
}

}  // namespace

TEST_CASE("Levels are asked for by error, by triangles or not at all, and each gives its silhouette") {
  const Scratch project;
  project.write("rock.glb", write_glb(make_boulder(24)));
  project.manifest(
      "meshes:\n  near: {source: rock.glb, errors: [0, 0.01, 0.05]}\n"
      "  counted: {source: rock.glb, triangles: [1000, 300]}\n  any: {source: rock.glb, lods: auto}\n");
  REQUIRE_NONE(project.build().findings);
  const Json near = published_levels(project, "near");
  REQUIRE(near.size() == 3);
  CHECK(near[0]["silhouette"] == 1);
  CHECK_NEAR(near[1]["error"].get<double>(), 0.008, 0.002);
  CHECK_NEAR(near[2]["error"].get<double>(), 0.04, 0.01);
  CHECK(near[2]["silhouette"] < near[1]["silhouette"]);
  CHECK_NEAR(published_levels(project, "counted").at(0)["triangles"].get<int>(), 990, 10);
  CHECK(published_levels(project, "any").size() >= 4);
  CHECK(project.outputs() == project.clean_outputs());
}

TEST_CASE("A request for levels that makes no sense is refused") {
  const Scratch project;
  project.write("rock.obj", triangle_obj());
  for (const char* keys : {"errors: [0.05, 0.01]", "errors: [-1]", "triangles: [100, 200]", "triangles: [0.5]",
                           "lods: 3, triangles: [100]", "lods: automatic", "impostor: 3"}) {
    project.manifest(fmt::format("meshes:\n  rock: {{source: rock.obj, {}}}\n", keys));
    CAPTURE(keys);
    CHECK(project.build().error_rules() == Names{"manifest-invalid"});
  }
}

TEST_CASE("An authored level with no skin is rejected, and one that has lost its shape is named") {
  const Scratch project;
  Model man = make_figure(Figure::body);
  add_authored_level(man, 1, [](Part& part) {
    part.skin = -1;
    part.joints.clear();
    part.weights.clear();
  });
  add_authored_level(man, 2, [](Part& part) { part.indices.resize(300); });
  project.write("man.glb", write_glb(man));
  project.manifest("meshes:\n  man: {source: man.glb}\n");
  const Run run = project.build();
  CHECK(run.message("lod-unskinned").starts_with("Its level 1 has no skin"));
  CHECK(run.message("lod-damaged").starts_with("Level 2 keeps only"));
  CHECK_FALSE(project.has("out/meshes/man.glb"));
  project.manifest("meshes:\n  man: {source: man.glb, lods: auto}\n");
  CHECK_NONE(project.build().findings);
}

TEST_CASE("A body that comes through its outfit is named and pictured, and match cures it") {
  const Scratch project;
  Model shirt = make_figure(Figure::shirt);
  add_authored_level(shirt, 1, [](Part& /*part*/) {});
  add_authored_level(shirt, 2, [](Part& part) { swell(part, -0.025); });
  project.write("body.glb", write_glb(make_figure(Figure::body)));
  project.write("shirt.glb", write_glb(shirt));
  const auto dress_with = [&](const char* keys) {
    project.manifest(
        fmt::format("meshes:\n  body: {{source: body.glb, lods: 3}}\n  shirt: {{source: shirt.glb, {}}}\n"
                    "characters:\n  ann: {{body: body, outfits: [shirt]}}\n",
                    keys));
    return project.build();
  };
  CHECK(mentions(dress_with("").message("outfit-penetration"), "'shirt' at level 2."));
  const SavedPage page(project);
  const Json spots = page.json_attachment(page.asset("character/ann")["details"])["outfits"][0]["spots"].back();
  CHECK(spots["level"] == 2);
  CHECK(spots["places"].size() > 30);
  CHECK_NONE(dress_with("lods: {match: body}").findings);
}

TEST_CASE("An impostor is a last level of cards in the model's colours, which follows its texture") {
  const Scratch project;
  write_bush(project, {20, 160, 40, 255});
  project.manifest("meshes:\n  bush: {source: bush.glb, lods: 2, impostor: true}\n");
  REQUIRE_NONE(project.build().findings);
  const Json levels = published_levels(project, "bush");
  REQUIRE(levels.size() == 3);
  CHECK(levels[2]["triangles"] == 16);
  CHECK(levels[2]["silhouette"] > 0.8);
  CHECK(impostor_colour(project) == Rgba{20, 160, 40, 255});
  write_bush(project, {200, 90, 10, 255});
  REQUIRE_NONE(project.build().findings);
  CHECK(impostor_colour(project) == Rgba{200, 90, 10, 255});
  CHECK(project.outputs() == project.clean_outputs());
}

TEST_CASE("The page is told how much each chain loses, so that the worst comes first") {
  const Scratch project;
  Model broken = make_boulder(8);
  add_authored_level(broken, 1, [](Part& part) { part.indices.resize(30); });
  project.write("broken.glb", write_glb(broken));
  project.manifest(
      "meshes:\n  a_fine: {source: broken.glb, ratios: [1, 0.9]}\n  b_coarse: {source: broken.glb, ratios: [1, 0.2]}\n"
      "  c_broken: {source: broken.glb}\n");
  const SavedPage page(project);
  CHECK(page.asset("mesh/c_broken")["loss"] > page.asset("mesh/b_coarse")["loss"]);
  CHECK(page.asset("mesh/b_coarse")["loss"] > page.asset("mesh/a_fine")["loss"]);
}

}  // namespace bakewell
