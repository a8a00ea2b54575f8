#include "formats/links/unity_links.h"

#include <algorithm>
#include <map>

#include "core/encoding.h"
#include "core/errors.h"
#include "core/groups.h"
#include "core/json.h"
#include "core/paths.h"
#include "formats/links/byte_reader.h"
#include "formats/links/material_slots.h"
#include "formats/links/sidecar_values.h"
#include "formats/links/string_literals.h"
#include "formats/links/unity_binary.h"

namespace bakewell {
namespace {

constexpr size_t guid_digits = 32;
constexpr size_t most_scene_path_bytes = 1024;
constexpr std::string_view hex_digits = "0123456789abcdef";

bool starts_with_guid(std::string_view text) {
  return std::min(text.size(), text.substr(0, guid_digits + 1).find_first_not_of(hex_digits)) == guid_digits;
}

std::string_view less_ending(std::string_view text, std::string_view letters) {
  return text.substr(0, text.find_last_not_of(letters) + 1);
}

/// The number of an asset's main object is that of its class, times 100,000.
std::string noun_of_object(std::string_view number) {
  static const std::map<std::string_view, const char*> nouns{
      {"21", "a material"},   {"28", "a texture"}, {"213", "a sprite"},  {"43", "a mesh"},
      {"48", "a shader"},     {"74", "a clip"},    {"83", "a sound"},    {"90", "an avatar"},
      {"91", "a controller"}, {"115", "a script"}, {"1001", "a prefab"}, {"1029", "a scene"}};
  constexpr size_t digits_within_class = 5;
  if (number.size() <= digits_within_class) return "";
  const auto found = nouns.find(number.substr(0, number.size() - digits_within_class));
  return found == nouns.end() ? "" : found->second;
}

/// `before` ends with the key of the GUID, such as `guid` in `m_Mesh: {fileID: 4300000, guid`.
FileLink link_after(std::string_view before) {
  using enum FileLink::Need;
  // An addressable asset, as a script refers to it and as a group lists it.
  if (before.ends_with("m_AssetGUID") || before.ends_with("- m_GUID")) return {required};
  // In the address of a template, a style sheet or an image.
  if (before.ends_with("&guid") || before.ends_with("&amp;guid")) return {.need = required, .is_eager = true};
  before = less_ending(before.substr(0, before.size() - std::string_view("guid").size()), " \r\n,\\\"");
  const std::string_view opening = less_ending(before, "-0123456789");
  const std::string_view key = less_ending(opening, " :\\\"");
  if (!key.ends_with("fileID")) return {mention};
  // Many teams keep baked data out of version control.
  for (const char* baked : {"m_LightingDataAsset: {fileID", "m_OcclusionCullingData: {fileID"}) {
    if (key.ends_with(baked)) return {.need = wanted, .is_eager = true};
  }
  const std::string noun = noun_of_object(before.substr(opening.size()));
  // Only the editor can follow a reference to a scene.
  return {
      .need = required, .noun = noun, .is_eager = noun != "a scene", .needs_mesh = key.ends_with(" m_Mesh: {fileID")};
}

/// Every GUID that follows a key, in YAML, in JSON or in JSON within a string.
std::vector<FileLink> links_in_text(std::string_view text) {
  constexpr size_t most_bytes_between = 12;
  constexpr size_t most_bytes_before = 96;
  std::vector<FileLink> links;
  for (const std::string_view ending : {"uid", "UID"}) {
    LineCounter lines(text);
    for (size_t at = text.find(ending); at != std::string_view::npos; at = text.find(ending, at + 1)) {
      const size_t key_end = at + ending.size();
      const size_t gap = text.substr(key_end, most_bytes_between).find_first_not_of(":= \\\"");
      if (at == 0 || gap == std::string_view::npos || !starts_with_guid(text.substr(key_end + gap))) continue;
      const std::string_view guid = text.substr(key_end + gap, guid_digits);
      if (is_built_into_unity(guid)) continue;
      const size_t start = key_end - std::min(key_end, most_bytes_before);
      FileLink& link = links.emplace_back(link_after(text.substr(start, key_end - start)));
      link.id = guid;
      link.line = lines.line_at(at);
    }
  }
  return links;
}

/// YAML quotes a name that has a letter beyond ASCII, and writes that letter as `\u00E9` or `\xE9`.
std::string scalar_text(std::string_view value) {
  value = trimmed(value);
  if (value.size() >= 2 && value.starts_with('\''))
    return replace_all(std::string(value.substr(1, value.size() - 2)), "''", "'");
  if (!value.starts_with('"')) return std::string(value);
  const Json text = parse_json_leniently(replace_all(std::string(value), "\\x", "\\u00"));
  return text.is_string() ? text.get<std::string>() : std::string(value);
}

/// The scenes of a build have paths too, and older projects have nothing else.
void add_build_scenes(std::string_view text, std::vector<FileLink>& links) {
  FileLink::Need need = FileLink::Need::required;
  bool follows_path = false;
  int number = 0;
  for (const std::string& whole_line : split(text, '\n')) {
    const std::string_view line = trimmed(whole_line);
    ++number;
    if (line.starts_with("- enabled:")) need = line.ends_with('1') ? FileLink::Need::required : FileLink::Need::wanted;
    if (const std::string guid = unity_guid_on(line); follows_path && !is_built_into_unity(guid))
      links.back().id = guid;
    follows_path = line.starts_with("path: ");
    if (follows_path) links.push_back({need, scalar_text(line.substr(line.find(' '))), "", number, "a scene"});
  }
}

/// Each is four bytes that say whether it is enabled, four that give the length of its path, and that path.
void add_binary_build_scenes(std::string_view bytes, std::vector<FileLink>& links) {
  constexpr std::string_view top = "Assets/";
  for (size_t at = bytes.find(top, 8); at != std::string_view::npos; at = bytes.find(top, at + 1)) {
    ByteReader reader(bytes.substr(at - 8));
    const bool is_enabled = reader.uint32() != 0;
    const std::string_view path = bytes.substr(at, std::min<uint64_t>(reader.uint32(), most_scene_path_bytes));
    if (path.ends_with(".unity"))
      links.push_back(
          {is_enabled ? FileLink::Need::required : FileLink::Need::wanted, std::string(path), "", 0, "a scene"});
  }
}

/// Each is `- first: {type: UnityEngine:Material, name: Fur}` and then `second: {guid: …}`, on one line or several.
Names remapped_materials(std::string_view text) {
  constexpr std::string_view opening = "type: UnityEngine:Material";
  constexpr size_t most_entry_bytes = 1024;
  Names names;
  for (size_t at = text.find(opening); at != std::string_view::npos; at = text.find(opening, at + 1)) {
    std::string_view entry = text.substr(at, most_entry_bytes);
    const size_t second = entry.find("second: {");
    if (second == std::string_view::npos ||
        entry.substr(0, entry.find('}', second)).find("guid: ") == std::string::npos)
      continue;
    const std::string name = value_in_meta(entry.substr(0, second), "name");
    const bool is_on_one_line = entry.substr(opening.size()).starts_with(',');
    names.push_back(scalar_text(is_on_one_line ? name.substr(0, name.rfind('}')) : name));
  }
  return names;
}

}  // namespace

UnityMaterials unity_materials_in_meta(std::string_view text) {
  if (text.find("\nModelImporter:") == std::string_view::npos) return {};
  const bool imports_none =
      value_in_meta(text, "importMaterials") == "0" || value_in_meta(text, "materialImportMode") == "0";
  // Before 2017.2 there was no other way, and no such key.
  const std::string location = value_in_meta(text, "materialLocation");
  const bool are_files = location == "0" || (location.empty() && !value_in_meta(text, "materialSearch").empty());
  return {imports_none || are_files, are_files && !imports_none, remapped_materials(text)};
}

bool UnityMaterials::replace_all_of(const Names& materials) const {
  const auto is_remapped = [&](const std::string& material) { return contains(remapped, material); };
  return are_all_replaced || std::all_of(materials.begin(), materials.end(), is_remapped);
}

bool may_hold_unity_links(std::string_view path) {
  static const Names endings = split(
      ".anim .asmdef .asmref .asset .brush .controller .cubemap .flare .fontsettings .giparams .guiskin .lighting "
      ".mask "
      ".mat .mixer .overridecontroller .playable .prefab .preset .rendertexture .scenetemplate .shadergraph "
      ".shadersubgraph .shadervariants .signal .spriteatlas .spriteatlasv2 .terrainlayer .tss .unity .uss .uxml .vfx "
      ".vfxblock .vfxoperator",
      ' ');
  return contains(endings, extension_of(path));
}

bool is_unity_style_file(std::string_view path) { return contains(Names{".tss", ".uss", ".uxml"}, extension_of(path)); }

FileLinks read_unity_style_file(std::string_view bytes) {
  if (bytes.empty()) return {};
  FileLinks file = read_unity_asset(bytes);
  for (const StringLiteral& literal : find_string_literals(bytes, CommentStyle::slashes).literals) {
    const std::string path = replace_all(literal.text.substr(0, literal.text.find_first_of("?#")), "%20", " ");
    if (!extension_of(path).empty()) file.bare_names.push_back(file_name_of(path));
  }
  sort_unique(file.bare_names);
  return file;
}

FileLinks read_unity_asset(std::string_view bytes) {
  if (bytes.empty()) throw FormatError("it is empty");
  FileLinks file;
  // A binary file starts with a small number, with its high byte first.
  if (bytes.starts_with('\0')) {
    for (std::string& guid : guids_in_unity_binary(bytes))
      file.links.push_back({.need = FileLink::Need::required, .id = std::move(guid), .is_eager = true});
    if (bytes.substr(0, 4096).find("EditorBuildSettings") != std::string_view::npos)
      add_binary_build_scenes(bytes, file.links);
  } else {
    refuse_merge_conflict(bytes);
    file.links = links_in_text(bytes);
    const auto is_a = [start = bytes.substr(0, 256)](const char* line) {
      return start.find(line) != std::string_view::npos;
    };
    if (is_a("\nEditorBuildSettings:")) add_build_scenes(bytes, file.links);
    if (is_a("\nMaterial:") || is_a("\nTerrainLayer:")) find_unity_slots(bytes, file);
    file.is_in_gamma_space = is_a("\nPlayerSettings:") && value_in_meta(bytes, "m_ActiveColorSpace") == "0";
  }
  drop_repeated_links(file.links);
  return file;
}

UnityMeta read_unity_meta(std::string_view bytes) {
  const std::string text = to_utf8(bytes);
  refuse_merge_conflict(text);
  const size_t at = text.starts_with("guid:") ? 0 : text.find("\nguid:");
  UnityMeta meta{.is_folder = text.find("\nfolderAsset: yes") != std::string::npos,
                 .is_shipped = !value_in_meta(text, "assetBundleName").empty() ||
                               text.find("\nPluginImporter:") != std::string::npos,
                 .materials = unity_materials_in_meta(text),
                 .texture = unity_texture_import(text)};
  if (at != std::string::npos) meta.links.id = unity_guid_on(trimmed(std::string_view(text).substr(at)));
  if (meta.links.id.empty()) throw FormatError("it gives no `guid`");
  meta.links.links = links_in_text(text);
  std::erase_if(meta.links.links, [&](const FileLink& link) { return link.id == meta.links.id; });
  drop_repeated_links(meta.links.links);
  return meta;
}

std::string unity_guid_on(std::string_view line) {
  constexpr std::string_view key = "guid:";
  if (!line.starts_with(key)) return "";
  const std::string guid = lower_case(trimmed(line.substr(key.size(), guid_digits + 4)));
  return starts_with_guid(guid) ? guid.substr(0, guid_digits) : "";
}

}  // namespace bakewell
