
#include "core/hash.h"
#include "core/text.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

struct Record {
  std::string name;
  std::optional<double> height;
  std::vector<Vec2> points;
  std::map<int, Names> groups;
};

}  // namespace

TEST_CASE("A struct survives being turned into bytes, and no cut-short copy is accepted") {
  const std::string bytes = to_bytes(Record{"bus", 2.5, {{1, 2}, {3, 4}}, {{7, {"a", "b"}}}});
  const auto back = from_bytes<Record>(bytes);
  CHECK(back.name == "bus");
  CHECK(back.height == 2.5);
  CHECK(back.points.at(1).y == 4);
  CHECK(back.groups.at(7) == Names{"a", "b"});
  for (size_t size = 0; size < bytes.size(); ++size)
    CHECK_THROWS_AS(from_bytes<Record>(bytes.substr(0, size)), FormatError);
}

TEST_CASE("Hashes are SHA-256, and tell where one value ends and the next begins") {
  CHECK(hash_bytes("abc").hex() == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  CHECK(Hash::from_hex(hash_bytes("abc").hex()) == hash_bytes("abc"));
  CHECK(hash_values(std::string("ab"), std::string("c")) != hash_values(std::string("a"), std::string("bc")));
}

TEST_CASE("Globs cross folders only at a double star") {
  CHECK(glob_matches("props/**/*.fbx", "props/a.fbx"));
  CHECK(glob_matches("props/**/*.fbx", "props/x/y/a.fbx"));
  CHECK_FALSE(glob_matches("props/*.fbx", "props/x/a.fbx"));
  CHECK(name_matches("road/*", "road/town/w12"));
  CHECK_FALSE(name_matches("finger_?", "finger_12"));
}

}  // namespace bakewell
