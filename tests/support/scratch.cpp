#include "tests/support/scratch.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "core/groups.h"
#include "core/hash.h"
#include "core/json.h"
#include "core/tile_pattern.h"
#include "formats/png_writer.h"
#include "geometry/terrain/tiles.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/listing.h"
#include "os/run_program.h"
#include "os/system.h"
#include "tests/support/testing.h"

namespace bakewell {

Names Run::error_rules() const {
  Names rules;
  for (const Finding& finding : findings) {
    if (finding.severity == Severity::error) rules.push_back(finding.rule);
  }
  sort_unique(rules);
  return rules;
}

Findings Run::of_rule(const std::string& rule) const {
  Findings found;
  std::copy_if(findings.begin(), findings.end(), std::back_inserter(found),
               [&](const Finding& finding) { return finding.rule == rule; });
  return found;
}

std::string Run::message(const std::string& rule) const {
  INFO(rule << " in " << output << errors);
  REQUIRE(!of_rule(rule).empty());
  return of_rule(rule).front().message;
}

Names Run::touched(const std::string& prefix) const {
  Names assets;
  for (const auto& step : steps) {
    if (step.first.starts_with(prefix)) assets.push_back(step.first);
  }
  sort_unique(assets);
  return assets;
}

int Run::count(const std::string& result) const {
  return static_cast<int>(
      std::count_if(steps.begin(), steps.end(), [&](const auto& step) { return step.second == result; }));
}

Json asset_facts(const Scratch& project, const std::string& id) {
  const Json assets = Json::parse(project.run({"facts", id}).output)["assets"];
  const auto own = std::find_if(assets.begin(), assets.end(), [&](const Json& asset) { return asset["id"] == id; });
  REQUIRE(own != assets.end());
  return *own;
}

std::string triangle_obj(double size_m) { return fmt::format("v 0 0 0\nv {0} 0 0\nv 0 {0} 0\nf 1 2 3\n", size_m); }

void write_triangle_gltf(const Scratch& project, const std::string& name, float size_m) {
  project.write(name + ".bin", std::string(bytes_of(std::vector<float>{0, 0, 0, size_m, 0, 0, 0, size_m, 0})));
  project.write(name + ".gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": ")" +
                                    file_name_of(name) + R"(.bin"}]})");
}

void Scratch::link(const std::string& file, const std::string& target) const { link_file(target, path(file)); }

void Scratch::set_mode(const std::string& file, int mode) const { set_mode_of(path(file), mode); }

void Scratch::copy_sources_to(const Scratch& other) const {
  for (const std::string& file : list_files(root_, "", [](const std::string& folder) { return folder != "out"; }))
    other.write(file, read(file));
}

Layout land_layout(double spacing_m) { return {{3, 3}, 101, {301, 301}, spacing_m, {}, -100, 156}; }

void Scratch::land(const HeightFunction& height_m, double spacing_m) const {
  write("manifests/land.yaml", fmt::format("landscapes:\n  land:\n    tiles: terrain/land_x{{x}}_y{{y}}.png\n    grid: "
                                           "[3, 3]\n    tile_size: 101\n    spacing: {}\n    height: [-100, 156]\n",
                                           spacing_m));
  for (int tile = 0; tile < 9; ++tile) {
    const Cell cell{tile % 3, tile / 3};
    write(tile_path("terrain/land_x{x}_y{y}.png", cell),
          write_png(sample_tile(land_layout(spacing_m), cell, height_m)));
  }
}

void Scratch::copy_sample_town() const {
  for (const char* pattern : {"manifests/*", "rules/*", "content/**"}) {
    for (const std::string& file : glob_files(BAKEWELL_SOURCE_DIR, pattern))
      write(file, read_file(join_path(BAKEWELL_SOURCE_DIR, file)).value_or(""));
  }
  remove_file(path("manifests/engine.yaml"));
}

void Scratch::copy_project(const std::string& folder) const {
  const std::function<void(const std::string&)> copy = [&](const std::string& inner) {
    const std::string source = join_path(join_path(BAKEWELL_SOURCE_DIR, folder), inner);
    if (!is_folder(source)) return write(inner, read_file(source).value());
    for (const std::string& name : entries_of(source)) copy(join_path(inner, name));
  };
  copy("");
}

std::map<std::string, int> Scratch::units_run_by(Names arguments) const {
  const Scratch elsewhere;
  append(arguments, Names{"--trace", elsewhere.path("trace.json")});
  REQUIRE(run(arguments).status <= 1);
  return Json::parse(elsewhere.read("trace.json"))["units"].get<std::map<std::string, int>>();
}

std::map<std::string, int> units_of_world(std::map<std::string, int> units) {
  std::erase_if(units, [](const auto& item) {
    return !item.first.starts_with("road ") && !item.first.starts_with("tile ") &&
           !contains(Names{"terrain", "network", "cluster profile", "climbs", "refit", "lane graph part"}, item.first);
  });
  return units;
}

void Scratch::settle(const Names& arguments) const {
  for (int turn = 0; turn < 2; ++turn) {
    sleep_for(0.06);
    REQUIRE(run(arguments).status <= 1);
  }
}

Run Scratch::run(const Names& arguments, const Names& environment) const {
  // Never the developer's own cache or proxy.
  ProgramOptions options{.withheld = "BAKEWELL_CACHE", .variables = {"no_proxy=*"}};
  Names command;
  for (const std::string& word : environment)
    (command.empty() && mentions(word, "=") ? options.variables : command).push_back(word);
  append(command, {own_program("bakewell"), "--format", "json"});
  append(command, arguments);
  const ProgramResult result = run_program(command, root_, 600, options);
  Run run{result.status, result.output, result.errors};
  const Json document = Json::parse(result.output, nullptr, false);
  if (!document.contains("findings")) return run;
  for (const Json& item : document["findings"]) {
    run.findings.push_back({item["rule"],
                            {AssetId::from_text(item["asset"]), {item["file"], item["line"]}},
                            item["message"],
                            item["fix"],
                            {},
                            item["severity"] == "error" ? Severity::error : Severity::warning});
    run.findings.back().source = item.value("source", "");
    if (item.contains("at")) run.findings.back().at = Vec2{item["at"][0], item["at"][1]};
  }
  for (const Json& step : document.value("steps", Json::array()))
    run.steps.emplace(step["asset"].get<std::string>(), step["result"].get<std::string>());
  return run;
}

std::map<std::string, std::string> Scratch::outputs() const {
  std::map<std::string, std::string> hashes;
  for (const std::string& file : glob_files(root_, "out/**")) hashes[file] = hash_bytes(read(file)).hex();
  return hashes;
}

std::map<std::string, std::string> Scratch::clean_outputs() const {
  const Scratch fresh;
  copy_sources_to(fresh);
  fresh.run({"build", "--jobs", "1"});
  return fresh.outputs();
}

}  // namespace bakewell
