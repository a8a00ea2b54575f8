#include "formats/links/unity_links.h"

#include "core/serial.h"
#include "tests/support/game_projects.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// With one type, one object, and a reference to the editor's own resources beside the other.
std::string unity_binary(char format) {
  const auto zeros = [](size_t count) { return std::string(count, '\0'); };
  std::string bytes = zeros(11) + format + zeros(format >= 22 ? 36 : 8) + "2021.3.1f1" + zeros(5) + '\1';
  bytes += to_bytes(1, 114) + zeros(3 + 32) + to_bytes(1, 5) + zeros((format >= 19 ? 32 : 24) + 5) +
           zeros(format >= 21 ? 4 : 0);
  bytes += to_bytes(1);
  bytes += zeros((4 - bytes.size() % 4) % 4 + (format >= 22 ? 24 : 20)) + to_bytes(0, 2);
  return bytes + zeros(9) + '\x0E' + zeros(12) + zeros(1) + "\x10\x32\x54\x76\x98\xBA\xDC\xFE" + zeros(13);
}

}  // namespace

TEST_CASE("A GUID in a Unity asset is required where it is a reference, in YAML or in JSON") {
  const std::string text = fmt::format(
      "m_Mesh: {{fileID: 4300000, guid: {}, type: 3}}\r\n"
      "m_Script: {{fileID: -765806418,\r\n    guid: {}, type: 3}}\r\n"
      "m_Skybox: {{fileID: 10304, guid: 0000000000000000f000000000000000, type: 0}}\r\n"
      "m_SceneGUID: {}\r\nm_AssetGUID: {}\r\n"
      R"("m_Texture": "{{\"fileID\":2800000,\"guid\":\"{}\"}}")"
      "\r\nm_LightingDataAsset: {{fileID: 112000000, guid: {}, type: 2}}\r\nguid: {}0\r\n",
      guid_of(1), guid_of(2), guid_of(3), guid_of(4), guid_of(5), guid_of(6), guid_of(7));
  const FileLinks file = read_unity_asset(text);
  CHECK(link_texts(file) == Names{"required " + guid_of(1), "required " + guid_of(2), "required " + guid_of(5),
                                  "wanted " + guid_of(6), "mention " + guid_of(3), "required " + guid_of(4)});
  CHECK(file.links[0].noun == "a mesh");
  CHECK(file.links[1].line == 3);
  CHECK(link_texts(read_unity_asset("src=\"Row.uxml?fileID=9&amp;guid=" + guid_of(1) + "&amp;type=3\"")) ==
        Names{"required " + guid_of(1)});
}

TEST_CASE("A scene of a Unity build is required only while it is enabled, and may have only a path") {
  const FileLinks file = read_unity_asset(
      "%YAML 1.1\nEditorBuildSettings:\n  m_Scenes:\n  - enabled: 1\n    path: \"Assets/Caf\\xE9.unity\"\n    guid: " +
      guid_of(1) + "\n  - enabled: 0\n    path: Assets/Old.unity\n");
  CHECK(link_texts(file) ==
        Names{"mention " + guid_of(1), "required Assets/Café.unity " + guid_of(1), "wanted Assets/Old.unity"});
}

TEST_CASE("Binary build settings give their scenes by path") {
  const std::string bytes = unity_binary(17) + "EditorBuildSettings" + to_bytes(1, 14) + "Assets/A.unity" +
                            to_bytes(0, 14) + "Assets/B.unity";
  const Names links = link_texts(read_unity_asset(bytes));
  CHECK(Names(links.begin() + 1, links.end()) == Names{"required Assets/A.unity", "wanted Assets/B.unity"});
}

TEST_CASE("A binary Unity asset gives the GUIDs in its header, or says why not") {
  for (const char format : {char{17}, char{21}, char{22}})
    CHECK(link_texts(read_unity_asset(unity_binary(format))) == Names{"required 0123456789abcdef0000000000000000"});
  CHECK_THROWS_AS(read_unity_asset(unity_binary(23)), UnknownFormat);
  CHECK_THROWS_AS(read_unity_asset(unity_binary(22).substr(0, 150)), FormatError);
}

TEST_CASE("A .meta file says which of a model's materials Unity replaces") {
  const auto materials_of = [](const std::string& keys) {
    return read_unity_meta("\xEF\xBB\xBF" + UnityProject::meta_text(1) + "ModelImporter:\n" + keys).materials;
  };
  const std::string second = "    second: {fileID: 2100000, guid: " + guid_of(2) + ", type: 2}\n";
  const UnityMaterials some =
      materials_of("  - first:\n      type: UnityEngine:Material\n      name: 'Fur #2'\n" + second +
                   "  - first:\n      type: UnityEngine:Material\n      name: Eye\n    second: {instanceID: 0}\n"
                   "  - first: {type: UnityEngine:Material, name: Claw}\n" +
                   second + "    materialSearch: 1\n    materialLocation: 1\n");
  CHECK(some.remapped == Names{"Fur #2", "Claw"});
  CHECK_FALSE(some.are_all_replaced);
  CHECK(materials_of("    materialImportMode: 0\n").are_all_replaced);
  CHECK(materials_of("    importMaterials: 1\n    materialSearch: 1\n").are_found_by_name);
}

TEST_CASE("A Unity file that is empty or half merged, or a .meta file with no GUID, is refused") {
  CHECK_THROWS_AS(read_unity_asset("a: 1\n<<<<<<< HEAD\nb: 1\n=======\nb: 2\n>>>>>>> other\n"), FormatError);
  CHECK_THROWS_AS(read_unity_asset(""), FormatError);
  CHECK_THROWS_AS(read_unity_meta("fileFormatVersion: 2\nguid: 12\n"), FormatError);
}

}  // namespace bakewell
