#include "core/json.h"
#include "os/files.h"
#include "os/listing.h"
#include "tests/support/processes.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A server that is now and then busy, broken or rude still gets and gives everything") {
  const Nginx server;
  for (const std::string& cache : {server.url("/moody"), server.url("/token?key=abc")}) {
    for (const bool is_first : {true, false}) {
      const Scratch machine;
      machine.copy_sample_town();
      const Run run = machine.run({"build", "--cache", cache});
      CHECK(run.errors.empty());
      CHECK((run.count("built") > 0) == is_first);
    }
  }
  for (const char* status : {"\" 429 ", "\" 503 ", "\" 444 "})
    CHECK(mentions(server.folder().read("access.log"), status));
}

TEST_CASE("A shard waits for a server that is down") {
  const Nginx server;
  const Scratch machine;
  machine.copy_sample_town();
  server.folder().write("www/is-down", "");
  Background shard = start_bakewell(machine, {"build", "--shard", "1/1", "--cache", server.url("/down")});
  REQUIRE(eventually([&] { return split(server.folder().read("access.log"), '\n').size() > 8; }));
  remove_file(server.folder().path("www/is-down"));
  CHECK(shard.wait() == 0);
  remove_tree(machine.path(".bakewell"));
  CHECK(machine.run({"build", "--cache", server.url("/down")}).count("built") == 0);
}

TEST_CASE("The local cache keeps to its size by itself, and keeps what the project uses") {
  const Scratch project;
  project.land(hills);
  project.build();
  const auto cache_bytes = [&] { return Json::parse(project.run({"cache"}).output)["local"]["bytes"].get<int64_t>(); };
  const int64_t most_bytes = 3 * cache_bytes();
  project.write("pipeline.yaml", "version: 1\nlocal_cache: " + std::to_string(most_bytes) + "B\n");
  for (int edit = 1; edit < 8; ++edit) {
    project.land([=](double x, double y) { return hills(x, y) + edit; });
    REQUIRE(project.build().status == 0);
    CHECK(cache_bytes() <= most_bytes);
  }
  remove_tree(project.path("out"));
  CHECK(project.build().count("built") == 0);
}

TEST_CASE("The evidence that a source is already carved outlives the local state, and goes with the fault") {
  const Scratch project;
  project.land(hills);
  project.manifest("roads:\n  main: {type: street, points: [[30, 150], [270, 150]]}\n");
  project.build();
  for (const std::string& tile : glob_files(project.root(), "terrain/*.png"))
    project.write(tile, project.read("out/terrain/land/" + file_name_of(tile)));
  for (int run = 0; run < 3; ++run) {
    CHECK(project.build().of_rule("terrain-already-carved").size() == 3);
    remove_tree(project.path(".bakewell"));
  }
  project.land(hills);
  CHECK(project.build().findings.empty());
  CHECK(!project.has("out/.bakewell-carved.json"));
}

}  // namespace bakewell
