#include "kinds/package/adopting.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "assets/build.h"
#include "core/encoding.h"
#include "core/errors.h"
#include "core/json.h"
#include "kinds/package/library.h"
#include "os/listing.h"
#include "sources/content_files.h"

namespace bakewell {
namespace {

/// The .uproject or .uplugin in a folder, or nothing.
std::optional<std::string> descriptor_in(const Project& project, const std::string& folder) {
  for (const std::string& name : try_entries_of(join_path(project.root, folder)).value_or(Names{})) {
    const std::string extension = extension_of(name);
    if (extension == ".uproject" || extension == ".uplugin") return name;
  }
  return std::nullopt;
}

/// The editor and its tools keep copies of packages in these.
const Names& editor_folder_names() {
  static const Names names{"Binaries", "DerivedDataCache", "Intermediate", "Saved"};
  return names;
}

bool is_made_by_unreal(const std::string& folder) { return contains(editor_folder_names(), file_name_of(folder)); }

/// The Content folders at or below a folder, that hold packages.
Names content_folders_under(const Project& project, const std::string& top) {
  Names folders;
  const auto enter = [&](const std::string& folder) {
    if (is_made_by_unreal(folder) || is_ignored(project, folder)) return false;
    if (lower_case(file_name_of(folder)) != "content") return true;
    folders.push_back(folder);
    return false;
  };
  if (enter(top)) list_tree(project.root, top == "." ? "" : top, enter);
  std::erase_if(folders, [&](const std::string& folder) {
    bool has_package = false;
    // Looks no deeper than it must.
    const auto look_in = [&](const std::string& inner) {
      const Names names = has_package ? Names{} : try_entries_of(join_path(project.root, inner)).value_or(Names{});
      has_package = has_package || std::any_of(names.begin(), names.end(), is_package_file);
      return !has_package;
    };
    if (look_in(folder)) list_tree(project.root, folder, look_in);
    return !has_package;
  });
  sort_unique(folders);
  return folders;
}

/// What most of the first few packages say that they were saved under.
std::string root_by_packages(const Project& project, const std::string& content) {
  constexpr size_t packages_asked = 25;
  std::vector<PackageFile> files;
  const auto wants_more = [](const std::string&) { return true; };
  for (const std::string& path : list_files(project.root, content == "." ? "" : content, wants_more)) {
    if (is_package_file(path) && files.size() < packages_asked) files.push_back({path, without_extension(path)});
  }
  read_package_files(project, files);
  std::map<std::string, size_t> votes;
  for (const PackageFile& file : files) ++votes[file.reading.package.saved_root];
  votes.erase("");
  const auto most =
      std::max_element(votes.begin(), votes.end(), [](const auto& a, const auto& b) { return a.second < b.second; });
  return most == votes.end() ? "/Game" : most->first;
}

MountSpec mount_for(const Project& project, const std::string& content) {
  const auto descriptor = descriptor_in(project, normal_path(join_path(content, "..")));
  if (!descriptor) return {content, root_by_packages(project, content)};
  return {content, extension_of(*descriptor) == ".uplugin" ? "/" + without_extension(*descriptor) : "/Game"};
}

/// The nearest folder at or above a path of which that holds, from the project's folder.
template <class Test>
std::optional<std::string> nearest_folder(const Project& project, const std::string& path, const Test& test) {
  for (std::string folder = normal_path(join_path(project.root, path)); !folder.empty(); folder = folder_of(folder)) {
    if (test(folder)) return relative_path(folder, project.root);
  }
  return std::nullopt;
}

/// Those that the packages at or below a path are in, and the others of the same game.
Names content_folders_for(const Project& project, const std::string& path) {
  const auto game = nearest_folder(project, path, [&](const std::string& folder) {
    return extension_of(descriptor_in(project, folder).value_or("")) == ".uproject";
  });
  const auto own = nearest_folder(
      project, path, [](const std::string& folder) { return lower_case(file_name_of(folder)) == "content"; });
  Names folders;
  const bool is_file = !is_folder(join_path(project.root, path));
  // Another folder of that name may lie above the game.
  const auto whole = [&](const std::string& folder) { return normal_path(join_path(project.root, folder)); };
  if (own && (!game || is_within(whole(*own), whole(*game)))) {
    folders = {*own};
  } else {
    folders = content_folders_under(project, is_file ? normal_path(join_path(path, "..")) : path);
  }
  if (!game) return folders;
  for (const char* name : {"Content", "Plugins"}) {
    for (const std::string& folder : content_folders_under(project, normal_path(join_path(*game, name))))
      folders.push_back(relative_path(whole(folder), project.root));
  }
  return folders;
}

}  // namespace

std::string content_folder_above(const std::string& path) {
  std::string content;
  for (std::string folder = folder_of(path); !folder.empty() && folder != "/"; folder = folder_of(folder)) {
    if (!content.empty() && is_made_by_unreal(folder)) return "";
    if (content.empty() && lower_case(file_name_of(folder)) == "content") content = folder;
  }
  return content;
}

Names folders_made_by_unreal(const Project& project) {
  Names folders;
  for (const std::string& content : content_folders_under(project, ".")) {
    if (!descriptor_in(project, folder_of(content))) continue;
    for (const std::string& name : editor_folder_names()) folders.push_back(join_path(folder_of(content), name));
  }
  return folders;
}

void adopt_unreal_projects(NewProject& project) {
  const Project& known = project.build.project();
  std::map<std::string, std::string> taken;
  for (const auto& mount : known.declared<MountSpec>()) taken[folded_case(mount.spec.root)] = mount.spec.content;
  const auto is_declared = [&](const std::string& content) {
    return std::any_of(taken.begin(), taken.end(), [&](const auto& entry) { return entry.second == content; });
  };
  size_t count = 0;
  for (const std::string& content : content_folders_under(known, ".")) {
    if (is_declared(content) || lies_in_another_project(known, content + "/any")) continue;
    const MountSpec mount = mount_for(known, content);
    const auto [first, is_free] = taken.emplace(folded_case(mount.root), content);
    if (!is_free) {
      project.remarks += printable(fmt::format("Left out {}, as {} is mounted at {}. Run `init` in its own folder.",
                                               content, first->second, mount.root)) +
                         "\n";
      continue;
    }
    const std::string more_keys = mount.root == "/Game" ? "" : ", mount: " + json_quoted(mount.root);
    project.add_entry("unreal", lower_case(mount.root.substr(1)),
                      fmt::format(" {{content: {}{}}}\n", json_quoted(content), more_keys));
    ++count;
  }
  project.count(count, "Unreal content folder");
}

void mount_loose_packages(LooseFiles& loose, Project& project) {
  const auto is_own = [&](const std::string& path) {
    const std::string whole_path = join_path(project.root, path);
    const bool is_descriptor = extension_of(path) == ".uproject" || extension_of(path) == ".uplugin";
    return is_folder(whole_path) || ((is_package_file(path) || is_descriptor) && stamp_of(whole_path));
  };
  Names paths = loose.files;
  paths.push_back(loose.body);
  std::erase_if(paths, [&](const std::string& path) { return path.empty() || !is_own(path); });
  Names folders;
  for (const std::string& path : paths) {
    Names own = content_folders_for(project, path);
    if (own.empty())
      throw UsageError(
          fmt::format("{} is not in, and does not hold, a Content folder with Unreal packages. Name model "
                      "files one by one, or run `bakewell init`",
                      path));
    append(folders, own);
    loose.scope.push_back(
        is_package_file(path) || is_folder(join_path(project.root, path)) ? path : normal_path(join_path(path, "..")));
  }
  loose.taken = paths;
  sort_unique(folders);
  auto& mounts = project.edit_declared<MountSpec>();
  for (const std::string& content : folders) {
    const MountSpec mount = mount_for(project, content);
    for (const auto& other : mounts) {
      if (folded_case(other.spec.root) == folded_case(mount.root))
        throw UsageError(fmt::format("{} and {} are both at {}, so check them one at a time", other.spec.content,
                                     content, mount.root));
    }
    mounts.push_back({{mount_id(mount.root.substr(1)), {content}}, mount.root.substr(1), mount});
  }
  load_packages(project);
}

}  // namespace bakewell
