#include "core/paths.h"

#include <filesystem>

#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A path that climbs out, or starts on any system's drive, is not inside") {
  CHECK(stays_inside("a/../b"));
  for (const char* path :
       {"a/../../b", "/etc", "..", "", "..\\b", "a\\..\\..\\b", "C:/a", "c:a", "a/../C:/b", "\\a", R"(\\nas\art\a)"}) {
    INFO(path);
    CHECK_FALSE(stays_inside(path));
  }
}

TEST_CASE("A path that a file names is the same on every system") {
  CHECK(path_named_in("art/a.obj", "..\\wood.png") == "wood.png");
  CHECK(path_named_in("art/a.obj", "C:\\maps\\wood.png") == "art/C:/maps/wood.png");
  CHECK(path_named_in("art/a.obj", R"(\\nas\maps\wood.png)") == "/nas/maps/wood.png");
}

TEST_CASE("Going up from any path comes to an end") {
  CHECK(folder_of("/a") == "/");
  CHECK(folder_of("/").empty());
  CHECK(folder_of("a").empty());
}

TEST_CASE("Random paths are made normal and relative as the standard library makes them") {
  Dice dice(39);
  const auto any_path = [&](std::string path) {
    constexpr std::array parts{"a", "b", "..", ".", ".c"};
    for (int left = dice.below(6); left > 0; --left) path.append("/").append(parts.at(dice.below(parts.size())));
    return path;
  };
  for (int turn = 0; turn < 2000; ++turn) {
    const char* start = turn % 2 == 0 ? "/a" : "a";
    const std::string path = any_path(start);
    const std::string folder = normal_path(any_path(start));
    CAPTURE(path, folder);
    std::string normal = std::filesystem::path(path).lexically_normal().generic_string();
    if (normal.size() > 1 && normal.ends_with('/')) normal.pop_back();
    REQUIRE(normal_path(path) == normal);
    const std::string relative = std::filesystem::path(normal).lexically_relative(folder).generic_string();
    if (normal != ".") REQUIRE(relative_path(normal, folder) == relative);
  }
}

}  // namespace bakewell
