#include "formats/links/godot_links.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/encoding.h"
#include "core/groups.h"
#include "core/paths.h"
#include "formats/links/godot_binary.h"
#include "formats/links/string_literals.h"

namespace bakewell {
namespace {

constexpr std::string_view uid_scheme = "uid://";

bool has_godot_scheme(std::string_view text) { return text.starts_with(godot_root) || text.starts_with(uid_scheme); }

/// A quoted string of a scene, a resource or a file of settings.
struct SettingString {
  std::string_view section;  ///< The first word of the heading that it is in or under.
  std::string_view key;
  bool is_in_heading = false;
  int heading_number = 0;
  std::string text;
  int line = 0;
};

void for_each_setting_string(std::string_view text, const std::function<void(const SettingString&)>& visit) {
  LineCounter lines(text);
  SettingString here;
  for (std::string_view rest = text; !rest.empty();) {
    const bool starts_line = rest.size() == text.size() || *(rest.data() - 1) == '\n';
    if (starts_line && rest.starts_with(';')) rest.remove_prefix(std::min(rest.size(), rest.find('\n')));
    // A list that starts a line is a value, and has no letter after its bracket.
    if (starts_line) here.is_in_heading = rest.size() > 1 && rest[0] == '[' && rest[1] >= 'a' && rest[1] <= 'z';
    if (starts_line && here.is_in_heading) {
      here.section = rest.substr(1, rest.find_first_of(" ]\n") - 1);
      ++here.heading_number;
    }
    const size_t end = rest.find_first_of("\"=\n");
    if (end == std::string_view::npos) break;
    if (rest[end] == '=') {
      const std::string_view words = trimmed(rest.substr(0, end));
      here.key = words.substr(words.rfind(' ') + 1);
    }
    const bool is_quote = rest[end] == '"';
    rest.remove_prefix(is_quote ? end : end + 1);
    if (!is_quote) continue;
    here.line = lines.line_at(text.size() - rest.size());
    here.text = take_quoted(rest, true);
    visit(here);
  }
}

/// Gathers the links of one file.
class GodotReader {
 public:
  using Need = FileLink::Need;

  explicit GodotReader(const std::string& path) : folder_(folder_of(path)) {}

  void read_resource(std::string_view text) {
    int last_heading = 0;
    for_each_setting_string(text, [&](const SettingString& item) {
      if (item.is_in_heading && item.section == "ext_resource") {
        if (std::exchange(last_heading, item.heading_number) != item.heading_number)
          file_.links.push_back({.need = Need::required, .line = item.line});
        if (item.key == "uid") file_.links.back().id = item.text;
        if (item.key == "path") file_.links.back().path = whole_path(item.text);
      } else if (item.is_in_heading && item.section.starts_with("gd_")) {
        if (item.key == "uid") file_.id = item.text;
      } else if (item.key == "script/source") {
        read_script(item.text, CommentStyle::hash, item.line - 1);
      } else {
        add_text(item.key.starts_with("metadata/") ? Need::mention : Need::wanted, item.text, item.line);
      }
    });
    if (last_heading == 0 && !trimmed(text).starts_with("[gd_") && !trimmed(text).starts_with(';'))
      throw FormatError("it does not start as a scene or a resource does");
  }

  void read_project(std::string_view text) {
    static const Names vital_sections{"autoload", "audio", "gui", "internationalization", "locale", "rendering"};
    for_each_setting_string(text, [&](const SettingString& item) {
      // Godot 3 keeps a list of classes here, which the editor renews by itself.
      if (item.section.empty()) return;
      const bool is_vital = contains(vital_sections, item.section) || item.key.starts_with("run/main_scene");
      const bool is_cache = item.key == "locale/translations_pot_files" || item.section == "file_customization";
      // A star marks a script that is loaded at the start as a singleton.
      add_text(is_cache ? Need::mention : need_if(is_vital), item.text.substr(item.text.starts_with('*') ? 1 : 0),
               item.line);
    });
  }

  void read_import(std::string_view text) {
    for_each_setting_string(text, [&](const SettingString& item) {
      if (item.section == "remap" && item.key == "uid") file_.id = item.text;
      if (item.section == "params") add_text(Need::mention, item.text, item.line);
    });
  }

  void read_script(std::string_view text, CommentStyle comments, int lines_before = 0) {
    static const Names compiled_in{"preload", "extends", "include"};
    static const Names loaders{"load",
                               "Load",
                               "change_scene",
                               "change_scene_to_file",
                               "ChangeScene",
                               "ChangeSceneToFile",
                               "load_threaded_request"};
    const SourceStrings strings = find_string_literals(text, comments);
    for (const StringLiteral& literal : strings.literals) {
      const int line = lines_before + literal.line;
      const bool is_loaded = contains(loaders, literal.lead);
      if (contains(compiled_in, literal.lead) && !literal.is_part) {
        add_text(Need::required, whole_path(literal.text), line);
      } else {
        // Any other path may be one that the script writes to, or looks for.
        add_text(is_loaded ? Need::required : Need::named, literal.text, line, literal.is_part);
        file_.run_time_loads += int{is_loaded && literal.is_part};
      }
    }
    for (const std::string_view name : strings.other_calls) file_.run_time_loads += int{contains(loaders, name)};
  }

