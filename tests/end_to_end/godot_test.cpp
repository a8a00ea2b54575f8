#include "core/json.h"
#include "tests/support/game_projects.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("Godot finds a file by its UID or else by its path, in the same letter case") {
  const GodotProject project;
  project.write("main.tscn", GodotProject::scene_text("main", {{"horn.ogg", "horn"}}));
  project.write("sounds/moved.ogg", "");
  project.write("sounds/moved.ogg.import", "[remap]\nuid=\"uid://horn\"\n");
  CHECK(project.run({"check"}).findings.empty());
  shell_ok(project, "rm sounds/moved.ogg");
  CHECK(project.run({"check"}).message("reference-missing") ==
        "It refers to res://horn.ogg, and there is no horn.ogg.");
  project.write("Horn.ogg", "");
  CHECK(mentions(project.run({"check"}).message("reference-missing"), "in another letter case"));
  shell_ok(project, "mv Horn.ogg horn.ogg");
  CHECK(project.run({"check"}).findings.empty());
}

TEST_CASE("A file that Godot makes as it imports need not be there, while its source is") {
  const GodotProject project;
  project.write("project.godot",
                "[internationalization]\nlocale/translations=PackedStringArray(\"res://text.en.translation\")\n");
  project.write("text.csv", "keys,en\n");
  project.write("text.csv.import", "[deps]\nfiles=[\"res://text.en.translation\"]\n");
  CHECK(project.run({"check"}).findings.empty());
  shell_ok(project, "rm text.csv");
  CHECK(project.run({"check"}).error_rules() == Names{"reference-missing"});
}

TEST_CASE("What a Godot script may load by a path that it makes is never unused") {
  const GodotProject project;
  project.write("game.gd", "func go(name): load(\"res://levels/\" + name)\n");
  for (const char* scene : {"levels/one.tscn", "door.tscn", "old.tscn", "notes/draft.tscn"})
    project.write(scene, GodotProject::scene_text("", {{"door.tscn", ""}}));
  project.write("notes/.gdignore", "");
  const Json unused = parse_json(project.run({"unused"}).output)["unused"];
  REQUIRE(unused.size() == 1);
  CHECK(unused[0]["file"] == "old.tscn");
  CHECK(mentions(project.run({"check"}).output, "Not seen: 1 path that scripts make as they run"));
}

TEST_CASE("A path that a Godot script only names is an error once its file is deleted, and not before it is made") {
  const GodotProject project;
  project.write("maps.gd", "const MAPS = [\"res://arena.tscn\"]\nconst LOG = \"res://log.txt\"\n");
  project.write("arena.tscn", GodotProject::scene_text("", {}));
  shell_ok(project, "git init -q && git add . && git commit -qm first");
  CHECK(project.run({"check"}).findings.empty());
  shell_ok(project, "git rm -q arena.tscn");
  for (const Names& command : {Names{"check"}, Names{"check", "--staged"}})
    CHECK(project.run(command).error_rules() == Names{"reference-missing"});
}

TEST_CASE("A Godot script needs the class that it extends, which may move") {
  const GodotProject project;
  project.write("base.gd", "@tool\nclass_name Base extends Node\n");
  project.write("hero.gd", "# The player.\nextends Base\n");
  shell_ok(project, "git init -q && git add . && git commit -qm first && git mv base.gd actor.gd");
  CHECK_NONE(project.run({"check"}).findings);
  CHECK(mentions(project.run({"cost", "hero.gd"}).output, "actor.gd"));
  shell_ok(project, "git rm -qf actor.gd");
  for (const Names& command : {Names{"check"}, Names{"check", "--staged"}})
    CHECK(project.run(command).message("reference-missing").starts_with("It refers to base.gd, which is gone"));
}

TEST_CASE("An accepted reference follows its scene, and a refused commit that mends it does not spend it for others") {
  const GodotProject project;
  project.write("old.tscn", GodotProject::scene_text("", {{"gone.png", ""}}));
  shell_ok(project, "git init -q && bakewell baseline && git add . && git commit -qm first && git mv old.tscn a.tscn");
  CHECK_NONE(project.run({"check", "--staged"}).findings);
  shell_ok(project, "git reset -q --hard");
  project.write("old.tscn", GodotProject::scene_text("", {}));
  shell_ok(project, "git add . && bakewell check --staged && git reset -q --hard && echo hi >a.txt && git add .");
  CHECK(project.run({"check", "--staged"}).status == 0);
}

TEST_CASE("A game in the project's own folder is checked with no entry, unless it is ignored") {
  const Scratch project;
  project.manifest("version: 1");
  project.write("project.godot", "[application]\nrun/main_scene=\"res://main.tscn\"\n");
  CHECK(project.run({"check"}).error_rules() == Names{"reference-missing"});
  project.write("pipeline.yaml", "version: 1\nignore: [project.godot]\n");
  CHECK(project.run({"check"}).findings.empty());
  project.write("Assets/Main.unity", UnityProject::asset_text({}));
  project.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 6000.0.1f1\n");
  CHECK(project.run({"check"}).error_rules() == Names{"meta-missing"});
}

TEST_CASE("A Godot file is in use by its bare name, inside a text, or by a path from the root") {
  const GodotProject project;
  project.write("ui.gd", R"text(show("pause.ogg")
text = "Press [img]res://key.ogg[/img]"
load("sounds/near.ogg")
preload("res://zoom 100%.ogg")
settings.load("res://override.cfg")
)text");
  project.write("A.cs", R"text(Open(@"C:\"); GD.Load("res://sharp.ogg");)text");
  for (const char* file : {"icons/pause.ogg", "key.ogg", "sounds/near.ogg", "zoom 100%.ogg", "sharp.ogg", "old.ogg"})
    project.write(file, "");
  CHECK(project.run({"check"}).findings.empty());
  CHECK(parse_json(project.run({"unused"}).output)["unused"].size() == 1);
  shell_ok(project, "git init -q && git add . && git commit -qm first && rm key.ogg sounds/near.ogg zoom*");
  CHECK(project.run({"check"}).of_rule("reference-missing").size() == 3);
  project.write("any.gd", "var path = \"res://\" + name\n");
  CHECK(parse_json(project.run({"unused"}).output)["unused"].empty());
}

TEST_CASE("A model in a Godot project is still unclaimed until a mesh is made of it") {
  const GodotProject project;
  project.write("rock.obj", triangle_obj());
  CHECK(project.run({"check"}).of_rule("source-unclaimed").size() == 1);
}

TEST_CASE("Godot is kept out of the output folder, until the game refers to it") {
  const GodotProject project;
  project.write("rock.obj", triangle_obj());
  project.manifest("meshes: {rock: {source: rock.obj}}");
  REQUIRE(project.build().status == 0);
  CHECK(project.has("out/.gdignore"));
  project.write("main.tscn", GodotProject::scene_text("", {{"out/meshes/rock.glb", ""}}));
  REQUIRE(project.build().status == 0);
  CHECK_FALSE(project.has("out/.gdignore"));
}

}  // namespace bakewell
