#include "core/encoding.h"
#include "core/json.h"
#include "formats/glb_writer.h"
#include "tests/support/lod_models.h"
#include "tests/support/pictures.h"
#include "tests/support/saved_page.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

constexpr Rgba gules{200, 0, 0, 255};
constexpr Rgba argent{240, 240, 240, 255};
constexpr Rgba sable{0, 0, 0, 255};

/// A quartered shield, which uses the first two texels of its palette.
void write_shield(const Scratch& project, const std::string& keys) {
  project.write("shield.glb", write_glb(make_disc(8, quartered)));
  project.write("palette.tga", write_tga({gules, argent, sable, argent}, 4));
  project.manifest("meshes:\n  shield: {source: shield.glb, " + keys + "}\n");
}

/// Empty if that step was fresh, or was not needed.
std::string result_of_step(const Run& run, const std::string& name) {
  const Json output = Json::parse(run.output);
  for (const Json& step : output["steps"]) {
    if (step["asset"] == "mesh/shield" && step["step"] == name) return step["result"];
  }
  return "";
}

}  // namespace

TEST_CASE("Each level publishes its paint and its shading, from which its screen size follows") {
  const Scratch project;
  write_shield(project, "lods: 6");
  REQUIRE_NONE(project.build().findings);
  const Json shield = Json::parse(project.read("out/meshes/shield.json"));
  const Json& last = shield["levels"].at(5);
  CHECK(last["triangles"] <= 23);
  CHECK(last["paint"] == 0);
  CHECK(last["shading"] == 0);
  const double seen_m = std::max(last["error"].get<double>(), last["patch"].get<double>());
  CHECK_NEAR(last["screen_size"].get<double>(), shield["size"].get<double>() / (1080 * seen_m), 1e-4);
}

TEST_CASE("An authored level that has lost its paint is damaged, until the texture hides it") {
  const Scratch project;
  write_shield(project, "");
  project.write("stripes.glb",
                write_glb(make_disc(1, [](double x, double) { return x > 0 ? Swatch::red : Swatch::white; })));
  project.manifest("meshes:\n  shield: {source: [shield.glb, stripes.glb]}\n");
  CHECK(project.build().message("lod-damaged").starts_with("Level 1 has the wrong colour over 4"));
  project.write("palette.tga", write_tga({argent, argent, sable, argent}, 4));
  CHECK_NONE(project.build().findings);
}

TEST_CASE("An edit of a texture simplifies a mesh again only if it changes a texel that the mesh uses") {
  const Scratch project;
  write_shield(project, "lods: 3");
  REQUIRE(result_of_step(project.build(), "lods") == "built");
  project.write("palette.tga", write_tga({gules, argent, gules, sable}, 4));
  const Run unseen = project.build();
  CHECK(result_of_step(unseen, "texels") == "built");
  CHECK_NONE(result_of_step(unseen, "lods"));
  CHECK(project.outputs() == project.clean_outputs());
  project.write("palette.tga", write_tga({argent, argent, gules, sable}, 4));
  CHECK(result_of_step(project.build(), "lods") == "built");
  CHECK(project.outputs() == project.clean_outputs());
}

TEST_CASE("A mesh's geometry is examined only when something asks") {
  const Scratch project;
  write_shield(project, "lods: 2");
  CHECK_NONE(result_of_step(project.build(), "examine"));
  project.write("rules/sound.yaml", "conventions: [{for: mesh/**, geometry: sound}]\n");
  CHECK(result_of_step(project.build(), "examine") == "built");
}

TEST_CASE("`protect` names what it does not find") {
  const Scratch project;
  write_shield(project, "lods: 3, protect: [pal*, Painted]");
  CHECK_NONE(project.build().findings);
  write_shield(project, "lods: 3, protect: [Painted, boss]");
  CHECK(mentions(project.build().message("protect-unused"), "matches 'boss'."));
}

TEST_CASE("A mesh's picture on the page has its texture and its cut-outs") {
  const Scratch project;
  write_shield(project, "lods: 2");
  Model shield = make_disc(8, quartered);
  Json material = Json::parse(shield.materials[0].json);
  material["alphaMode"] = "MASK";
  shield.materials[0].json = material.dump();
  project.write("shield.glb", write_glb(shield));
  project.write("palette.tga", write_tga({gules, {240, 240, 240, 0}, sable, argent}, 4));
  const SavedPage page(project);
  size_t drawn = 0;
  for (const Rgba& pixel : png_pixels(page.attachment(page.asset("mesh/shield")["picture"]))) {
    if (pixel[3] == 0) continue;
    ++drawn;
    REQUIRE((pixel[0] > 100 && pixel[1] == 0));
  }
  CHECK(drawn > 3000);
}

}  // namespace bakewell