  /// In a format of some plug-in's, where a path may be quoted or not.
  void read_any_text(std::string_view text) {
    for (const std::string_view scheme : {godot_root, uid_scheme}) {
      for (size_t at = text.find(scheme); at != std::string_view::npos;) {
        const size_t end = text.find_first_of("\"'\\\r\n,;)]<", at);
        add_text(Need::mention, std::string(trimmed(text.substr(at, end - at))), 0);
        at = text.find(scheme, end);
      }
    }
  }

  void read_binary(std::string_view bytes) {
    file_ = read_godot_binary(bytes);
    for (FileLink& link : file_.links) link.path = whole_path(link.path);
  }

  FileLinks finish() && {
    std::erase_if(file_.links, [](const FileLink& link) { return link.id.empty() && link.path.empty(); });
    drop_repeated_links(file_.links);
    sort_unique(file_.path_starts);
    return std::move(file_);
  }

 private:
  static Need need_if(bool is_vital) { return is_vital ? Need::required : Need::wanted; }

  std::string whole_path(const std::string& path) const {
    return path.find("://") != std::string::npos ? path : std::string(godot_root) + join_path(folder_, path);
  }

  void add_text(Need need, const std::string& text, int line, bool is_part = false) {
    if (!has_godot_scheme(text) || text.find('\n') != std::string::npos) return;
    if (text.starts_with(uid_scheme)) {
      if (text != uid_scheme && !is_part) file_.links.push_back({need, "", text, line});
      return;
    }
    const size_t blank = text.find_first_of("%{*");
    if (is_part || blank != std::string::npos || extension_of(text).empty()) {
      // The bare root is in nearly every plug-in, to take paths apart with.
      if (const std::string start = text.substr(0, blank); start != godot_root || need == Need::required)
        file_.path_starts.push_back(start);
      return;
    }
    // What follows is a resource inside the file, or the language that it is for.
    file_.links.push_back({need, text.substr(0, text.find(':', godot_root.size())), "", line});
  }

  std::string folder_;
  FileLinks file_;
};

}  // namespace

bool may_hold_godot_links(std::string_view path) {
  static const Names bare_data = split(
      ".a .ase .aseprite .blend .bmp .dae .dds .dll .dylib .exe .exr .fbx .glb .gltf .hdr .icns .ico .jpeg .jpg .kra "
      ".md "
      ".mo .mp3 .mp4 .obj .ogg .ogv .otf .pck .pdf .png .po .pot .psd .so .svg .tga .ttf .wasm .wav .webm .webp .woff "
      ".woff2 .xcf .zip",
      ' ');
  return !contains(bare_data, extension_of(path));
}

FileLinks read_godot_file(const std::string& path, std::string_view bytes) {
  const std::string ending = extension_of(path);
  GodotReader reader(path);
  if (is_godot_binary(bytes)) {
    reader.read_binary(bytes);
    return std::move(reader).finish();
  }
  static const Names own_endings{".tscn", ".tres", ".escn", ".godot",    ".import",
                                 ".uid",  ".gd",   ".cs",   ".gdshader", ".gdshaderinc"};
  if (!contains(own_endings, ending)) {
    reader.read_any_text(bytes);
    return std::move(reader).finish();
  }
  const std::string text = to_utf8(bytes);
  refuse_merge_conflict(text);
  if (ending == ".uid") return {godot_uid_on(text)};
  if (ending == ".godot") {
    reader.read_project(text);
  } else if (ending == ".import") {
    reader.read_import(text);
  } else if (ending == ".tscn" || ending == ".tres" || ending == ".escn") {
    reader.read_resource(text);
  } else {
    reader.read_script(text, ending == ".gd" ? CommentStyle::hash : CommentStyle::slashes);
  }
  return std::move(reader).finish();
}

Names files_made_by_godot_import(std::string_view bytes) {
  Names paths;
  for_each_setting_string(bytes, [&](const SettingString& item) {
    if (item.section == "deps" && item.key == "files" && item.text.starts_with(godot_root)) paths.push_back(item.text);
  });
  return paths;
}

std::string godot_uid_on(std::string_view line) {
  const size_t at = line.find(uid_scheme);
  if (at == std::string_view::npos || !(at == 0 || line.starts_with("uid=") || line.starts_with("[gd_"))) return "";
  return std::string(line.substr(at, line.find_first_of("\" \r\n", at) - at));
}

}  // namespace bakewell
