#include "manifest/yaml_tree.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("The usual slips in YAML are named in plain words, at their lines") {
  struct Slip {
    const char* text;
    const char* words;
    int line;
  };
  for (const Slip& slip : {Slip{"meshes:\n\ta: {source: a.obj}\n", "a tab", 2},
                           {"meshes:\n  a:\n    source: a.obj\n\tlods: 3\n", "a tab", 4},
                           {"meshes:\n  a: {source: **/a.obj}\n", "starts with `*`", 2},
                           {"meshes:\n  a: {source: a.obj\n  b: {source: b.obj}\n", "not closed", 3},
                           {"meshes:\n  a:\n    source: a.obj\n   lods: 3\n", "not lined up", 4},
                           {"meshes:\n  a:\n    source: a.obj\n      lods: 3\n", "indented too far", 4},
                           {"a: \"c:\\models\"\n", "backslash", 1},
                           {"a:\u00A0b\nc: d\n", "non-breaking", 1},
                           {"```yaml\na: b\n```\n", "fence", 1},
                           {"meshes:\n<<<<<<< HEAD\n  a: 1\n=======\n  a: 2\n>>>>>>> b\n", "merge conflict", 2}}) {
    INFO(slip.text);
    Findings mistakes;
    parse_yaml("a.yaml", slip.text, mistakes);
    REQUIRE(mistakes.size() == 1);
    CHECK(mentions(mistakes[0].message, slip.words));
    CHECK(mistakes[0].subject.where.line == slip.line);
  }
}

}  // namespace bakewell
