#include <fmt/format.h>
#include "core/groups.h"
#include "core/json.h"
#include "core/paths.h"
#include "formats/glb_writer.h"
#include "formats/gltf_reader.h"
#include "formats/png_writer.h"
#include "os/files.h"
#include "os/listing.h"
#include "tests/support/pictures.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"
#include "tests/support/tiff.h"

namespace bakewell {
namespace {

constexpr const char* shared_textures = "version: 1\nmesh_textures: shared\n";

/// `<name>.obj`, with those statements as its material.
void write_card(const Scratch& project, const std::string& name, const std::string& statements) {
  project.write(name + ".obj",
                "mtllib " + file_name_of(name) + ".mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  project.write(name + ".mtl", "newmtl m\n" + statements + "\n");
}

/// Its corners, which are all that a card shows, are black.
std::string noise_png(unsigned seed, int side = 16) {
  Dice dice(seed);
  std::vector<uint8_t> samples(static_cast<size_t>(side * side));
  const auto is_near_edge = [&](int place) { return std::min(place, side - 1 - place) < side / 16; };
  for (int at = 0; at < side * side; ++at)
    samples[at] = is_near_edge(at % side) && is_near_edge(at / side) ? 0 : static_cast<uint8_t>(dice.below(256));
  return write_png(samples, side);
}

size_t bytes_under(const Scratch& project, const std::string& folder) {
  size_t bytes = 0;
  for (const std::string& file : list_files(project.path(folder), "", [](const std::string&) { return true; }))
    bytes += project.read(join_path(folder, file)).size();
  return bytes;
}

/// The names of the steps that ran, each once.
Names steps_built(const Run& run) {
  const Json report = parse_json(run.output);
  Names names;
  for (const Json& step : report["steps"]) {
    if (step["result"] == "built") names.push_back(step["step"]);
  }
  sort_unique(names);
  return names;
}

struct Card {
  Run run;
  Json material;
  std::vector<Rgba> pixels;  ///< Of its first image.
};

Card build_card(const Scratch& project, const std::string& statements, const std::string& keys = "") {
  write_card(project, "card", statements);
  project.manifest("meshes: {card: {source: card.obj, " + keys + "}}");
  Card card{project.build()};
  INFO(card.run.output);
  REQUIRE(card.run.status == 0);
  const Model model = read_gltf(project.read("out/meshes/card.glb"), {});
  card.material = parse_json(model.materials.at(0).json);
  if (!model.images.empty()) card.pixels = png_pixels(model.images[0].bytes);
  return card;
}

constexpr Rgba black{0, 0, 0, 255};
constexpr Rgba white{255, 255, 255, 255};

}  // namespace

TEST_CASE("A kit of 200 meshes on 5 textures takes at most twice its size, and an unseen edit simplifies nothing") {
  const Scratch project;
  project.write("pipeline.yaml", shared_textures);
  for (unsigned texture = 0; texture < 5; ++texture)
    project.write(fmt::format("kit/t{}.png", texture), noise_png(texture, 768));
  for (int mesh = 0; mesh < 200; ++mesh)
    write_card(project, fmt::format("kit/m{}", mesh), fmt::format("map_Kd t{}.png", mesh % 5));
  project.manifest("meshes: {kit: {source: kit/*.obj, lods: 2, layout: files}}");
  REQUIRE(project.build().status == 0);
  CHECK(bytes_under(project, "out") < 2 * bytes_under(project, "kit"));
  CHECK(bytes_under(project, ".bakewell") < 2 * bytes_under(project, "kit"));
  CHECK(read_gltf(project.read("out/meshes/kit/m7_LOD1.glb"), {}).images.at(0).path == "../../textures/kit/t2.png");

  project.write("kit/t2.png", noise_png(9, 768));
  const Run edited = project.build();
  CHECK(steps_built(edited) == Names{"inspect", "texels", "texture", "thumbnail"});
  // Three for the texture, and one for each mesh that wears it.
  CHECK(edited.count("built") == 3 + 40);
  CHECK(project.read("out/textures/kit/t2.png") == noise_png(9, 768));
}

TEST_CASE("`check` caches no copy of a texture, and embedding one again simplifies nothing") {
  const Scratch project;
  project.write("t.png", noise_png(1, 768));
  for (const char* name : {"a", "b", "c"}) write_card(project, name, "map_Kd t.png");
  project.manifest("meshes: {all: {source: '*.obj', lods: 2}}");
  REQUIRE(project.run({"check"}).status == 0);
  CHECK(bytes_under(project, ".bakewell") < project.read("t.png").size() / 2);
  CHECK(steps_built(project.build()) == Names{"link", "texture"});
  project.write("t.png", noise_png(2, 768));
  CHECK(steps_built(project.build()) == Names{"inspect", "link", "texels", "texture", "thumbnail"});
  CHECK(read_gltf(project.read("out/meshes/all/a.glb"), {}).images.at(0).bytes == noise_png(2, 768));
  CHECK_FALSE(project.has("out/textures"));
}

TEST_CASE("A shared texture is published while any mesh points at it, and no longer") {
  const Scratch project;
  project.write("pipeline.yaml", shared_textures);
  project.write("art/old #1.png", noise_png(1));
  for (const char* name : {"a", "b"}) write_card(project, name, "map_Kd C:\\work\\old #1.png");
  project.manifest("meshes: {a: {source: a.obj}, b: {source: b.obj}}");
  REQUIRE(project.run({"build", "mesh/a"}).status == 0);
  CHECK(mentions(project.read("out/meshes/a.glb"), "../textures/art/old%20%231.png"));
  CHECK(project.has("out/textures/art/old #1.png"));
  CHECK(project.run({"why", "texture/art/old #1.png"}).status == 0);

  project.write("b.obj", "damaged");
  CHECK(project.run({"build", "mesh/b"}).status == 1);
  CHECK(project.has("out/textures/art/old #1.png"));
  project.write("art/old #1.png", noise_png(1).substr(0, 150));
  CHECK(mentions(project.build().message("mesh-texture-missing"), "old #1.png (it is cut short"));
  CHECK_FALSE(project.has("out/textures"));
  CHECK(project.outputs() == project.clean_outputs());
}

TEST_CASE("An image that several models hold is shared once, under its own name in each") {
  const Scratch project;
  project.write("pipeline.yaml", shared_textures);
  Model model = make_boulder(4);
  model.materials = {{R"({"emissiveTexture": {"index": 0}})", {0}}};
  model.textures.emplace_back();
  model.parts[0].material = 0;
  for (const std::string name : {"moss", "lichen"}) {
    model.images = {{.bytes = noise_png(1), .name = name}};
    project.write(name + ".glb", write_glb(model));
  }
  project.manifest("meshes: {rocks: {source: '*.glb'}}");
  REQUIRE_NONE(project.build().findings);
  const Names files = glob_files(project.root(), "out/textures/**");
  REQUIRE(files.size() == 1);
  const Image image = read_gltf(project.read("out/meshes/rocks/moss.glb"), {}).images.at(0);
  CHECK(image.name == "moss");
  CHECK(normal_path("out/meshes/rocks/" + image.path) == files[0]);
}

TEST_CASE("Declared textures are scaled, excluded and pointed at, and a bad one is one finding") {
  const Scratch project;
  project.write("pipeline.yaml", shared_textures);
  for (const char* name : {"ui/map.png", "ui/logo.png", "ui/old/x.png"}) project.write(name, noise_png(1));
  project.write("ui/bad.png", "no image");
  write_card(project, "sign", "map_Kd ui/map.png");
  project.manifest(
      "textures:\n  ui: {source: ui/**/*.png, exclude: [ui/old/**], max_size: 4}\n  logo: {source: "
      "ui/logo.png}\nmeshes: {sign: {source: sign.obj}}");
  const Run run = project.build();
  REQUIRE(run.findings.size() == 2);
  CHECK(mentions(run.message("source-duplicate"), "ui/logo.png and ui/map.png"));
  CHECK(run.of_rule("source-unreadable").at(0).subject.asset.text() == "texture/ui/bad");
  CHECK(glob_files(project.root(), "out/textures/**") == Names{"out/textures/logo.png", "out/textures/ui/map.png"});
  CHECK(png_pixels(project.read("out/textures/ui/map.png")).size() == 16);
  CHECK(mentions(project.read("out/meshes/sign.glb"), "../textures/ui/map.png"));
}

TEST_CASE("Building a texture alone leaves no mesh pointing at nothing, and no two textures share an id") {
  const Scratch project;
  project.write("pipeline.yaml", shared_textures);
  for (const char* name : {"wood.png", "elm.png", "ui/elm.png"})
    project.write(name, noise_png(static_cast<unsigned>(name[0])));
  write_card(project, "a", "map_Kd wood.png");
  write_card(project, "b", "map_Kd elm.png");
  project.manifest(
      "textures: {wood: {source: wood.png}, elm.png: {source: ui/elm.png}}\nmeshes: {a: {source: a.obj}, b: {source: "
      "b.obj}}");
  REQUIRE(project.build().status == 0);
  const std::string uri = read_gltf(project.read("out/meshes/b.glb"), {}).images.at(0).path;
  CHECK(project.read(normal_path("out/meshes/" + uri)) == project.read("elm.png"));
  remove_file(project.path("wood.png"));
  CHECK(project.run({"build", "texture/wood"}).status == 1);
  CHECK_FALSE(project.has("out/meshes/a.glb"));
  CHECK(project.has("out/meshes/b.glb"));
}

TEST_CASE("Of files with one name, a stale path finds the one in its own folders") {
  const Scratch project;
  project.write("art/barrel/tex/albedo.tga", write_tga({black}, 1));
  project.write("art/crate/tex/albedo.tga", write_tga({white}, 1));
  CHECK(build_card(project, "map_Kd D:\\old\\crate\\tex\\albedo.tga").pixels.at(0) == white);
}

TEST_CASE("Separate maps are packed as glTF wants them") {
  const Scratch project;
  project.write("green.tga", write_tga({{0, 200, 0, 255}}, 1));
  project.write("half.tga", write_tga({white, black}, 2));
  project.write("grey.tga", write_tga({{100, 100, 100, 255}}, 1));
  const Card leaf = build_card(project, "map_Kd green.tga\nmap_d half.tga");
  CHECK(leaf.pixels == std::vector<Rgba>{{0, 200, 0, 255}, {0, 200, 0, 0}});
  CHECK(leaf.material["alphaMode"] == "MASK");
  CHECK(build_card(project, "map_d grey.tga").material["alphaMode"] == "BLEND");
  CHECK(build_card(project, "map_Pr grey.tga\nmap_Pm half.tga").pixels ==
        std::vector<Rgba>{{255, 100, 255, 255}, {255, 100, 0, 255}});
  CHECK(build_card(project, "map_Ns grey.tga").pixels.at(0)[1] == 155);
  CHECK(mentions(build_card(project, "map_Kd -s 2 2 green.tga\nmap_d half.tga").run.message("source-lossy"), "tiling"));
}

TEST_CASE("A bump map is the normal map, unless it holds heights") {
  const Scratch project;
  project.write("normals.tga", write_tga({{128, 128, 255, 255}}, 1));
  project.write("heights.tga", write_tga({white, black}, 2));
  CHECK(build_card(project, "map_Bump normals.tga").material.contains("normalTexture"));
  const Card bumpy = build_card(project, "map_Bump heights.tga");
  CHECK_FALSE(bumpy.material.contains("normalTexture"));
  CHECK(mentions(bumpy.run.message("source-lossy"), "bump maps of heights (heights.tga)"));
}

TEST_CASE("An image is converted and scaled by what it means") {
  const Scratch project;
  project.write("linear.tif", write_tiff<float>({0.18F}, {1, 1}));
  CHECK(build_card(project, "map_Kd linear.tif").pixels.at(0)[0] == 118);
  CHECK(build_card(project, "map_Pr linear.tif").pixels.at(0)[1] == std::lround(0.18 * 65535));
  project.write("linear.tif", write_tiff<float>({4}, {1, 1}));
  CHECK(mentions(build_card(project, "map_Ke linear.tif").run.message("source-lossy"), "values outside 0 to 1"));

  project.write("chequer.tga", write_tga({white, black, black, white}, 2));
  CHECK(std::abs(build_card(project, "map_Kd chequer.tga", "max_texture_size: 1").pixels.at(0)[0] - 188) <= 1);
  CHECK(std::abs(build_card(project, "norm chequer.tga", "max_texture_size: 1").pixels.at(0)[0] - 128) <= 1);

  std::vector<uint32_t> header(31);
  header[0] = 124;
  header[1] = 0x1007;
  header[2] = header[3] = 4;
  header[18] = 32;
  header[19] = 4;
  header[20] = from_bytes<uint32_t>("ATI2");
  header[26] = 0x1000;
  const std::string flat_block = "\x80\x80" + std::string(6, '\0');
  project.write("flat.dds", "DDS " + std::string(bytes_of(header)) + flat_block + flat_block);
  CHECK(build_card(project, "norm flat.dds").pixels.at(0) == Rgba{128, 128, 255, 255});

  project.write("print.tif", write_tiff<uint8_t>({0, 255, 255, 0}, {1, 1}));
  CHECK(build_card(project, "map_Kd print.tif").pixels.at(0) == Rgba{255, 0, 0, 255});
}

TEST_CASE("Sixteen bits are kept, whether an image is converted or scaled") {
  const Scratch project;
  project.write("rock.tif", write_tiff<uint16_t>({30000, 30001, 30002, 30003}, {2, 2}));
  project.manifest(
      "textures: {whole: {source: rock.tif, usage: data}, small: {source: rock.tif, usage: data, max_size: 1}}");
  CHECK_NONE(project.build().findings);
  const std::vector<Rgba> pixels = png_pixels(project.read("out/textures/whole.png"));
  for (int i = 0; i < 4; ++i) CHECK(pixels.at(i)[0] == 30000 + i);
  CHECK_NEAR(png_pixels(project.read("out/textures/small.png")).at(0)[0], 30001.5, 1);
}

}  // namespace bakewell
