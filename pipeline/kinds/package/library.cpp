#include "kinds/package/library.h"

#include <algorithm>
#include <iterator>
#include <span>

#include "core/encoding.h"
#include "core/errors.h"
#include "engine/task_graph.h"
#include "kinds/package/import_sources.h"
#include "os/files.h"
#include "os/listing.h"
#include "sources/content_files.h"

namespace bakewell {
namespace {

constexpr size_t most_redirects = 32;

/// A large map has tens of thousands of folders, so they are shared out among threads.
Listing list_in_parallel(const std::string& root, const std::string& top) {
  Names branches;
  Listing all = list_tree(root, top, [&](const std::string& folder) {
    const auto depth = std::count(folder.begin() + static_cast<ptrdiff_t>(top.size()), folder.end(), '/');
    const bool is_external = folder.find("__External") != std::string::npos;
    const bool is_branch = is_external ? file_name_of(folder).size() <= 2 : depth >= 2;
    if (is_branch) branches.push_back(folder);
    return !is_branch;
  });
  std::vector<Listing> listings(branches.size());
  in_parallel(branches.size(),
              [&](size_t i) { listings[i] = list_tree(root, branches[i], [](const std::string&) { return true; }); });
  for (Listing& listing : listings) {
    std::move(listing.files.begin(), listing.files.end(), std::back_inserter(all.files));
    append(all.unseen, listing.unseen);
  }
  sort_unique(all.files);
  sort_unique(all.unseen);
  return all;
}

}  // namespace

PackageLibrary::PackageLibrary(const Project& project) {
  list_mounts(project);
  read_package_files(project, files_);

  by_name_.reserve(files_.size());
  sources_.reserve(files_.size());
  SourceFinder finder(project);
  for (const PackageFile& file : files_) {
    by_name_.emplace_back(std::hash<std::string_view>{}(file.name), &file);
    sources_.push_back(finder.sources_of(file, *mount_of(file.name)));
    const std::string owner = owner_of(file);
    if (owner.empty()) continue;
    external_files_.try_emplace(folded_case(owner), ExternalFiles{owner}).first->second.files.push_back(&file);
  }
  std::sort(by_name_.begin(), by_name_.end());
  find_broken_references();
}

void PackageLibrary::list_mounts(const Project& project) {
  for (const auto& mount : project.declared<MountSpec>()) {
    if (mount.spec.content.empty() || mount_of(mount.spec.root) != nullptr) continue;
    mounts_.push_back(mount.spec);
    list_packages(project, mount.spec);
    read_redirects(project, mount.spec);
  }
}

void PackageLibrary::find_broken_references() {
  // Nearly every reference leads straight to a package, which its hash shows without a look at that package.
  std::vector<size_t> plain_hashes;
  for (const auto& [hash, file] : by_name_) {
    const Package& package = file->reading.package;
    if (package.redirects_to.empty() && package.other_asset.empty()) plain_hashes.push_back(hash);
  }
  broken_references_.resize(files_.size());
  in_parallel_batches(files_.size(), [&](size_t i) {
    const Package& package = files_[i].reading.package;
    for (const Names* names : {&package.references, &package.soft_references}) {
      for (const std::string& name : *names) {
        if (std::binary_search(plain_hashes.begin(), plain_hashes.end(), std::hash<std::string_view>{}(name))) continue;
        const ReferenceEnd end = follow(name);
        const bool is_sound = end.kind == ReferenceEnd::Kind::found && end.file->reading.package.other_asset.empty();
        if (!is_sound && end.kind != ReferenceEnd::Kind::elsewhere) broken_references_[i].push_back(name);
      }
    }
  });
}

void PackageLibrary::list_packages(const Project& project, const MountSpec& mount) {
  const std::string folder = mount.content == "." ? "" : mount.content;
  Listing listing = list_in_parallel(project.root, folder);
  append(unseen_folders, listing.unseen);
  const bool may_be_ignored =
      std::any_of(project.ignore.patterns().begin(), project.ignore.patterns().end(), [&](const std::string& pattern) {
        const std::string fixed = fixed_part(pattern);
        return fixed.empty() || folder.empty() || is_within(fixed, folder) || is_within(folder, fixed);
      });
  files_.reserve(files_.size() + listing.files.size());
  for (std::string& path : listing.files) {
    if (!is_package_file(path)) continue;
    std::string name = join_path(mount.root, without_extension(path.substr(folder.empty() ? 0 : folder.size() + 1)));
    if (!files_.empty() && files_.back().name == name) {
      hidden_files.push_back(std::move(path));
    } else {
      files_.push_back({std::move(path), std::move(name)});
      files_.back().is_ignored = may_be_ignored && is_ignored(project, files_.back().path);
    }
  }
}

void PackageLibrary::read_redirects(const Project& project, const MountSpec& mount) {
  for (const std::string& path : glob_files(project.root, join_path(folder_of(mount.content), "Config/*.ini"))) {
    settings_files.push_back(path);
    try {
      redirects_.read(read_file(join_path(project.root, path), most_yaml_bytes).value_or(""));
    } catch (const FormatError& error) {
      unread_settings.push_back({SourceFault::Kind::unreadable, path, error.what()});
    }
  }
}

const PackageLibrary& PackageLibrary::of(const Project& project) {
  static const PackageLibrary none;
  const auto& library = project.contents.get<std::shared_ptr<const PackageLibrary>>();
  return library ? *library : none;
}

const PackageFile* PackageLibrary::find(std::string_view name) const {
  const size_t hash = std::hash<std::string_view>{}(name);
  auto entry =
      std::partition_point(by_name_.begin(), by_name_.end(), [&](const auto& item) { return item.first < hash; });
  for (; entry != by_name_.end() && entry->first == hash; ++entry) {
    if (entry->second->name == name) return entry->second;
  }
  std::call_once(has_folded_names_, [this] {
    for (const PackageFile& file : files_) by_folded_name_.emplace(folded_case(file.name), &file);
  });
  const auto folded = by_folded_name_.find(folded_case(name));
  return folded == by_folded_name_.end() ? nullptr : folded->second;
}

ReferenceEnd PackageLibrary::follow(std::string_view name) const {
  using enum ReferenceEnd::Kind;
  ReferenceEnd end;
  std::string redirected;
  for (size_t turn = 0; turn < most_redirects; ++turn) {
    const bool is_mounted = mount_of(name) != nullptr;
    const PackageFile* file = is_mounted ? find(name) : nullptr;
    if (file != nullptr && !file->reading.package.redirects_to.empty()) {
      end.via.push_back(file);
      name = file->reading.package.redirects_to;
    } else if (file != nullptr) {
      // The engine finds a mount by its name, not on a disk.
      const size_t root_size = root_of_package(name).size();
      const bool is_exact = name.substr(root_size) == std::string_view(file->name).substr(file->name.find('/', 1));
      return {is_exact ? found : other_case, is_exact ? "" : std::string(name), file, std::move(end.via)};
    } else if (auto target = redirects_.target_of(std::string(name)); target && *target != name && redirected.empty()) {
      name = redirected = std::move(*target);
    } else {
      const auto hides_it = [&](const std::string& folder) { return is_within(stem_of(name), folder); };
      end.kind = !is_mounted                                                           ? elsewhere
                 : std::any_of(unseen_folders.begin(), unseen_folders.end(), hides_it) ? unseen
                                                                                       : missing;
      end.name = name;
      return end;
    }
  }
  end.kind = circle;
  return end;
}

const MountSpec* PackageLibrary::mount_of(std::string_view name) const {
  const std::string_view root = root_of_package(name);
  const auto found = std::find_if(mounts_.begin(), mounts_.end(), [&](const MountSpec& mount) {
    return mount.root == root || (mount.root.size() == root.size() && folded_case(mount.root) == folded_case(root));
  });
  return found == mounts_.end() ? nullptr : &*found;
}

std::string PackageLibrary::stem_of(std::string_view name) const {
  return join_path(mount_of(name)->content, name.substr(std::min(name.size(), root_of_package(name).size() + 1)));
}

std::string PackageLibrary::owner_of(const PackageFile& file) const {
  std::string owner = owner_by_folder(file.name);
  // A plug-in keeps here the actors that it adds to other mounts' maps.
  const std::string_view below_root = std::string_view(owner).substr(root_of_package(owner).size());
  const bool is_added = below_root.starts_with("/ContentBundle/") || below_root.starts_with("/EDL/");
  return is_added ? file.reading.package.map : owner;
}

std::string PackageLibrary::actors_folder_of(const std::string& map) const {
  return join_path(mount_of(map)->content, "__ExternalActors__") + map.substr(root_of_package(map).size());
}

Names PackageLibrary::unseen_folders_of(const std::string& map) const {
  Names folders;
  if (unseen_folders.empty() || mount_of(map) == nullptr) return folders;
  const std::string own = actors_folder_of(map);
  std::copy_if(unseen_folders.begin(), unseen_folders.end(), std::back_inserter(folders),
               [&](const std::string& folder) { return is_within(folder, own) || is_within(own, folder); });
  return folders;
}

void load_packages(Project& project) {
  if (project.declared<MountSpec>().empty()) return;
  for (const auto& mount : project.declared<MountSpec>()) {
    for (const char* name : {"__ExternalActors__", "__ExternalObjects__"})
      project.claimed_folders.push_back(join_path(mount.spec.content, name));
  }
  project.contents.edit<std::shared_ptr<const PackageLibrary>>() = std::make_shared<const PackageLibrary>(project);
}

}  // namespace bakewell
