#include "loading/load_project.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("manifest-invalid gives the line of a mistake, and the key that was meant") {
  Project project = empty_project("/dev/null", "");
  Findings mistakes;
  read_manifest("a.yaml", "meshes:\n  crate: {source: crate.obj}\n", project, mistakes);
  CHECK(mistakes.empty());
  read_manifest("b.yaml", "meshes:\n  box:\n    source: box.obj\n    nodse: [lid]\n", project, mistakes);
  REQUIRE(mistakes.size() == 1);
  CHECK(mistakes[0].rule == "manifest-invalid");
  CHECK(mistakes[0].subject.where.line == 4);
  CHECK(mentions(mistakes[0].message + mistakes[0].fix, "Did you mean 'nodes'?"));
}

}  // namespace bakewell
