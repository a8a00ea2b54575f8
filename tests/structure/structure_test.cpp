// What docs/architecture.md says of the source tree.

#include <fmt/format.h>

#include <algorithm>

#include <set>
#include "assets/asset_kind.h"
#include "diagnostics/rule.h"
#include "os/files.h"
#include "os/listing.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

Names files_like(const std::string& pattern) { return glob_files(BAKEWELL_SOURCE_DIR, pattern); }

std::string text_of(const std::string& path) { return read_file(join_path(BAKEWELL_SOURCE_DIR, path)).value_or(""); }

/// The product's sources that hold any of those texts.
Names sources_with(const Names& texts) {
  Names found;
  for (const char* pattern : {"pipeline/**/*.cpp", "pipeline/**/*.h", "validators/**"}) {
    for (const std::string& path : files_like(pattern)) {
      const std::string source = text_of(path);
      if (std::any_of(texts.begin(), texts.end(), [&](const std::string& text) { return mentions(source, text); }))
        found.push_back(path);
    }
  }
  return found;
}

/// The folder under pipeline/ that a path or an `#include` names, or `validators`.
std::string layer_of(const std::string& path) { return split(path, '/').at(path.starts_with("pipeline/") ? 1 : 0); }

/// The project's own headers that a source includes.
Names includes_of(const std::string& path) {
  Names headers;
  for (const std::string& line : split(text_of(path), '\n')) {
    if (line.starts_with("#include \"")) headers.push_back(split(line, '"').at(1));
  }
  return headers;
}

Names outside(Names paths, const Names& folders) {
  for (const std::string& folder : folders)
    std::erase_if(paths, [&](const std::string& path) { return is_within(path, folder); });
  return paths;
}

}  // namespace

TEST_CASE("Every rule is one file, named after its id, with a test that asserts on it") {
  REQUIRE(files_like("validators/*/*.cpp").size() == all_rules().size());
  for (const auto& [id, rule] : all_rules()) {
    INFO(id);
    const std::string name = joined(split(id, '-'), "_");
    const Names files = files_like("validators/*/" + name + ".cpp");
    REQUIRE(files.size() == 1);
    const std::string test_path = "tests/" + without_extension(files.front()) + "_test.cpp";
    INFO("Its test belongs in " << test_path);
    const std::string test = text_of(test_path);
    CHECK((mentions(test, '"' + id + '"') && mentions(test, "CHECK(")));
    for (const std::string_view sentence : {rule->finds, rule->harm, rule->fix}) CHECK(sentence.ends_with('.'));
  }
}

TEST_CASE("No step names a rule") {
  Names quoted_ids;
  for (const auto& entry : all_rules()) quoted_ids.push_back('"' + entry.first + '"');
  // One is an example in a message, one is a limit that a report draws, and one is found before there are any facts.
  CHECK(outside(sources_with(quoted_ids), {"validators"}) ==
        Names{"pipeline/kinds/route/show.cpp", "pipeline/loading/load_rules.cpp", "pipeline/manifest/mistake.h"});
}

TEST_CASE("Only os/ calls the system") {
  const Names users = sources_with({"<unistd.h>", "<fcntl.h>", "<sys/", "<poll.h>", "<spawn.h>", "<dirent.h>",
                                    "<csignal>", "<signal.h>", "<cstdio>", "<fstream>", "<iostream>", "<chrono>",
                                    "<ctime>", "<filesystem>", "<windows.h>", "<uv.h>", "_WIN32", "getenv("});
  // That one only takes paths apart.
  CHECK(outside(users, {"pipeline/os"}) == Names{"pipeline/core/paths.cpp"});
}

TEST_CASE("A folder includes only those beneath it") {
  const Names from_below{"core",       "geometry", "os",         "server",  "vcs",      "farm",
                         "migrations", "engine",   "formats",    "workers", "manifest", "diagnostics",
                         "world",      "assets",   "programs",   "sources", "loading",  "report",
                         "driver",     "kinds",    "validators", "cli"};
  const auto rank_of = [&](const std::string& path) {
    return std::find(from_below.begin(), from_below.end(), layer_of(path)) - from_below.begin();
  };
  Names upward;
  for (const char* pattern : {"pipeline/*/**/*.cpp", "pipeline/*/**/*.h", "validators/**"}) {
    REQUIRE(!files_like(pattern).empty());
    for (const std::string& path : files_like(pattern)) {
      if (rank_of(path) == count_of(from_below)) upward.push_back(path + " is in no layer");
      for (const std::string& header : includes_of(path)) {
        if (rank_of(header) > rank_of(path)) upward.push_back(fmt::format("{} includes {}", path, header));
      }
    }
  }
  CHECK_NONE(upward);
}

TEST_CASE("No two headers define types of one name, which would link and then crash") {
  std::set<std::string> names;
  Names repeated;
  for (const std::string& path : files_like("pipeline/**/*.h")) {
    // It has a namespace of its own.
    if (path.ends_with("core/serial.h")) continue;
    for (const std::string& line : split(replace_all(text_of(path), "\nenum class ", "\nclass "), '\n')) {
      const bool defines = (line.starts_with("struct ") || line.starts_with("class ")) && mentions(line, "{");
      if (defines && !names.insert(split(line, ' ').at(1)).second) repeated.push_back(line);
    }
  }
  REQUIRE(names.contains("Graph"));
  CHECK_NONE(repeated);
}

TEST_CASE("The driver knows nothing of what the world is made of") {
  Names known;
  for (const std::string& path : files_like("pipeline/driver/*")) {
    for (const std::string& header : includes_of(path)) {
      if (layer_of(header) == "geometry" || header.ends_with("world/world.h"))
        known.push_back(fmt::format("{} includes {}", path, header));
    }
  }
  CHECK_NONE(known);
}

TEST_CASE("Only the commands that belong to one kind know of it") {
  CHECK(outside(sources_with({"#include \"kinds/"}), {"pipeline/kinds", "validators"}) ==
        Names{"pipeline/cli/prune.cpp", "pipeline/cli/stamp.cpp"});
}

TEST_CASE("No two kinds share a section or the first word of an id") {
  std::set<std::string> keys;
  for (const Section& section : all_sections()) CHECK(keys.insert(section.key).second);
  for (const AssetKind* kind : all_kinds()) {
    for (const IdTraits& traits : kind->ids()) CHECK(kind_of(traits.kind("any")) == kind);
  }
}

}  // namespace bakewell
