
#include "formats/glb_writer.h"
#include "formats/gltf_reader.h"
#include "os/files.h"
#include "tests/support/blender.h"
#include "tests/support/crate.h"
#include "tests/support/live_page.h"
#include "tests/support/models.h"
#include "tests/support/pictures.h"
#include "tests/support/saved_page.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"

// What the page is told. tests/page has browsers show it.

namespace bakewell {
namespace {

void declare_props_to_view(const Scratch& project, const std::string& more_keys = "") {
  project.write("props/a.obj", triangle_obj());
  project.write("props/b.obj", triangle_obj(2));
  project.manifest("meshes:\n  props: {source: 'props/**/*.{obj,glb}'" + more_keys + "}\n");
  project.write("rules/art.yaml", "conventions: [{for: mesh/**, size: [0.5, 5], geometry: sound}]\n");
}

std::string crate_with_flipped_face() {
  Model crate = make_crate("paint.tga");
  std::swap(crate.parts[0].indices[0], crate.parts[0].indices[1]);
  return write_glb(crate);
}

}  // namespace

TEST_CASE("View answers only a GET with its token and its own Host, and serves no file") {
  const Scratch project;
  declare_props_to_view(project);
  const RunningView view(project);
  REQUIRE(view.address.starts_with("http://127.0.0.1:"));
  const Names words = split(view.address, '/');
  const std::string origin = "http://" + words.at(2);
  const std::string port = split(words.at(2), ':').at(1);
  CHECK(words.at(3).size() == 32);
  CHECK(mentions(view.get("").body, "<title>Bakewell"));
  CHECK(view.get("?8%").status == 200);
  CHECK(RunningView::request(view.address, {"-H", "Host: localhost:" + port}).status == 200);

  for (const std::string& path :
       Names{"/", "/changes/0", "/" + std::string(32, '0') + "/", "/" + words[3].substr(1) + "/"})
    CHECK(RunningView::request(origin + path).status == 403);
  for (const std::string& host : Names{"elsewhere.example:" + port, "127.0.0.1", "127.0.0.1:" + port + ".example", ""})
    CHECK(RunningView::request(view.address + "changes/0", {"-H", "Host: " + host}).status == 403);
  for (const char* method : {"POST", "PUT", "DELETE"})
    CHECK(RunningView::request(view.address + "changes/0", {"-X", method, "--data", "x"}).status == 405);
  const std::string blob = hash_bytes(project.read("props/a.obj")).hex();
  for (const std::string& path :
       Names{"pipeline.yaml", "props/a.obj", "../pipeline.yaml", "attachments/../../pipeline.yaml",
             "attachments/%2e%2e%2fpipeline.yaml", "attachments/" + blob, "changes/-1"})
    CHECK(view.get(path).status == 404);

  // The system lists a listening socket by its address and port, in hex.
  const std::string sockets = shell(project, "cat /proc/net/tcp").output;
  CHECK(mentions(sockets, fmt::format("0100007F:{:04X} 00000000:0000 0A", std::stoi(port))));
  CHECK(split(RunningView(project, {}, "second").address, '/').at(3) != words[3]);
}

TEST_CASE("View follows each save, tells only what has changed, and writes nothing but its cache") {
  const Scratch project;
  declare_props_to_view(project);
  RunningView view(project);
  CHECK_NONE(view.findings());
  CHECK(view.assets.size() == 2);

  project.write("props/a.obj", triangle_obj(9));
  view.await([&] { return view.findings() == Names{"mesh-scale mesh/props/a"}; });
  CHECK(view.last_changes["assets"].size() == 1);
  CHECK(view.last_changes["before"]["mesh/props/a"]["size"] == 1);
  CHECK(view.assets["mesh/props/a"]["size"] == 9);

  const std::string manifest = project.read("manifests/test.yaml");
  project.manifest("meshes: [");
  view.await([&] { return view.summary.contains("is_invalid"); });
  CHECK(view.findings() == Names{"manifest-invalid "});
  project.manifest(manifest);
  remove_file(project.path("props/a.obj"));
  view.await([&] { return !view.assets.contains("mesh/props/a"); });
  CHECK_NONE(view.findings());
  CHECK(shell(project, "ls").output == "manifests\npipeline.yaml\nprops\nrules\n");
}

TEST_CASE("View misses no change that another process has taken from its graph") {
  const Scratch project;
  declare_props_to_view(project);
  RunningView view(project);
  view.process.signal(Background::Signal::pause);
  project.write("props/b.obj", triangle_obj(3));
  project.settle({"report"});
  view.process.signal(Background::Signal::resume);
  view.await([&] { return view.assets["mesh/props/b"]["size"] == 3; });
}

TEST_CASE("View makes a model's files again when the cache has lost them") {
  const Scratch project;
  declare_props_to_view(project);
  RunningView view(project);
  const Json details =
      parse_json(view.get("attachments/" + view.assets["mesh/props/a"]["details"].get<std::string>()).body);
  remove_tree(project.path(".bakewell/cache"));
  const HttpAnswer file = view.get("attachments/" + details["files"][0].get<std::string>());
  REQUIRE(file.status == 200);
  CHECK(read_gltf(file.body, {}).parts.at(0).triangle_count() == 1);
}

TEST_CASE("View gives no image under the key of the one that it has replaced") {
  const Scratch project;
  project.write("paint.tga", nearly_flat_tga(4, 4, {0, 90, 200, 255}));
  project.manifest("textures: {paint: {source: paint.tga}}");
  RunningView view(project);
  const std::string picture = "attachments/" + view.assets["texture/paint"]["picture"].get<std::string>();
  // So that no check comes between.
  project.manifest("textures: [");
  view.await([&] { return view.summary.contains("is_invalid"); });
  project.write("paint.tga", nearly_flat_tga(4, 4, {200, 0, 0, 255}));
  CHECK(view.get(picture).body == "paint.tga has changed since it was checked");
  project.write("paint.tga", nearly_flat_tga(4, 4, {0, 90, 200, 255}));
  CHECK(png_pixels(view.get(picture).body).back() == Rgba{0, 90, 200, 255});
}

TEST_CASE("View names what is in the way of an output, and sees when a build has mended that") {
  const Scratch project;
  declare_props_to_view(project);
  project.write("out/meshes/props/a.glb", "not Bakewell's");
  RunningView view(project);
  CHECK(view.findings() == Names{"output-clash mesh/props/a"});
  REQUIRE(project.run({"build", "--overwrite"}).status == 0);
  view.await([&] { return view.findings().empty(); });
}

TEST_CASE("A cell on the page names only images that the page has") {
  const Scratch project;
  project.land(level_ground);
  project.write("painted.glb", write_glb(make_crate("paint.tga")));
  project.write("bare.glb", write_glb(make_crate("lost.tga")));
  project.write("paint.tga", nearly_flat_tga(4, 4, {0, 90, 200, 255}));
  project.manifest(
      "meshes: {painted: {source: painted.glb}, bare: {source: bare.glb}}\n"
      "placements: {a: {mesh: painted, points: [[20, 20]]}, b: {mesh: bare, points: [[30, 20]]}}\n");
  project.write("rules/art.yaml", "severities: {mesh-texture-missing: warning}\n");
  const SavedPage page(project);
  const Json& cell = page.asset("cell/land/x0_y0");
  const Model model = read_gltf(page.attachment(cell["cell"]["file"]), {});
  CHECK(node_named(model, "b_0") > 0);
  REQUIRE(model.images.size() == 1);
  CHECK(png_pixels(page.attachment(file_name_of(model.images[0].path))).back() == Rgba{0, 90, 200, 255});
}

TEST_CASE("View shows files that are in no project, and follows them") {
  const Scratch folder;
  remove_file(folder.path("pipeline.yaml"));
  folder.write("a.obj", triangle_obj());
  RunningView view(folder, {"a.obj"});
  CHECK(view.assets["mesh/a.obj"]["size"] == 1);
  folder.write("a.obj", triangle_obj(4));
  view.await([&] { return view.assets["mesh/a.obj"]["size"] == 4; });
  CHECK_FALSE(folder.has(".bakewell"));
  CHECK(mentions(folder.run({"view", "--no-open", "b.obj"}).errors, "there is no file or folder 'b.obj'"));
}

TEST_CASE("A saved page has each level, texture and faulty face of a mesh, whatever its layout") {
  for (const std::string keys : {"", ", layout: files", ", layout: linked", ", publish: false"}) {
    INFO(keys);
    const Scratch project;
    declare_props_to_view(project, ", ratios: [1, 0.9]" + keys);
    project.write("props/crate.glb", crate_with_flipped_face());
    project.write("props/paint.tga", nearly_flat_tga(4, 4, {0, 90, 200, 255}));
    const SavedPage page(project);
    const Json& crate = page.asset("mesh/props/crate");
    CHECK(page.json_attachment(crate["faces"])["flipped edge"].size() == 9);
    const Json details = page.json_attachment(crate["details"]);
    std::set<int> levels;
    for (const Json& key : details["files"]) {
      const Model model = read_gltf(page.attachment(key), {});
      for (const Part& part : model.parts)
        levels.insert(parse_json(model.nodes[part.node].extras_json)["level"].get<int>());
      CHECK(png_pixels(page.attachment(model.images.at(0).path)).back() == Rgba{0, 90, 200, 255});
    }
    // Its collision is never drawn.
    CHECK(levels == std::set{-1, 0, 1});
  }
}

TEST_CASE("A saved page keeps the models with findings, where it has no room for all") {
  const Scratch project;
  declare_props_to_view(project);
  for (int number = 0; number < 310; ++number)
    project.write(fmt::format("props/many/{}.obj", number), triangle_obj(1 + number * 0.001));
  project.write("props/z.obj", triangle_obj(9));
  const SavedPage page(project);
  CHECK(page.has_attachment(page.asset("mesh/props/z")["details"]));
  CHECK_FALSE(page.has_attachment(page.asset("mesh/props/many/99")["details"]));
}

TEST_CASE("The cells that only the page has are no assets, break no budget, and leave the findings those of check") {
  const Scratch project;
  project.land([](double x, double) { return 0.3 * x; });
  project.manifest("roads:\n  steep: {type: a_road, points: [[20, 100], [280, 100]]}\n");
  project.write("rules/art.yaml", "conventions: [{for: cell/**, triangles: 1, optional: true}]\n");
  const SavedPage page(project);
  REQUIRE(page.catalogue["findings"].size() == 1);
  CHECK(page.catalogue["findings"].front()["message"] == project.run({"check"}).message("road-gradient"));
  CHECK(page.asset("road/steep")["refused"] == Json{20, 100, 280, 100});
  const Json& cell = page.asset("cell/land/x0_y0");
  CHECK_FALSE(cell.contains("file"));
  CHECK(page.has_attachment(cell["cell"]["file"]));
  project.build();
  CHECK_FALSE(project.has("out/engine"));
}

TEST_CASE("A trial file is judged as the model that it would be, and leaves the baseline as it was") {
  const Scratch project;
  const Scratch desk;
  declare_props_to_view(project);
  project.write("props/a.obj", triangle_obj(9));
  shell_ok(project, "bakewell baseline");
  desk.write("a.obj", triangle_obj());
  CHECK_NONE(project.run({"check", desk.path("a.obj"), "--in", "props"}).findings);
  CHECK_NONE(project.run({"check"}).findings);

  desk.write("new.glb", crate_with_flipped_face());
  desk.write("paint.tga", nearly_flat_tga(4, 4, {0, 90, 200, 255}));
  const Run run = project.run({"check", desk.path("new.glb"), "--in", "props/boxes"});
  CHECK(run.status == 1);
  const Json finding = parse_json(run.output)["findings"].at(0);
  CHECK(finding["asset"] == "mesh/props/boxes/new");
  CHECK(finding["faces"].size() == 9);
  CHECK(project.run({"check", desk.path("new.glb"), "--in", "elsewhere"}).status == 2);
  CHECK(project.run({"check", desk.path("lost.glb"), "--in", "props"}).status == 2);
}

TEST_CASE("A trial of a garment reads no other mesh") {
  const Scratch project;
  const Scratch desk;
  project.write("people/body.glb", write_glb(make_figure(Figure::body)));
  project.manifest("meshes: {people: {source: people/*.glb}}\ncharacters: {ann: {body: people/body, outfits: auto}}\n");
  desk.write("shirt.glb", write_glb(make_figure(Figure::shirt)));
  REQUIRE(project.run({"check", desk.path("shirt.glb"), "--in", "people", "--trace", desk.path("trace")}).status == 0);
  CHECK(mentions(desk.read("trace"), "mesh/people/shirt"));
  CHECK_FALSE(mentions(desk.read("trace"), "mesh/people/body"));
}

TEST_CASE("View hands its address to the desktop, with a search for the file that was named", "[linux]") {
  const Scratch project;
  declare_props_to_view(project);
  project.write(".bin/xdg-open", "#!/bin/sh\necho \"$1\" > .part && mv .part .opened\n");
  project.set_mode(".bin/xdg-open", 0755);
  shell_ok(project,
           "PATH=$PWD/.bin:$PATH bakewell view props/a.obj > .log & viewer=$!; trap 'kill $viewer' EXIT;"
           "until test -e .opened; do sleep 0.02; done");
  CHECK(mentions(project.read(".log"), "The page is at " + project.read(".opened")));
  CHECK(project.read(".opened").ends_with("/?props/a.obj\n"));
}

TEST_CASE("Blender's Check button lists the findings, and selects the faces at fault") {
  const Scratch project;
  project.write("props/tiny/SM_A.obj", triangle_obj());
  project.manifest("meshes:\n  props: {source: 'props/**/*.obj'}\n");
  project.write("rules/art.yaml",
                "conventions:\n  - {for: mesh/props/**, name: 'SM_[A-Za-z]+', pivot: base, geometry: sound}\n"
                "  - {for: mesh/props/tiny/**, triangles: 10}\n");
  const ProgramResult result = run_in_blender(project, "check_button.py");
  INFO(result.output << result.errors);
  CHECK(result.status == 0);
  CHECK(mentions(result.output, "The button is sound"));
}

}  // namespace bakewell
