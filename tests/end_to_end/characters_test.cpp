#include <fmt/format.h>

#include "core/groups.h"
#include "core/json.h"
#include "formats/glb_writer.h"
#include "os/files.h"
#include "tests/support/figures.h"
#include "tests/support/pictures.h"
#include "tests/support/saved_page.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// Checks two wearers of one shirt on a four-level body that drops its fingers at level 2.
Run dress(const std::string& shirt_keys, const std::string& outfit = "shirt", const std::string& character_keys = "",
          const Model& shirt = make_figure(Figure::shirt)) {
  const Scratch project;
  project.write("body.glb", write_glb(make_figure(Figure::body)));
  project.write("shirt.glb", write_glb(shirt));
  project.manifest(fmt::format(
      "meshes:\n  body: {{source: body.glb, lods: 4, drop_bones: {{2: [finger_*]}}}}\n  shirt: {{source: shirt.glb, "
      "{0}}}\n"
      "characters:\n  ann: {{body: body, outfits: [{1}], {2}}}\n  bob: {{body: body, outfits: [{1}], {2}}}\n",
      shirt_keys, outfit, character_keys));
  Run run = project.build();
  CHECK(project.has("out/characters/ann.json") == (run.status == 0));
  return run;
}

Json outfits_of(const Scratch& project, const std::string& character) {
  return asset_facts(project, "character/" + character)["outfits"];
}

void write_people(const Scratch& project) {
  project.write("people/man.glb", write_glb(make_figure(Figure::body)));
  project.write("people/tops/a.glb", write_glb(make_figure(Figure::shirt)));
  project.write("people/hats/b.glb", write_glb(make_helmet(0.16)));
  project.write("rock.glb", write_glb(make_boulder(6)));
}

constexpr const char* people_yaml =
    "meshes:\n  people: {source: people/**/*.glb}\n  rock: {source: rock.glb}\ncharacters:\n";

}  // namespace

TEST_CASE("An outfit with too few levels is rejected for every wearer, and match cures it") {
  const Run run = dress("");
  CHECK(run.error_rules() == Names{"outfit-lod-count"});
  CHECK(run.of_rule("outfit-lod-count").size() == 2);
  CHECK(mentions(run.message("outfit-lod-count"), "has 1 LOD level and body 'body' has 4"));
  CHECK(mentions(run.findings.at(0).fix, "lods: {match: body}"));
  CHECK(dress("lods: {match: body}").findings.empty());
}

TEST_CASE("An outfit that keeps weights on dropped bones is starved") {
  CHECK(mentions(dress("lods: 4").message("outfit-bone-starved"), "level 2 (finger_l and finger_r)"));
  CHECK(mentions(dress("lods: 4, drop_bones: {2: [fingr_*]}").message("drop-bones-unused"), "fingr_*"));
  CHECK(dress("publish: false, engine_lods: 4").error_rules() == Names{"outfit-bone-starved"});
}

TEST_CASE("A level map joins unequal counts, but cannot stretch one level") {
  CHECK(dress("lods: 2, drop_bones: {1: [finger_*]}", "{mesh: shirt, lod_map: [0, 0, 1, 1]}").findings.empty());
  CHECK(dress("", "{mesh: shirt, lod_map: [0, 0, 0, 0]}").error_rules() == Names{"outfit-lod-count"});
}

TEST_CASE("A pin at level 0 is a warning with its cost, and a pin at 1 is no excuse") {
  const Run pinned = dress("", "shirt", "forced_lod: 0");
  CHECK(pinned.status == 0);
  CHECK(mentions(pinned.message("character-lod-pinned"), "triangles"));
  CHECK(dress("", "shirt", "forced_lod: 1").error_rules() == Names{"outfit-lod-count"});
  CHECK(mentions(dress("lods: {match: body}", "shirt", "forced_lod: 9").message("outfit-lod-count"), "only 4 levels"));
}

