#include "formats/links/godot_links.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/encoding.h"
#include "core/groups.h"
#include "core/paths.h"
#include "formats/links/godot_binary.h"
#include "formats/links/material_slots.h"
#include "formats/links/string_literals.h"

namespace bakewell {
namespace {

constexpr std::string_view uid_scheme = "uid://";

bool has_godot_scheme(std::string_view text) { return text.starts_with(godot_root) || text.starts_with(uid_scheme); }

/// An image and a `ConfigFile` have a `load` of their own, for files that need not be there.
bool loads_resource(std::string_view owner, std::string_view call) {
  static const Names others{"change_scene", "change_scene_to_file", "ChangeScene", "ChangeSceneToFile",
                            "load_threaded_request"};
  if (call == "load" || call == "Load") return owner.empty() || owner == "ResourceLoader" || owner == "GD";
  return contains(others, call);
}

/// Where a pattern or a format string is to be filled in.
size_t first_blank_in(const std::string& text) {
  size_t at = text.find_first_of("%{*");
  while (at != std::string::npos && text[at] == '%' &&
         std::string_view("sd0123456789").find(text[at + 1]) == std::string_view::npos)
    at = text.find_first_of("%{*", at + 1);
  return at;
}

bool is_like_file_name(const std::string& text) {
  constexpr size_t most_ending_bytes = 12;
  const size_t dot = text.rfind('.');
  return dot != std::string::npos && dot > 0 && dot + 1 < text.size() && text.size() - dot <= most_ending_bytes &&
         text.find_first_of(" \n", dot) == std::string::npos;
}

/// The id of the class that is named after a keyword on a line of GDScript. Empty if none is.
std::string class_after(std::string_view line, const std::string& keyword) {
  if (!line.starts_with("class") && !line.starts_with("extends ") && !line.starts_with('@')) return "";
  const Names words = split(line.substr(0, line.find_first_of("#\r\n")), ' ');
  const auto found = std::find(words.begin(), words.end(), keyword);
  if (words.end() - found < 2) return "";
  const std::string name = found[1].substr(0, found[1].find_first_of(".:,;\"'"));
  return name.empty() ? "" : "class_name " + name;
}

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
          file_.links.push_back({.need = Need::required, .line = item.line, .is_eager = true});
        if (item.key == "uid") file_.links.back().id = item.text;
        if (item.key == "path") file_.links.back().path = whole_path(item.text);
      } else if (item.is_in_heading && item.section.starts_with("gd_")) {
        if (item.key == "uid") file_.id = item.text;
      } else if (item.key == "script/source") {
        read_script(item.text, CommentStyle::hash, item.line - 1);
      } else if (item.key == "code") {
        read_script(item.text, CommentStyle::slashes, item.line - 1);
      } else {
        add_text(item.key.starts_with("metadata/") ? Need::mention : Need::wanted, item.text, item.line);
      }
    });
    if (last_heading == 0 && !trimmed(text).starts_with("[gd_") && !trimmed(text).starts_with(';'))
      throw FormatError("it does not start as a scene or a resource does");
    const std::string_view last_line = trimmed(text).substr(trimmed(text).rfind('\n') + 1);
    if (last_line.starts_with('[') && last_line.find(']') == std::string_view::npos)
      throw FormatError("it is cut short");
    find_godot_slots(text, file_);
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
    // A model may be told to take its materials and meshes from files of their own.
    static const Names resources{".material", ".mesh", ".res", ".tres"};
    for (FileLink& link : file_.links) link.is_eager = contains(resources, extension_of(link.path));
  }

  void read_script(std::string_view text, CommentStyle comments, int lines_before = 0) {
    static const Names compiled_in{"preload", "extends", "include"};
    const SourceStrings strings = find_string_literals(text, comments);
    for (const StringLiteral& literal : strings.literals) {
      const int line = lines_before + literal.line;
      if (contains(compiled_in, literal.lead) && !literal.is_part) {
        add_link(Need::required, whole_path(literal.text), line, true);
      } else if (!loads_resource(literal.owner, literal.lead)) {
        // It may be a path that the script writes to, or looks for.
        add_text(Need::named, literal.text, line, literal.is_part);
      } else {
        // Such a call takes a path with no scheme from the game's folder.
        const bool is_bare = literal.text.find("://") == std::string::npos && !literal.text.empty();
        add_text(is_bare ? Need::named : Need::required, std::string(is_bare ? godot_root : "") + literal.text, line,
                 literal.is_part);
        file_.run_time_loads += int{literal.is_part};
      }
    }
    for (const auto& [owner, name] : strings.other_calls) file_.run_time_loads += int{loads_resource(owner, name)};
  }

  /// What a script extends may be a class of the engine's, so it is missed only if it has just been deleted.
  void read_classes(std::string_view text) {
    int number = 0;
    for (const std::string& line : split(text, '\n')) {
      ++number;
      if (std::string id = class_after(line, "class_name"); !id.empty()) file_.class_id = std::move(id);
      if (std::string id = class_after(line, "extends"); !id.empty())
        file_.links.push_back({.need = Need::named, .id = std::move(id), .line = number, .is_eager = true});
    }
  }

  /// In a format of some plug-in's or in a label's markup, where a path may be quoted or not.
  void read_any_text(std::string_view text, Need need = Need::mention, int line = 0) {
    for (const std::string_view scheme : {godot_root, uid_scheme}) {
      for (size_t at = text.find(scheme); at != std::string_view::npos;) {
        const size_t end = text.find_first_of("\"'\\\r\n,;)[]<", at);
        add_path(need, std::string(trimmed(text.substr(at, end - at))), line, false);
        at = text.find(scheme, end);
      }
    }
  }

  void read_binary(std::string_view bytes) {
    file_ = read_godot_binary(bytes);
    for (FileLink& link : file_.links) {
      link.path = whole_path(link.path);
      link.is_eager = true;
    }
  }

  FileLinks finish() && {
    std::erase_if(file_.links, [](const FileLink& link) { return link.id.empty() && link.path.empty(); });
    drop_repeated_links(file_.links);
    sort_unique(file_.path_starts);
    sort_unique(file_.bare_names);
    return std::move(file_);
  }

 private:
  static Need need_if(bool is_vital) { return is_vital ? Need::required : Need::wanted; }

  std::string whole_path(const std::string& path) const {
    return path.find("://") != std::string::npos ? path : std::string(godot_root) + join_path(folder_, path);
  }

  /// Any string at all.
  void add_text(Need need, const std::string& text, int line, bool is_part = false) {
    if (has_godot_scheme(text) && text.find('\n') == std::string::npos) return add_path(need, text, line, is_part);
    read_any_text(text, std::min(need, Need::named), line);
    if (need == Need::named && is_like_file_name(text)) file_.bare_names.push_back(file_name_of(text));
  }

  /// It starts with a scheme, and may be only the start of a path.
  void add_path(Need need, const std::string& text, int line, bool is_part) {
    const size_t blank = first_blank_in(text);
    const bool is_whole = !is_part && blank == std::string::npos;
    if (text.starts_with(uid_scheme) && (!is_whole || text == uid_scheme)) return;
    if (is_whole && (text.starts_with(uid_scheme) || !extension_of(text).empty())) return add_link(need, text, line);
    // The bare root is in nearly every add-on, and in many scripts only to take paths apart with.
    const std::string start = text.substr(0, blank);
    if (start != godot_root || (!is_whole && !is_within(folder_, "addons"))) file_.path_starts.push_back(start);
  }

  void add_link(Need need, const std::string& text, int line, bool is_eager = false) {
    if (text.starts_with(uid_scheme)) return file_.links.push_back({need, "", text, line, "", is_eager});
    // What follows a colon is a resource inside the file, or the language that it is for.
    if (text.starts_with(godot_root))
      file_.links.push_back({need, text.substr(0, text.find(':', godot_root.size())), "", line, "", is_eager});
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
    if (ending == ".gd") reader.read_classes(text);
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

std::string godot_class_on(std::string_view line) { return class_after(line, "class_name"); }

std::string godot_uid_on(std::string_view line) {
  const size_t at = line.find(uid_scheme);
  if (at == std::string_view::npos || !(at == 0 || line.starts_with("uid=") || line.starts_with("[gd_"))) return "";
  return std::string(line.substr(at, line.find_first_of("\" \r\n", at) - at));
}

}  // namespace bakewell
