// The hook against a model of each engine, which counts dangling references without reading any file.

#include <algorithm>
#include <functional>

#include "os/files.h"
#include "tests/support/game_projects.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"
#include "tests/support/unreal_project.h"

namespace bakewell {
namespace {

/// Each asset starts with one number for its file's name and its id, and references hold that number for good.
struct ModelAsset {
  int file = 0;
  int id = 0;
  std::vector<int> targets;
};

struct ModelEngine {
  std::function<void(const ModelAsset&)> write;
  std::function<bool(const ModelAsset&, int target)> answers_to;
};

size_t dangling_count(const ModelEngine& engine, const std::vector<ModelAsset>& assets) {
  size_t count = 0;
  for (const ModelAsset& asset : assets) {
    for (const int target : asset.targets)
      count += size_t{std::none_of(assets.begin(), assets.end(),
                                   [&](const ModelAsset& other) { return engine.answers_to(other, target); })};
  }
  return count;
}

void delete_rename_or_overwrite(std::vector<ModelAsset>& assets, int new_number, Dice& dice) {
  const auto asset = assets.begin() + dice.below(count_of(assets));
  switch (dice.below(3)) {
    case 0:
      assets.erase(asset);
      break;
    case 1:
      asset->file = new_number;
      break;
    default:
      *asset = {asset->file, new_number, assets[dice.below(count_of(assets))].targets};
  }
}

void try_random_commits(const Scratch& project, const std::string& folder, const ModelEngine& engine) {
  constexpr int asset_count = 14;
  constexpr int commit_count = 24;
  Dice dice(1);
  std::vector<ModelAsset> committed{{}};
  for (int number = 1; number < asset_count; ++number)
    committed.push_back({number, number, {dice.below(number), dice.below(number)}});
  const auto write_all = [&](const std::vector<ModelAsset>& assets) {
    remove_tree(project.path(folder));
    for (const ModelAsset& asset : assets) engine.write(asset);
  };
  write_all(committed);
  shell_ok(project,
           "git init -q && echo .bakewell > .gitignore && bakewell hook install && git add . && git commit -qm first");
  int refusals = 0;
  for (int commit = 0; commit < commit_count; ++commit) {
    std::vector<ModelAsset> edited = committed;
    delete_rename_or_overwrite(edited, asset_count + commit, dice);
    write_all(edited);
    const ProgramResult result = shell(project, "git add -A && git commit -qm edit 2>&1");
    INFO("commit " << commit << ": " << result.output);
    const bool is_refused = !result.failure.empty();
    REQUIRE(is_refused == (dangling_count(engine, edited) > 0));
    refusals += int{is_refused};
    if (!is_refused) committed = edited;
  }
  CHECK(refusals > 0);
  CHECK(refusals < commit_count);
}

}  // namespace

TEST_CASE("In Unity, the hook refuses just the random commits that leave a reference dangling") {
  const UnityProject project;
  project.add_absent_package();
  try_random_commits(project, "Assets",
                     {[&](const ModelAsset& asset) {
                        project.add(fmt::format("Assets/A{}.prefab", asset.file), asset.id, asset.targets);
                      },
                      [](const ModelAsset& asset, int target) { return asset.id == target; }});
}

TEST_CASE("In Godot, the hook refuses just the random commits that leave a reference dangling") {
  const GodotProject project;
  const auto path_of = [](int number) { return fmt::format("scenes/a{}.tscn", number); };
  const auto write = [&](const ModelAsset& asset) {
    std::vector<std::pair<std::string, std::string>> targets;
    targets.reserve(asset.targets.size());
    for (const int target : asset.targets) targets.emplace_back(path_of(target), std::to_string(target));
    project.write(path_of(asset.file), GodotProject::scene_text(std::to_string(asset.id), targets));
  };
  try_random_commits(project, "scenes", {write, [](const ModelAsset& asset, int target) {
                                           return asset.id == target || asset.file == target;
                                         }});
}

TEST_CASE("In Unreal, the hook refuses just the random commits that leave a reference dangling") {
  const UnrealProject project;
  const auto name_of = [](int number) { return fmt::format("/Game/A{}", number); };
  const auto write = [&](const ModelAsset& asset) {
    Names targets;
    std::transform(asset.targets.begin(), asset.targets.end(), std::back_inserter(targets), name_of);
    project.write(UnrealProject::file_of(name_of(asset.file)), plain_package(name_of(asset.id), "Material", targets));
  };
  try_random_commits(project, "Content", {write, [](const ModelAsset& asset, int target) {
                                            return asset.id == target && asset.file == target;
                                          }});
}

}  // namespace bakewell
