#include "cli/project_watcher.h"

#include <algorithm>
#include <utility>

#include "core/paths.h"
#include "engine/output_index.h"
#include "os/clock.h"
#include "os/listing.h"

namespace bakewell {
namespace {

// For a half-written file to grow. It is also the time between looks, where the system tells of no change.
constexpr double settling_s = 0.15;
// Some file, such as an editor's log, may never stop changing.
constexpr int most_looks_for_quiet = 10;

/// Of a sorted container of paths: those below a folder. `0` is the letter that follows a slash.
template <class Sorted>
auto paths_below(Sorted& paths, const std::string& folder) {
  return std::pair(paths.lower_bound(folder + "/"), paths.lower_bound(folder + "0"));
}

}  // namespace

std::optional<FileStamp> ProjectWatcher::stamp_at(const std::string& path) const {
  const auto file = files_.find(path);
  return file == files_.end() ? std::nullopt : std::optional(file->second);
}

void ProjectWatcher::listen_to(const std::string& folder) {
  if (!listener_.listen_to(folder)) hears_all_ = false;
  if (entry_at(folder) == EntryKind::link) linked_folders_[folder] = id_of_file(folder);
  heard_folders_.insert(folder + "/");
  new_folders_.insert(folder + "/");
}

void ProjectWatcher::add_file(const std::string& path, Stamps& found) {
  const bool is_index = minds_builds_ && path == join_path(output_, index_name);
  if ((is_within(path, output_) && !is_index) || is_own_output(path)) return;
  found[path] = stamp_of(path).value_or(FileStamp{});
  if (!has_other_names(path)) return;
  heard_folders_.erase(folder_of(path) + "/");
  const std::string real = real_path(path);
  const auto [first, end] = links_.equal_range(real);
  if (real != path && std::none_of(first, end, [&](const auto& link) { return link.second == path; }))
    links_.emplace(real, path);
  // A link that leads nowhere is looked at on every run, like the rest of its folder.
  if (is_folder(folder_of(real)) && !listener_.listen_to(folder_of(real))) hears_all_ = false;
}

void ProjectWatcher::look_at_tree(const std::string& path, std::set<std::string>& changed) {
  listener_.stop_listening_to(path);
  const auto [first_folder, end_folder] = paths_below(heard_folders_, path);
  heard_folders_.erase(first_folder, end_folder);
  Stamps found;
  if (is_folder(path)) {
    // Each before it is listed, so that no change falls between the two.
    listen_to(path);
    const auto enter = [&](const std::string& folder) {
      if (is_folder(join_path(path, folder))) listen_to(join_path(path, folder));
      return true;
    };
    for (const std::string& file : list_files(path, "", enter)) add_file(join_path(path, file), found);
  } else if (is_taken(path)) {
    add_file(path, found);
  }
  const auto note = [&](const std::string& file) {
    changed.insert(file);
    judged_.try_emplace(file, stamp_at(file));
  };
  for (const auto& [file, stamp] : found) {
    if (stamp_at(file) != stamp) note(file);
  }
  const auto [first, end] = paths_below(files_, path);
  for (auto file = first; file != end; ++file) {
    if (!found.contains(file->first)) note(file->first);
  }
  if (files_.contains(path) && !found.contains(path)) note(path);
  files_.erase(first, end);
  files_.erase(path);
  files_.merge(found);
}

void ProjectWatcher::look_at_replaced_folders(std::set<std::string>& changed) {
  std::erase_if(linked_folders_, [](const auto& link) { return entry_at(link.first) != EntryKind::link; });
  Names replaced;
  for (auto& [path, target] : linked_folders_) {
    if (const auto now = id_of_file(path); std::exchange(target, now) != now) replaced.push_back(path);
  }
  for (const std::string& path : replaced) {
    has_missed_some_ = true;
    look_at_tree(path, changed);
  }
}

std::set<std::string> ProjectWatcher::look_at_news() {
  std::set<std::string> changed;
  const std::optional<Names> paths = listener_.take_paths();
  if (!paths || !hears_all_ || id_of_file(root_) != listened_root_) {
    listened_root_ = id_of_file(root_);
    hears_all_ = listened_root_.has_value();
    has_missed_some_ = true;
    links_.clear();
    look_at_tree(root_, changed);
    return changed;
  }
  look_at_replaced_folders(changed);
  for (const std::string& path : *paths) {
    heard_paths_.insert(path);
    Names names{path};
    const std::string real = links_.empty() ? path : join_path(real_path(folder_of(path)), file_name_of(path));
    for (auto [link, end] = links_.equal_range(real); link != end; ++link) names.push_back(link->second);
    for (const std::string& name : names) {
      if (is_within(name, root_) && !file_name_of(name).starts_with('.')) look_at_tree(name, changed);
    }
    // It may be a new name for a file in any folder.
    if (entry_at(path) == EntryKind::file && has_other_names(path)) has_missed_some_ = true;
  }
  return changed;
}

void ProjectWatcher::wait_for_save(const std::string& output_folder) {
  if (std::exchange(output_, output_folder) != output_folder) hears_all_ = false;
  look_at_news();
  for (int restless_looks = 0;;) {
    std::erase_if(judged_, [&](const auto& file) { return stamp_at(file.first) == file.second; });
    if (judged_.empty() && hears_all_) {
      listener_.wait();
      look_at_news();
      continue;
    }
    sleep_for(settling_s);
    const std::set<std::string> restless = look_at_news();
    restless_looks = restless.empty() ? 0 : restless_looks + 1;
    const auto has_settled = [&](const auto& file) {
      return !restless.contains(file.first) && stamp_at(file.first) != file.second;
    };
    const bool has_waited = restless.empty() || restless_looks >= most_looks_for_quiet;
    if (has_waited && std::any_of(judged_.begin(), judged_.end(), has_settled)) return judged_.clear();
  }
}

std::optional<HeardChanges> ProjectWatcher::heard() const {
  if (has_missed_some_ || !hears_all_) return std::nullopt;
  const auto hears = [this](const std::string& folder) {
    return heard_folders_.contains(folder) && !new_folders_.contains(folder);
  };
  return HeardChanges{{heard_paths_.begin(), heard_paths_.end()}, hears};
}

void ProjectWatcher::forget_heard() {
  has_missed_some_ = false;
  heard_paths_.clear();
  new_folders_.clear();
}

}  // namespace bakewell
