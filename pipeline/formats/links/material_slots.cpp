#include "formats/links/material_slots.h"

#include <algorithm>
#include <map>

#include "core/groups.h"
#include "formats/links/sidecar_values.h"

namespace bakewell {
namespace {

using Role = TextureSlot::Role;

/// Gathers the uses of each texture, by whatever the file calls it.
class SlotTable {
 public:
  void add(std::string_view texture, Role role, std::string_view slot_name) {
    const auto [entry, is_new] = slots_.try_emplace(std::string(texture), TextureSlot{role, std::string(slot_name)});
    Role& known = entry->second.role;
    const auto is_colour = [](Role one) { return one == Role::colour || one == Role::opaque_colour; };
    if (known != role) known = is_colour(known) && is_colour(role) ? Role::colour : Role::unknown;
  }

  TextureSlot of(const std::string& texture) const {
    const auto found = slots_.find(texture);
    return found == slots_.end() || found->second.role == Role::unknown ? TextureSlot{} : found->second;
  }

 private:
  std::map<std::string, TextureSlot> slots_;
};

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return trimmed(line);
}

/// What follows `start`, up to any of `ends`. Empty if it is not there.
std::string_view word_after(std::string_view text, std::string_view start, std::string_view ends) {
  const std::string_view rest = rest_of_line_with(text, start);
  return rest.substr(0, rest.find_first_of(ends));
}

/// Written `- _Mode: 2`, or before 2017 `name: _Mode` and then `second: 2`.
bool is_switched_on(std::string_view material, const std::string& property) {
  const size_t at = std::min(material.find(" " + property + ": "), material.find("name: " + property + "\n"));
  if (at == std::string_view::npos) return false;
  return whole_number_or(rest_of_line_with(material.substr(at + std::string_view("name:").size()), ": "), 0) != 0;
}

class UnityMaterial {
 public:
  explicit UnityMaterial(std::string_view text) {
    // The Lit shaders of the Universal and the High Definition Render Pipeline.
    static const Names lit_guids{"933532a4fcc9baf4fa0491de14d08ed7", "6e4ae4064600d784cac1e41a9e6f2e59"};
    static const Names standard_numbers{"45", "46"};
    static const Names uses_of_alpha{"_Mode",        "_Surface",           "_AlphaClip",
                                     "_SurfaceType", "_AlphaCutoffEnable", "_SmoothnessTextureChannel"};
    const std::string_view shader = rest_of_line_with(text, " m_Shader: ");
    const std::string_view guid = word_after(shader, "guid: ", ",}");
    const bool is_built_in = guid.find_first_not_of('0') >= 16;
    const bool is_lit =
        is_built_in ? contains(standard_numbers, word_after(shader, "fileID: ", ",}")) : contains(lit_guids, guid);
    is_unitys_own_ = is_built_in || is_lit;
    // A variant saves only what it changes of its parent.
    const bool is_variant = rest_of_line_with(text, " m_Parent: ").find("guid") != std::string_view::npos;
    is_opaque_ = is_lit && !is_variant &&
                 std::none_of(uses_of_alpha.begin(), uses_of_alpha.end(),
                              [&](const std::string& property) { return is_switched_on(text, property); });
  }

  Role role_of(std::string_view slot) const {
    static const Names normals{"_BumpMap", "_DetailNormalMap", "_NormalMap", "m_NormalMapTexture"};
    static const Names main_colours{"_BaseColorMap", "_BaseMap", "_MainTex"};
    static const Names colours{"_EmissionMap", "_EmissiveColorMap", "m_DiffuseTexture"};
    static const Names data{"_MaskMap", "_MetallicGlossMap", "_OcclusionMap", "_ParallaxMap", "m_MaskMapTexture"};
    if (contains(normals, slot)) return Role::normal;
    // A studio's own shader may keep anything under these names.
    if (!is_unitys_own_) return Role::unknown;
    if (contains(main_colours, slot)) return is_opaque_ ? Role::opaque_colour : Role::colour;
    if (contains(colours, slot)) return Role::colour;
    return contains(data, slot) ? Role::data : Role::unknown;
  }

