#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "formats/links/file_links.h"
#include "tests/support/scratch.h"

namespace bakewell {

inline std::string guid_of(int number) { return fmt::format("a{:031x}", number); }

/// Each link as its need, its path and its id, such as `required res://a.png uid://b`.
inline Names link_texts(const FileLinks& file) {
  const Names needs{"mention", "named", "wanted", "required"};
  Names texts;
  for (const FileLink& link : file.links) {
    Names words{needs[static_cast<size_t>(link.need)], link.path, link.id};
    std::erase(words, "");
    texts.push_back(joined(words, " "));
  }
  return texts;
}

/// A project that is a Unity project too. Its assets are numbered, and `guid_of` gives their GUIDs.
class UnityProject : public Scratch {
 public:
  UnityProject() { write("manifests/game.yaml", "unity:\n  game: {project: .}\n"); }

  static std::string meta_text(int number) { return "fileFormatVersion: 2\nguid: " + guid_of(number) + "\n"; }
  /// `object` tells what kind of asset each target is.
  static std::string asset_text(const std::vector<int>& targets, int object = 2100000) {
    std::string text = "%YAML 1.1\n--- !u!1 &1\nGameObject:\n";
    for (const int target : targets)
      text += fmt::format("  m_Part: {{fileID: {}, guid: {}, type: 2}}\n", object, guid_of(target));
    return text;
  }

  /// Of the Standard shader, and opaque. Each slot has the number of its texture.
  static std::string material_text(const std::vector<std::pair<std::string, int>>& slots) {
    std::string text =
        "%YAML 1.1\n--- !u!21 &2100000\nMaterial:\n  m_Shader: {fileID: 46, guid: 0000000000000000f000000000000000, "
        "type: 0}\n  m_SavedProperties:\n    m_TexEnvs:\n";
    for (const auto& [slot, texture] : slots)
      text +=
          fmt::format("    - {}:\n        m_Texture: {{fileID: 2800000, guid: {}, type: 3}}\n", slot, guid_of(texture));
    return text;
  }

  /// `settings` are lines of its importer.
  void add_texture(const std::string& file, int number, const std::string& bytes,
                   const std::string& settings = "") const {
    write(file, bytes);
    write(file + ".meta", meta_text(number) + "TextureImporter:\n" + settings);
  }
  void add_material(const std::string& file, int number, const std::vector<std::pair<std::string, int>>& slots) const {
    write(file, material_text(slots));
    write(file + ".meta", meta_text(number));
  }
  void add(const std::string& file, int number, const std::vector<int>& targets = {}) const {
    write(file, asset_text(targets));
    write(file + ".meta", meta_text(number));
  }
  /// One that Unity would fetch.
  void add_absent_package() const {
    write("Packages/manifest.json",
          R"({"dependencies": {"com.unity.modules.ai": "1.0.0", "com.unity.ugui": "1.0.0"}})");
  }
};

/// A project that is a Godot project too.
class GodotProject : public Scratch {
 public:
  GodotProject() {
    write("manifests/game.yaml", "godot:\n  game: {project: .}\n");
    write("project.godot", "config_version=5\n");
  }

  /// Each target is a path and a UID, less their schemes. Any UID may be empty.
  static std::string scene_text(const std::string& uid,
                                const std::vector<std::pair<std::string, std::string>>& targets) {
    const auto uid_key = [](const std::string& id) { return id.empty() ? "" : " uid=\"uid://" + id + "\""; };
    std::string text = fmt::format("[gd_scene format=3{}]\n", uid_key(uid));
    for (const auto& [path, id] : targets)
      text += fmt::format("[ext_resource type=\"PackedScene\"{} path=\"res://{}\" id=\"1\"]\n", uid_key(id), path);
    return text;
  }
};

}  // namespace bakewell
