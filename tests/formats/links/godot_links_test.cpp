#include "formats/links/godot_links.h"

#include "core/serial.h"
#include "tests/support/game_projects.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A Godot scene requires its external resources, and wants the paths in its properties") {
  const FileLinks file = read_godot_file("levels/one.tscn", R"text([gd_scene load_steps=2 format=3 uid="uid://own"]
[ext_resource type="Texture2D" uid="uid://sky" path="res://sky.png" id="1"]
[ext_resource path="parts/door.tscn" type="PackedScene" id=2]
[sub_resource type="GDScript" id=1]
script/source = "extends Node
var a = preload(\"res://inner.tres\")
"
[node name="Exit" type="Node"]
text = "Two lines
[ext_resource path=\"res://not_one.png\"]"
next = "res://levels/two.tscn"
)text");
  CHECK(file.id == "uid://own");
  CHECK(link_texts(file) == Names{"required res://sky.png uid://sky", "required res://levels/parts/door.tscn",
                                  "required res://inner.tres", "named res://not_one.png",
                                  "wanted res://levels/two.tscn"});
  CHECK(file.links[2].line == 6);
  CHECK_THROWS_AS(read_godot_file("a.tscn", ""), FormatError);
  CHECK_THROWS_AS(read_godot_file("a.tscn", "[gd_scene]\n[node name="), FormatError);
  CHECK(link_texts(read_godot_file("a.tres", R"([gd_resource]
code = "#include \"res://a.gdshaderinc\"")")) == Names{"required res://a.gdshaderinc"});
}

TEST_CASE("A Godot script requires what it loads by a whole path, and leaves the rest to run time") {
  const FileLinks file = read_godot_file("ai/brain.gd", R"text(extends "base.gd"
# preload("res://in_a_comment.png")
"""preload("res://in_a_long_comment.png")"""
const A = preload(
    'uid://abc')
var b = load("res://b.tres")
var c = load("res://levels/" + name + ".tscn")
var d = load("res://music/%s.ogg" % name)
var e = load(path)
var f = "res://save.json"
)text");
  CHECK(link_texts(file) ==
        Names{"required res://ai/base.gd", "required uid://abc", "required res://b.tres", "named res://save.json"});
  CHECK(file.path_starts == Names{"res://levels/", "res://music/"});
  CHECK(file.run_time_loads == 3);
  CHECK(link_texts(read_godot_file("A.cs", R"(/* "res://no.png" */ GD.Load<Texture>("res://a.png");)")) ==
        Names{"required res://a.png"});
  CHECK(link_texts(read_godot_file("a.gdshader", "#include \"noise.gdshaderinc\"\n")) ==
        Names{"required res://noise.gdshaderinc"});
}

TEST_CASE("project.godot requires the main scene and the singletons") {
  const FileLinks file = read_godot_file("project.godot", R"text(; "res://comment.png"
_global_script_classes=[ {
"path": "res://renewed.gd"
} ]
[application]
run/main_scene="uid://main"
config/icon="res://icon.svg"
[autoload]
Music="*res://music.gd"
)text");
  CHECK(link_texts(file) == Names{"required uid://main", "wanted res://icon.svg", "required res://music.gd"});
}

TEST_CASE("A binary Godot resource gives its UID and its external resources, whether it is compressed or not") {
  const auto text = [](const std::string& letters) { return to_bytes(count_of(letters) + 1) + letters + '\0'; };
  const std::string bytes = "RSRC" + to_bytes(0, 0, 4, 2, 5) + text("Material") +
                            to_bytes(int64_t{0}, 3, int64_t{34 + 25}) + std::string(44, '\0') + to_bytes(1) +
                            text("albedo") + to_bytes(1) + text("Texture2D") + text("res://a.png") +
                            to_bytes(int64_t{2});
  const FileLinks file = read_godot_file("a.material", bytes);
  CHECK(file.id == "uid://b0");
  CHECK(link_texts(file) == Names{"required res://a.png uid://c"});
  // Zstandard's frame of one plain block, whose size is in three bytes with its flags.
  const std::string body = bytes.substr(4);
  const std::string frame = "\x28\xB5\x2F\xFD\x20" + std::string(1, static_cast<char>(body.size())) +
                            to_bytes(count_of(body) * 8 + 1).substr(0, 3) + body;
  const auto compressed = [&](int method) {
    return "RSCC" + to_bytes(method, 4096, count_of(body), count_of(frame)) + frame;
  };
  CHECK(link_texts(read_godot_file("a.res", compressed(2))) == link_texts(file));
  CHECK_THROWS_AS(read_godot_file("a.res", compressed(0)), UnknownFormat);
}

}  // namespace bakewell
