#include "formats/obj_text.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/groups.h"
#include "core/text.h"
#include "formats/obj_statements.h"

namespace bakewell {
namespace {

class MtlReader {
 public:
  MtlReader(std::string_view text, Model& model) : model_(model), is_from_blender_(text.starts_with("# Blender")) {
    for_each_statement(text, [&](std::string_view word, std::string_view rest) { read(lower_case(word), word, rest); });
  }

  std::map<std::string, ClassicMaterial> materials;

 private:
  using Role = ClassicMaterial::Role;

  void read(const std::string& key, std::string_view word, std::string_view rest) {
    if (key == "newmtl") {
      material_ = &materials[std::string(rest)];
      *material_ = {.name = std::string(rest), .colour = {0.6, 0.6, 0.6}};
      keys_.clear();
      return;
    }
    if (material_ == nullptr) return;
    keys_.insert(key);
    if (const auto role = role_of(key)) return read_map(*role, std::string(word), rest);
    if (key.starts_with("map_") || contains(Names{"disp", "decal", "refl"}, key))
      return material_->lose_map(std::string(word));
    if (read_value(key, take_numbers(rest, 3))) return;
    material_->losses.push_back(
        {"the material statement `" + std::string(word) + "`", material_->name, bake_or_remove});
  }

  std::optional<Role> role_of(const std::string& key) const {
    static const std::map<std::string, Role> roles{
        {"map_kd", Role::colour},    {"map_d", Role::opacity},         {"norm", Role::normal},
        {"map_kn", Role::normal},    {"map_bump", Role::bump},         {"bump", Role::bump},
        {"map_pr", Role::roughness}, {"map_pm", Role::metal},          {"map_ns", Role::gloss},
        {"map_ke", Role::emission},  {"map_emissive", Role::emission}, {"map_ao", Role::occlusion}};
    // Blender puts these two where the format has no better place.
    if (is_from_blender_ && key == "map_ns") return Role::roughness;
    if (is_from_blender_ && (key == "map_refl" || key == "refl")) return Role::metal;
    const auto role = roles.find(key);
    return role == roles.end() ? std::nullopt : std::optional(role->second);
  }

  /// Returns whether the value is kept, or needs no keeping.
  bool read_value(const std::string& key, std::vector<double> numbers) {
    // Phong's ambient light and highlights, which roughness and metal stand in for.
    if (contains(Names{"ka", "ks", "ni", "tf", "illum", "sharpness"}, key)) return true;
    if (numbers.empty()) return false;
    const double value = numbers.front();
    numbers.resize(3, value);
    if (key == "kd" || key == "ke") {
      std::copy_n(numbers.begin(), 3, (key == "kd" ? material_->colour : material_->emission).begin());
    } else if (key == "d") {
      material_->opacity = value;
      material_->has_doubtful_opacity = false;
    } else if (key == "tr") {
      if (keys_.contains("d")) return true;
      material_->has_doubtful_opacity = value >= 1;
      if (value < 1) material_->opacity = 1 - value;
    } else if (key == "ns") {
      const double roughness =
          is_from_blender_ ? 1 - std::sqrt(std::max(value, 0.0) / 1000) : roughness_of_shininess(value);
      if (!keys_.contains("pr")) material_->roughness = roughness;
    } else if (key == "pr" || key == "pm") {
      (key == "pr" ? material_->roughness : material_->metal) = value;
    } else {
      // A coat's roughness does nothing without a coat, and no value does anything at 0.
      return key == "pcr" || value == 0;
    }
    return true;
  }

  void read_option(const std::string& option, std::string_view& rest, MapPlacement& placement) {
    if (option == "-s" || option == "-o") {
      const std::vector<double> numbers = take_numbers(rest, 3);
      std::copy_n(numbers.begin(), std::min<size_t>(numbers.size(), 2),
                  (option == "-s" ? placement.scale : placement.offset).begin());
    } else if (option == "-bm") {
      for (const double strength : take_numbers(rest, 1)) material_->normal_strength = strength;
    } else if (option == "-clamp") {
      placement.clamps.fill(take_word(rest) == "on");
    } else {
      if (take_numbers(rest, 3).empty()) take_word(rest);
      // These tell a renderer how to filter.
      if (contains(Names{"-blendu", "-blendv", "-boost", "-texres"}, option)) return;
      material_->losses.push_back({"the map option `" + option + "`", material_->name, bake_or_remove});
    }
  }

  void read_map(Role role, const std::string& word, std::string_view rest) {
    ClassicMap map;
    rest = trimmed(rest.substr(0, rest.find(" # ")));
    // Some programs put this option after the file.
    if (const size_t option_at = rest.rfind(" -bm ");
        option_at != std::string_view::npos && parse_number(trimmed(rest.substr(option_at + 5)))) {
      std::string_view strength = rest.substr(option_at + 5);
      read_option("-bm", strength, map.placement);
      rest = trimmed(rest.substr(0, option_at));
    }
    // A file's name may start with a dash too, but then it is the last word.
    while (rest.starts_with('-') && rest.find_first_of(" \t") != std::string_view::npos)
      read_option(std::string(take_word(rest)), rest, map.placement);
    if (rest.size() > 1 && rest.starts_with('"') && rest.ends_with('"')) rest = rest.substr(1, rest.size() - 2);
    if (rest.empty()) return;
    map.image = image_number(model_, std::string(rest));
    material_->add_map(role, map, word);
  }

  Model& model_;
  bool is_from_blender_;
  ClassicMaterial* material_ = nullptr;
  std::set<std::string> keys_;  ///< Those that the material has had so far.
};

}  // namespace

std::map<std::string, ClassicMaterial> read_mtl(std::string_view text, Model& model) {
  return MtlReader(text, model).materials;
}

std::string mtl_names_only(std::string_view text) {
  std::string names = "# Names alone\n";
  for_each_statement(text, [&](std::string_view word, std::string_view rest) {
    if (lower_case(word) == "newmtl") names.append("newmtl ").append(rest).append("\n");
  });
  return names;
}

Names obj_object_names(std::string_view text) {
  Names names;
  for_each_statement(text, [&](std::string_view word, std::string_view rest) {
    if (word == "o") names.emplace_back(rest);
  });
  return names;
}

Losses unread_obj_statements(std::string_view text) {
  static const std::set<std::string_view> known{"v", "vt", "vn", "f", "l", "p", "o", "g", "s", "mtllib", "usemtl"};

  std::set<std::string_view> unknown;
  for_each_statement(text, [&](std::string_view word, std::string_view /*rest*/) {
    if (!known.contains(word)) unknown.insert(word);
  });
  Losses losses;
  for (const std::string_view word : unknown) losses.push_back({"OBJ statements", std::string(word), bake_or_remove});
  return losses;
}

}  // namespace bakewell