TEST_CASE("An outfit for another skeleton is rejected with the reason") {
  const auto fault = [](const std::function<void(Model&)>& alter) {
    Model shirt = make_figure(Figure::shirt);
    alter(shirt);
    return dress("lods: {match: body}", "shirt", "", shirt).message("outfit-skeleton");
  };
  CHECK(mentions(fault([](Model& shirt) { shirt.nodes[5].name = "claw"; }), "lacks 1 bone: claw"));
  CHECK(mentions(fault([](Model& shirt) { shirt.nodes[3].parent = 0; }), "upperarm_l (under hips, not spine)"));
  CHECK(mentions(fault([](Model& shirt) { shirt.skins[0].inverse_binds[4][12] += 0.004; }), "forearm_l by 4.0 mm"));
}

TEST_CASE("An IK target that its own chain moves is feedback") {
  const auto aim_at = [](const std::string& target) {
    return dress("lods: {match: body}", "shirt", "ik: [{chain: [upperarm_r, forearm_r], target: " + target + "}]")
        .error_rules();
  };
  CHECK(aim_at("{bone: finger_r}") == Names{"ik-target-feedback"});
  CHECK(aim_at("{bone: finger_l}").empty());
  CHECK(aim_at("{bone: fingre_l}") == Names{"ik-bone-missing"});
}

TEST_CASE("init finds the characters, and an outfit that is added later is checked with no edit") {
  const Scratch project;
  remove_file(project.path("pipeline.yaml"));
  write_people(project);
  project.write("people/child.glb", write_glb(enlarged(make_figure(Figure::body), 0.6)));
  REQUIRE(project.run({"init"}).status == 0);
  CHECK_NONE(project.build().findings);
  CHECK(outfits_of(project, "man") == Json{"mesh/people/hats/b", "mesh/people/tops/a"});
  CHECK(outfits_of(project, "child").empty());

  project.write("people/tops/new.glb", write_glb(in_centimetres(make_figure(Figure::shirt))));
  for (const Run& run : {project.run({"check", "people/tops/new.glb"}), project.build()})
    CHECK(mentions(run.message("outfit-skeleton"), "'people/tops/new'"));
  CHECK(project.outputs() == project.clean_outputs());
}

TEST_CASE("A body that is added later is named, and init declares it") {
  const Scratch project;
  write_people(project);
  project.write("people/giant.glb", write_glb(enlarged(make_figure(Figure::body), 2)));
  project.manifest(std::string(people_yaml) + "  hero: {body: people/man, outfits: auto}\n");
  CHECK(mentions(project.build().output, "`bakewell init` declares them: people/giant."));
  REQUIRE(project.run({"init"}).status == 0);
  CHECK(asset_facts(project, "character/giant")["body"] == "mesh/people/giant");
}

TEST_CASE("Outfits may be patterns, with a map, and a pattern that matches nothing is a mistake") {
  const Scratch project;
  write_people(project);
  const auto wear = [&](const std::string& outfits) {
    project.manifest(fmt::format("{}  hero: {{body: people/man, outfits: {}}}\n", people_yaml, outfits));
    return project.build();
  };
  CHECK_NONE(wear("[people/**]").findings);
  CHECK(outfits_of(project, "hero") == Json{"mesh/people/hats/b", "mesh/people/tops/a"});
  CHECK(
      mentions(wear("[auto, {mesh: people/tops/**, lod_map: [0, 1]}]").message("outfit-lod-count"), "'people/tops/a'"));
  CHECK(outfits_of(project, "hero").size() == 2);
  CHECK(mentions(wear("[people/coats/**]").message("manifest-invalid"), "No mesh has a name like 'people/coats/**'."));
}

TEST_CASE("One outfit that is wrong on many bodies is one finding, with the count") {
  const Scratch project;
  write_people(project);
  project.write("people/tops/a.glb", write_glb(in_centimetres(make_figure(Figure::shirt))));
  std::string yaml = people_yaml;
  for (int number = 0; number < 6; ++number)
    yaml += fmt::format("  extra{}: {{body: people/man, outfits: auto}}\n", number);
  project.manifest(yaml);
  const Run run = project.build();
  REQUIRE(run.findings.size() == 1);
  CHECK(mentions(run.message("outfit-skeleton"), "It is so for 6 characters."));
  CHECK(Json::parse(run.output)["summary"]["characters_affected"] == 6);
  CHECK_FALSE(project.has("out/characters/extra5.json"));
}

