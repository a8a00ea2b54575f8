#include "formats/unreal/reader.h"

#include "core/hash.h"
#include "tests/support/testing.h"
#include "tools/sample/packages.h"

namespace bakewell {
namespace {

PackageReading reading_of(const std::string& bytes, const std::string& name = "Asset") {
  PackageBytes file(bytes);
  return read_package(file, name);
}

Package sound_package(const std::string& bytes) {
  PackageReading reading = reading_of(bytes);
  INFO(reading.fault.value_or(PackageFault{}).detail);
  REQUIRE_FALSE(reading.fault);
  return std::move(reading.package);
}

PackageFault fault_of(const std::string& bytes) {
  const auto fault = reading_of(bytes).fault;
  REQUIRE(fault);
  return fault.value_or(PackageFault{});
}

const BlueprintDraft synced{
    .components = {{"Body", "/Game/Body_2", "Drive", {0, 0, 1, 1}}, {"Hat", "/Game/Hat", "Disabled"}, {"Hair"}},
    .levels = 4,
    .forced_level = 1,
    .parent = "/Game/Parent"};

}  // namespace

TEST_CASE("A skeletal mesh gives the same facts in the layout of every release") {
  for (const auto& [release, layout] : package_layouts()) {
    INFO(release);
    const Package package = sound_package(skeletal_mesh_package(
        "/Game/Asset",
        {3, "/Game/Rüstung/Rig_12", {{2, {"toe_01", "spine_3"}}}, import_record("..\\art\\new.fbx", "x")}, layout));
    const PackagedMesh mesh = package.mesh.value_or(PackagedMesh{});
    CHECK(package.class_name == "SkeletalMesh");
    CHECK(package.references == Names{"/Game/Rüstung/Rig_12"});
    CHECK(mesh.skeleton == "/Game/Rüstung/Rig_12");
    CHECK(mesh.levels == 3);
    CHECK(mesh.triangles == 1200);
    CHECK(mesh.bones_to_remove == std::vector<Names>{{}, {}, {"toe_01", "spine_3"}});
    CHECK(mesh.screen_sizes.at(1) == 0.5);
    CHECK(package.imported_files.at(0).path == "../art/new.fbx");
    CHECK(package.imported_files.at(0).md5 == "9dd4e461268c8034f5c8564e155c67a6");
  }
}

TEST_CASE("Skeletons, redirectors, landscapes and Blueprints are read in the layout of every release") {
  for (const auto& [release, layout] : package_layouts()) {
    INFO(release);
    const Package skeleton = sound_package(skeleton_package("/Game/Asset", {"root", "spine_1"}, layout));
    CHECK(skeleton.bones.at(1).name == "spine_1");
    CHECK(skeleton.bones.at(1).parent == 0);
    CHECK(sound_package(redirector_package("/Game/Asset", "/Game/New", layout)).redirects_to == "/Game/New");

    const LandscapeLink ground = sound_package(landscape_package({}, layout)).landscapes.at(0);
    const Package tile = sound_package(landscape_package({.cell = {{-3, 2}}}, layout));
    const StreamingProxy proxy = tile.proxy.value_or(StreamingProxy{});
    CHECK(ground.actor_guid == "01010101010101010101010101010101");
    CHECK(ground.landscape_guid == "02020202020202020202020202020202");
    CHECK(hash_values(proxy) == hash_values(StreamingProxy{ground, -3, 2, 252}));
    CHECK(tile.label == "Proxy_-3_2");
    CHECK(tile.map == "/Game/Town");

    const Blueprint blueprint =
        sound_package(blueprint_package("/Game/Asset", synced, layout)).blueprint.value_or(Blueprint{});
    CHECK(blueprint.parent == "/Game/Parent");
    CHECK(blueprint.components.at("Body").mesh == "/Game/Body_2");
    const LodSync wanted{4, 1, {{{"Body", true}, {"Hair", false}}}, {{"Body", {0, 0, 1, 1}}}};
    CHECK(hash_values(blueprint.lod_sync) == hash_values(std::optional(wanted)));
  }
}

TEST_CASE("The references of starter content from 4.5 on are read") {
  for (const PackageLayout layout : {PackageLayout{-3, 397, 0}, {-5, 451, 0}, {-6, 490, 0}})
    CHECK(sound_package(plain_package("/Game/Asset", "SoundCue", {"/Game/Wave"}, {}, layout)).references ==
          Names{"/Game/Wave"});
}

TEST_CASE("A package that is cooked, too old, too new or no package says which") {
  using enum PackageFault::Kind;
  const auto saved_as = [](PackageLayout layout) { return plain_package("/Game/Asset", "Material", {}, {}, layout); };
  PackageWriter stripped("/Game/Asset", "Material");
  stripped.flags = 0x80000000;
  CHECK(fault_of(stripped.bytes()).kind == cooked);
  CHECK(fault_of(saved_as({-8, 0, 0})).kind == cooked);
  CHECK(fault_of(saved_as({-2, 228, 0})).kind == too_old);
  CHECK(fault_of(saved_as({-7, 522, 0}).replace(12, 4, saved_number(450))).kind == too_old);
  CHECK(fault_of(saved_as({-9, 522, 1019})).kind == too_new);
  CHECK(fault_of(saved_as({-10, 522, 1018})).kind == too_new);
  CHECK(fault_of("version https://git-lfs.github.com/spec/v1\n").kind == lfs_pointer);
  CHECK(fault_of("").detail == "it is empty");
  CHECK(fault_of("some text").kind == damaged);
}

TEST_CASE("A package that is cut short anywhere is refused, and no changed byte escapes the reader") {
  Dice dice(19);
  for (const std::string& whole :
       {blueprint_package("/Game/Asset", synced), landscape_package({.cell = {{1, 1}}}, {-8, 522, 1004}),
        skeletal_mesh_package("/Game/Asset", {2, "/Game/Rig", {{1, {"toe"}}}}, {-8, 522, 1009})}) {
    size_t taken = 0;
    for (size_t size = 0; size < whole.size(); ++size) taken += size_t{reading_of(whole.substr(0, size)).has_header()};
    CHECK(taken == 0);
    for (int round = 0; round < 500; ++round) {
      std::string changed = whole;
      changed[dice.below(count_of(whole))] = static_cast<char>(dice.below(256));
      CHECK_NOTHROW(reading_of(changed));
    }
  }
}

TEST_CASE("A package that is cut short in the payloads after its exports is refused") {
  PackageWriter writer("/Game/Asset", "Texture2D");
  writer.payload_bytes = 1000;
  const std::string whole = writer.bytes();
  CHECK(sound_package(whole).class_name == "Texture2D");
  CHECK(mentions(fault_of(whole.substr(0, whole.size() - 1)).detail, "cut short"));
}

TEST_CASE("Of a large package only the start and the registry data are read") {
  PackageWriter writer("/Game/Asset", "Texture2D");
  writer.tags["Dimensions"] = "512x256";
  writer.thumbnail_bytes = 1'000'000;
  writer.add_object("Texture2D", "Asset", "", std::string(1'000'000, 'x'));
  const std::string whole = writer.bytes();
  size_t bytes_read = 0;
  PackageBytes file(count_of(whole),
                    [&](int64_t offset, char* into, size_t count) { bytes_read += whole.copy(into, count, offset); });
  CHECK(read_package(file, "Asset").package.texture.value_or(PackagedTexture{}).height == 256);
  CHECK(bytes_read <= 32768);
}

TEST_CASE("Properties that cannot be read leave the header's facts standing, and are named") {
  std::string bytes = skeletal_mesh_package("/Game/Asset", {.levels = 2});
  bytes.replace(bytes.size() - 8, 4, saved_number(99999));
  const PackageReading reading = reading_of(bytes);
  CHECK(reading.fault.value_or(PackageFault{}).kind == PackageFault::Kind::in_part);
  CHECK(reading.package.mesh.value_or(PackagedMesh{}).levels == 2);
}

}  // namespace bakewell