 private:
  bool is_unitys_own_ = false;
  bool is_opaque_ = false;
};

/// `section` starts at its heading.
Role godot_role_of(std::string_view section, std::string_view key, bool is_material) {
  static const Names normals{"detail_normal", "normal_map", "normal_texture"};
  static const Names data{"ao_texture", "metallic_texture", "orm_texture", "roughness_texture"};
  if (contains(normals, key)) return Role::normal;
  if (!is_material) return Role::unknown;
  if (contains(data, key)) return Role::data;
  if (key != "albedo_texture") return key == "emission_texture" ? Role::colour : Role::unknown;
  // A property that has its usual value is not saved.
  for (const char* property : {"\ntransparency ", "\nblend_mode ", "\nrefraction_enabled ", "\nproximity_fade_enable",
                               "\nflags_transparent ", "\nparams_use_alpha_scissor ", "\nparams_blend_mode "}) {
    if (section.find(property) != std::string_view::npos) return Role::colour;
  }
  return Role::opaque_colour;
}

void add_godot_uses(std::string_view section, bool is_material, SlotTable& slots) {
  constexpr std::string_view call = "ExtResource(";
  for (std::string_view rest = section; !rest.empty();) {
    const std::string_view line = take_line(rest);
    const std::string_view key = line.substr(0, line.find(" = "));
    for (size_t at = line.find(call); at != std::string_view::npos; at = line.find(call, at + 1)) {
      const std::string_view inside = line.substr(at + call.size());
      slots.add(trimmed(inside.substr(0, inside.find(')'))), godot_role_of(section, key, is_material), key);
    }
  }
}

}  // namespace

void find_unity_slots(std::string_view text, FileLinks& file) {
  const std::string whole = replace_all(std::string(text), "\r", "");
  const UnityMaterial material(whole);
  SlotTable slots;
  std::string_view slot;
  for (std::string_view rest = whole; !rest.empty();) {
    const std::string_view line = take_line(rest);
    const size_t start = line.starts_with("name: _") || line.starts_with("- _") ? line.find('_') : 0;
    const std::string_view name = line.substr(start, line.find(':', start) - start);
    if (name.starts_with('_') || (name.starts_with("m_") && name != "m_Texture")) slot = name;
    if (const std::string_view guid = word_after(line, "guid: ", ",}"); !guid.empty())
      slots.add(guid, material.role_of(slot), slot);
  }
  for (FileLink& link : file.links) link.slot = slots.of(link.id);
}

void find_godot_slots(std::string_view text, FileLinks& file) {
  static const Names materials{"ORMMaterial3D", "SpatialMaterial", "StandardMaterial3D"};
  if (text.find("_texture = ") == std::string_view::npos && text.find("normal") == std::string_view::npos) return;
  const bool is_material_file = contains(materials, word_after(text, "[gd_resource type=\"", "\""));
  SlotTable slots;
  std::map<int, std::string> ids_by_line;
  LineCounter lines(text);
  for (size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    end = std::min(text.size(), text.find("\n[", at));
    const std::string_view section = text.substr(at, end - at);
    const std::string_view heading = section.substr(0, section.find('\n'));
    if (heading.starts_with("[ext_resource")) {
      ids_by_line[lines.line_at(at)] = word_after(heading, " id=", " ]");
    } else {
      const bool is_material = heading.starts_with("[resource]")
                                   ? is_material_file
                                   : contains(materials, word_after(heading, " type=\"", "\""));
      add_godot_uses(section, is_material, slots);
    }
  }
  for (FileLink& link : file.links) {
    if (const auto id = ids_by_line.find(link.line); id != ids_by_line.end()) link.slot = slots.of(id->second);
  }
}

}  // namespace bakewell
