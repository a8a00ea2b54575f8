#include "core/json.h"
#include "tests/support/game_projects.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("diff gives each asset's figures before and after, and only the findings that are new") {
  const Scratch project;
  project.manifest("meshes: {art: {source: 'art/*.obj'}}");
  project.write("rules/art.yaml", "conventions: [{for: mesh/**, triangles: 1}]\n");
  const std::string two_triangles = triangle_obj() + "\nv 5 5 5\nf 1 2 4\n";
  project.write("art/grown.obj", triangle_obj());
  project.write("art/old.obj", two_triangles + "# old\n");
  project.write("art/gone.obj", triangle_obj(2));
  project.write("art/same.obj", triangle_obj(3));
  shell_ok(project,
           "git init -q && git add . && git commit -qm first && mv art/old.obj art/renamed.obj && rm art/gone.obj");
  project.write("art/grown.obj", two_triangles);
  project.write("art/new_[1]@lead.obj", triangle_obj(4));

  const Run run = project.run({"diff", "HEAD"});
  CHECK(run.status == 1);
  const Json changes = parse_json(run.output)["changes"];
  Names summary;
  for (const Json& change : changes)
    summary.push_back(change["change"].get<std::string>() + " " + change["asset"].get<std::string>());
  REQUIRE(summary == Names{"removed mesh/art/gone", "changed mesh/art/grown", "added mesh/art/new_[1]@lead",
                           "moved mesh/art/renamed"});
  CHECK(changes[1]["before"]["triangles"] == 1);
  CHECK(changes[1]["after"]["triangles"] == 2);
  CHECK(changes[1]["after"]["bytes"] == two_triangles.size());
  REQUIRE(run.findings.size() == 1);
  CHECK(run.findings[0].subject.asset.text() == "mesh/art/grown");

  const std::string markdown = shell(project, "bakewell diff HEAD --format markdown").output;
  CHECK(mentions(markdown, "triangles 1 → 2"));
  CHECK(mentions(markdown, "new&#95;&#91;1&#93;&#64;lead"));
  CHECK(project.run({"diff", "no-such-branch"}).status == 2);
}

TEST_CASE("diff finds a Unity asset that was deleted some commits ago, which check can no longer tell") {
  const UnityProject project;
  project.add_absent_package();
  project.add("Assets/Fur.mat", 1);
  project.add("Assets/Cat.prefab", 2, {1});
  shell_ok(project,
           "git init -q && git add . && git commit -qm first && git rm -q Assets/Fur.mat* && git commit -qm second");
  CHECK(project.run({"check"}).findings.empty());
  CHECK(mentions(project.run({"diff", "HEAD~"}).message("reference-missing"), "Assets/Fur.mat, which is gone"));
}

}  // namespace bakewell
