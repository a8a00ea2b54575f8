#include "kinds/package/games/spec.h"

#include <fmt/format.h>

#include <map>

#include "manifest/mistake.h"

namespace bakewell {
namespace {

std::string read_game_folder(Settings& keys) {
  std::string folder;
  keys.required("project", ".").read_path(folder);
  return folder == "." ? "" : folder;
}

}  // namespace

void read_unity_entry(Settings& keys, const Project& /*project*/, UnitySpec& game) {
  game.folder = read_game_folder(keys);
}

void read_godot_entry(Settings& keys, const Project& /*project*/, GodotSpec& game) {
  game.folder = read_game_folder(keys);
}

void check_game_entries(const Project& project, Findings& mistakes) {
  std::map<std::string, AssetId> owners;
  const auto check = [&](const Subject& subject, const std::string& folder) {
    if (const auto [first, is_new] = owners.emplace(folder, subject.asset); !is_new)
      mistakes.push_back(manifest_mistake(subject, fmt::format("{} has that folder already.", first->second.text()),
                                          "Declare each game once."));
  };
  for (const auto& game : project.declared<UnitySpec>()) check(game.subject, game.spec.folder);
  for (const auto& game : project.declared<GodotSpec>()) check(game.subject, game.spec.folder);
}

}  // namespace bakewell
