#include <chrono>
#include <thread>

#include "os/files.h"
#include "tests/support/finished_roads.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A run with nothing to do repeats the findings, and misses no kind of change") {
  const Scratch project;
  project.copy_sample_town();
  project.manifest("meshes:\n  rocks: {source: 'rocks/**/*.glb'}\n  lost: {source: lost.glb}\n");
  const std::string rock = project.read("content/props/boulder.glb");
  project.write("rocks/a/one.glb", rock);
  const std::vector<std::function<void()>> edits{
      [&] { project.write("rocks/a/two.glb", rock); },
      [&] { project.write("rocks/b/three.glb", rock); },
      [&] { remove_file(project.path("rocks/a/one.glb")); },
      [&] { project.write("lost.glb", rock); },
      [&] { project.write("lost.glb", project.read("content/people/shirt.glb")); },
      [&] { project.write("rules/new.yaml", "limits: {mesh-budget: 10}\n"); },
      [&] { project.write("content/terrain/old_x0_y0.png", project.read("content/terrain/town_x0_y0.png")); },
      [&] { project.write("out/index.json", "altered"); },
      [&] { remove_tree(project.path("out/terrain")); },
      [&] {
        project.write(".bakewell/last-build",
                      replace_all(project.read(".bakewell/last-build"), "mesh-budget", "mesh-bucket"));
      }};
  for (const auto& edit : edits) {
    // A file is trusted only once it is a moment old.
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    project.build();
    const Run slow = project.run({"build", "--trace", ".trace.json"});
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    project.build();
    // A replay opens no state, so it does not make that file again.
    move_file(project.path(".bakewell/state.db"), project.path(".bakewell/aside"));
    const Run replayed = project.build();
    CHECK_FALSE(project.has(".bakewell/state.db"));
    CHECK(replayed.output == slow.output);
    CHECK(replayed.status == slow.status);
    move_file(project.path(".bakewell/aside"), project.path(".bakewell/state.db"));

    edit();
    const Run run = project.build();
    CHECK(project.outputs() == project.clean_outputs());
    CHECK(run.error_rules() == project.run({"build", "--trace", ".trace.json"}).error_rules());
  }
}

}  // namespace bakewell
