#include "programs/own_files.h"

#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// For a program that opens these, in this order.
Names gone_through(const std::vector<Names>& sources_by_asset, const Names& opened) {
  std::map<std::string, Visits> visits;
  for (const std::string& path : opened) ++visits.try_emplace(path, Visits{0, visits.size()}).first->second.count;
  const std::set<std::string> own = files_gone_through(sources_by_asset, visits);
  return {own.begin(), own.end()};
}

}  // namespace

TEST_CASE("Files that a program opens alike and in turn are their assets' own") {
  const std::vector<Names> sources{{"a.obj", "a.png"}, {"b.obj"}, {"c.obj", "c.obj"}};
  CHECK(gone_through(sources, {"check.py", "a.obj", "b.obj", "c.obj"}) == Names{"a.obj", "b.obj", "c.obj"});
  CHECK(gone_through(sources, {"c.obj", "a.obj", "b.obj", "c.obj"}) == Names{"a.obj", "b.obj"});
  CHECK(gone_through(sources, {"b.obj", "a.obj", "c.obj"}) == Names{"a.obj", "c.obj"});
}

TEST_CASE("A reference is no asset's own file, however small the batch") {
  CHECK_NONE(gone_through({{"a.obj", "a.obj"}, {"body.obj", "body.obj"}}, {"body.obj"}));
  CHECK_NONE(gone_through({{"a.obj"}, {"man.obj"}, {"woman.obj"}}, {"man.obj", "woman.obj"}));
  CHECK_NONE(gone_through({{"a.obj"}, {"body.fbx", "body.fbx"}}, {"body.fbx"}));
  CHECK_NONE(gone_through({{"a.obj", "palette.png"}, {"b.obj", "palette.png"}, {"c.obj"}}, {"palette.png"}));
}

}  // namespace bakewell
