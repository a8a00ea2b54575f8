#include "formats/links/godot_links.h"
#include "formats/links/unity_links.h"
#include "tests/support/game_projects.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

using Roles = std::vector<TextureSlot::Role>;

Roles roles_in(const FileLinks& file) {
  Roles roles;
  for (const FileLink& link : file.links) roles.push_back(link.slot.role);
  return roles;
}

}  // namespace

TEST_CASE("A Unity material tells what each texture is for, as far as its shader is known") {
  using enum TextureSlot::Role;
  const std::string text =
      UnityProject::material_text({{"_MainTex", 1}, {"_BumpMap", 2}, {"_OcclusionMap", 3}, {"_Fur", 4}});
  CHECK(roles_in(read_unity_asset(text)) == Roles{opaque_colour, normal, data, unknown});
  CHECK(roles_in(read_unity_asset(text + "    m_Floats:\n    - _Mode: 1\n")).front() == colour);
  CHECK(roles_in(read_unity_asset(text + "    - first:\n        name: _Mode\n      second: 3\n")).front() == colour);
  const std::string custom =
      replace_all(text, "46, guid: 0000000000000000f000000000000000", "4800000, guid: " + guid_of(9));
  CHECK(roles_in(read_unity_asset(custom)) == Roles{unknown, unknown, normal, unknown, unknown});
  CHECK(roles_in(read_unity_asset(UnityProject::material_text({{"_MainTex", 1}, {"_MaskMap", 1}}))) == Roles{unknown});
}

TEST_CASE("A Godot scene tells what its materials take each texture for") {
  using enum TextureSlot::Role;
  const std::string text = R"([gd_scene format=3]
[ext_resource type="Texture2D" uid="uid://a" path="res://wall.png" id="1_a"]
[ext_resource type="Texture2D" path="res://leaf.png" id="2_b"]
[ext_resource path="res://bumps.png" type="Texture" id=3]
[ext_resource type="Texture2D" path="res://sign.png" id="4"]

[sub_resource type="StandardMaterial3D" id="m"]
albedo_texture = ExtResource("1_a")
normal_texture = ExtResource( 3 )

[sub_resource type="StandardMaterial3D" id="n"]
transparency = 2
albedo_texture = ExtResource("2_b")
ao_texture = ExtResource("4")

[node name="Sign" type="Sprite3D"]
texture = ExtResource("4")
)";
  CHECK(roles_in(read_godot_file("a.tscn", text)) == Roles{opaque_colour, colour, normal, unknown});
}

}  // namespace bakewell