TEST_CASE("A changed outfit is fitted again alone, and a prop's check reads no other mesh") {
  const Scratch project;
  write_people(project);
  project.manifest(std::string(people_yaml) + "  hero: {body: people/man, outfits: auto}\n");
  CHECK(project.run({"check", "rock.glb"}).touched("mesh/") == Names{"mesh/rock"});
  const auto count_fits = [&] {
    REQUIRE(project.run({"build", "--trace", project.path(".trace.json")}).status == 0);
    const Json events = Json::parse(project.read(".trace.json"))["traceEvents"];
    return std::count_if(events.begin(), events.end(),
                         [](const Json& event) { return event.value("cat", "") == "fit"; });
  };
  CHECK(count_fits() == 2);
  project.write("people/hats/b.glb", write_glb(make_helmet(0.17)));
  CHECK(count_fits() == 1);
}

TEST_CASE("The garments that are nodes of a body's file are its outfits") {
  const Scratch project;
  const Model body = make_figure(Figure::body);
  Model hero = body;
  add_piece(hero, make_helmet(0.08), "Helmet");
  add_piece(hero, make_figure(Figure::shirt), "Shirt_LOD0");
  add_piece(hero, body, "Body_LOD1");
  project.write("hero.glb", write_glb(hero));
  project.manifest("meshes:\n  hero: {source: hero.glb}\ncharacters:\n  hero: {body: hero, outfits: auto}\n");
  const Run run = project.build();
  CHECK(outfits_of(project, "hero") == Json{"mesh/hero#Helmet", "mesh/hero#Shirt"});
  CHECK(mentions(run.message("outfit-penetration"), "'hero#Helmet' at level 0"));
  CHECK(mentions(run.message("outfit-lod-count"),
                 "'hero#Shirt' has 1 LOD level and the rest of mesh 'hero' has 2, so from level 1 on it is gone"));
}

TEST_CASE("A helmet that hangs on a bone is lifted over its body's levels, and is pictured") {
  const Scratch project;
  project.write("body.glb", write_glb(make_figure(Figure::body)));
  project.write("helmet.glb", write_glb(make_helmet(0.132)));
  const auto with = [&](const char* levels) {
    project.manifest(
        fmt::format("meshes:\n  body: {{source: body.glb, ratios: [1, 0.04]}}\n  helmet: {{source: helmet.glb, {}}}\n"
                    "characters:\n  hero: {{body: body, outfits: [helmet]}}\n",
                    levels));
    return project.build().of_rule("outfit-penetration").size();
  };
  CHECK(with("lods: {match: body}") == 0);
  CHECK(with("ratios: [1, 0.02]") == 1);
  const SavedPage page(project);
  const Json& pictures = page.asset("character/hero")["fault_pictures"]["helmet"];
  REQUIRE(pictures.size() == 2);
  const std::vector<Rgba> pixels = png_pixels(page.attachment(pictures[0]));
  CHECK(std::count(pixels.begin(), pixels.end(), Rgba{230, 20, 20, 255}) > 20);
}

TEST_CASE("An outfit that has lost its skeleton is a warning, and one that is made for a socket is named") {
  const Scratch project;
  write_people(project);
  Model hat = make_helmet(0.16);
  hat.skins.clear();
  hat.nodes = {{.name = "Hat", .local = {.translation = {0, 1.625, 0}}}};
  hat.parts[0].node = 0;
  project.write("people/hats/b.glb", write_glb(hat));
  project.manifest(std::string(people_yaml) + "  hero: {body: people/man, outfits: [people/hats/b, rock]}\n");
  const Run run = project.build();
  CHECK(run.status == 0);
  CHECK(mentions(run.message("outfit-skeleton"), "'people/hats/b' is neither skinned nor hung on a bone"));
  CHECK(mentions(run.output, "nor hung on a bone: rock."));
}

}  // namespace bakewell
