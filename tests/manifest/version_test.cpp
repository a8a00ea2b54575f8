#include "manifest/version.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A range of versions is compared number by number") {
  for (const char* range : {">=0.1", ">= 0.9, <1", "0.10", "=0.10.2", "<=0.10.2", ">0.10"})
    CHECK(version_meets("0.10.2", range) == true);
  for (const char* range : {">=0.11", "<0.9", "0.1", ">0.10.2", ">=0.1, <0.10"})
    CHECK(version_meets("0.10.2", range) == false);
  for (const char* range : {"latest", "=>0.1", ">=", "1.2.3.4", ">=0.1,"})
    CHECK_FALSE(version_meets("0.10.2", range).has_value());
}

TEST_CASE("A project that requires another version is not built") {
  const Scratch project;
  project.write("pipeline.yaml", "version: 1\nrequires: '>=0.1'\n");
  CHECK(project.build().status == 0);
  project.write("pipeline.yaml", "version: 1\nrequires: '>=99'\n");
  CHECK(mentions(project.build().message("manifest-invalid"), "needs Bakewell >=99, and this is " + program_version()));
}

}  // namespace bakewell
