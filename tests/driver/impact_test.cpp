#include "driver/impact.h"

#include "loading/load_project.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A file affects what reads it, what stands on that, and the ground that those carve") {
  const Scratch folder;
  for (const char* file : {"art/shirt.glb", "art/wood.png", "other/wood.png"}) folder.write(file, "");
  Project project = empty_project(folder.root(), "");
  project.rules_files = {"rules/studio.yaml"};
  const auto subject = [](const char* id, const char* manifest) { return Subject{AssetId::from_text(id), {manifest}}; };
  const Inputs shirt{subject("mesh/shirt", "art.yaml"), {"art/shirt.glb", "art/wood.png"}};
  const Inputs player{.subject = subject("character/player", "people.yaml"), .needs = {shirt.subject.asset}};
  const Inputs lane{.subject = subject("road/lane", "roads.yaml"), .carved_area = {{10, 10}, {20, 20}}};
  const Inputs under{.subject = subject("tile/under", "land.yaml"), .ground_area = {{0, 0}, {100, 100}}};
  const Inputs beside{.subject = subject("tile/beside", "land.yaml"), .ground_area = {{100, 0}, {200, 100}}};
  const Inputs turf{
      .subject = subject("bake/turf", "bakes.yaml"), .uses = {lane.subject.asset}, .source_patterns = {"tools/*.py"}};
  const std::vector<const Inputs*> assets{&shirt, &player, &lane, &under, &beside, &turf};
  const auto affected = [&](const char* file) { return texts_of(affected_by(project, assets, {file})); };

  const Names dressed{"character/player", "mesh/shirt"};
  CHECK(affected("art/shirt.glb") == dressed);
  CHECK(affected("art/Shirt.GLB") == dressed);
  CHECK(affected("people.yaml") == Names{"character/player"});
  CHECK(affected("roads.yaml") == Names{"bake/turf", "road/lane", "tile/under"});
  CHECK(affected("tools/new.py") == Names{"bake/turf"});
  CHECK(affected("other/wood.png").empty());
  // A texture that is gone may have been the one that the mesh found by name.
  CHECK(affected("deleted/wood.png") == dressed);
  CHECK(affected("rules/studio.yaml").size() == assets.size());
  CHECK(affected("pipeline.yaml").size() == assets.size());
}

}  // namespace bakewell
