
#include "os/run_program.h"
#include "tests/support/processes.h"
#include "tests/support/testing.h"

// These need the Slurm that `./dev test-farm` starts, so they are hidden from an ordinary run.

namespace bakewell {

TEST_CASE("A farm build gives the bytes, findings and exit status of a local one", "[.farm]") {
  const Scratch local;
  const Scratch farm;
  for (const Scratch* project : {&local, &farm}) {
    project->copy_sample_town();
    project->manifest("meshes:\n  lost: {source: content/lost.glb}\n");
  }
  const Run here = local.build();
  const Run there = farm.run({"farm", "--shards", "4", "--", "--comment=it's a test"});
  INFO(there.errors);
  CHECK(mentions(there.errors, "4 of 4 shards done"));
  CHECK(there.status == 1);
  CHECK(there.output.substr(0, there.output.find("\"steps\"")) == here.output.substr(0, here.output.find("\"steps\"")));
  CHECK(there.count("built") == 0);
  CHECK(farm.outputs() == local.outputs());
}

TEST_CASE("A shard that is killed is submitted again", "[.farm]") {
  const Scratch project;
  project.land(level_ground);
  project.manifest(
      "bakes:\n  turf: {region: [0, 0, 9, 9], run: [sh, -c, 'if mkdir once; then kill -9 $PPID; fi; echo grass "
      ">\"$0/turf\"', '{out}']}\n");
  const Run run = project.run({"farm", "--shards", "2"});
  INFO(run.errors);
  CHECK(mentions(run.errors, "1 lost shard again"));
  CHECK(run.status == 0);
  CHECK(run.count("built") == 0);
  CHECK(project.read("out/bakes/turf/turf") == "grass\n");
}

TEST_CASE("Ctrl-C cancels a farm's job", "[.farm]") {
  const Scratch project;
  project.land(level_ground);
  project.manifest("bakes:\n  turf: {region: [0, 0, 9, 9], run: [sh, -c, 'touch started; sleep 600']}\n");
  Background farm = start_bakewell(project, {"farm", "--shards", "3"});
  REQUIRE(eventually([&] { return project.has("started"); }));
  farm.signal(Background::Signal::interrupt);
  CHECK(farm.wait() == Background::was_interrupted);
  CHECK(mentions(project.read(".log"), "Cancelled job"));
  CHECK(eventually([] { return run_program({"squeue", "--noheader"}, "/", 60).output.empty(); }));
  CHECK(eventually([&] { return !farm.has_living_process(); }));
}

TEST_CASE("What Slurm refuses is reported", "[.farm]") {
  const Run run = Scratch().run({"farm", "--", "--partition=nowhere"});
  CHECK(run.status == 3);
  CHECK(mentions(run.errors, "nowhere"));
}

}  // namespace bakewell
