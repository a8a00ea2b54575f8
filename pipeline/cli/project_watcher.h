#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "engine/graph.h"
#include "os/files.h"
#include "os/folder_listener.h"
#include "os/real_files.h"

namespace bakewell {

/// Follows a project's files as the system tells of them, and looks only at those. All paths are whole ones.
class ProjectWatcher {
 public:
  /// With `minds_builds`, a build that has published something counts as a save. It may have mended a finding.
  ProjectWatcher(std::string root, bool minds_builds) : root_(std::move(root)), minds_builds_(minds_builds) {}

  /// Sleeps until some file outside the output folder is not as it was at the last call, and has stopped changing.
  void wait_for_save(const std::string& output_folder);

  /// All that it has heard since `forget_heard`. Nothing if it may have missed something. It must outlive the result.
  std::optional<HeardChanges> heard() const;
  /// The graph has been told of it, and has been kept.
  void forget_heard();

 private:
  using Stamps = std::map<std::string, FileStamp>;

  /// Returns the files that have changed since it last looked.
  std::set<std::string> look_at_news();
  /// Listens anew to all at or below a path, and adds the files that have changed there.
  void look_at_tree(const std::string& path, std::set<std::string>& changed);
  void look_at_replaced_folders(std::set<std::string>& changed);
  void listen_to(const std::string& folder);
  void add_file(const std::string& path, Stamps& found);
  std::optional<FileStamp> stamp_at(const std::string& path) const;

  const std::string root_;
  const bool minds_builds_;
  std::string output_;
  FolderListener listener_;
  std::optional<FileId> listened_root_;
  bool hears_all_ = false;

  Stamps files_;
  /// The stamps, at the last save, of the files that have changed since.
  std::map<std::string, std::optional<FileStamp>> judged_;
  std::multimap<std::string, std::string> links_;  ///< By the real paths that they lead to.

  /// What each link to a folder led to. The system listens to that folder, even once another has taken its place.
  std::map<std::string, std::optional<FileId>> linked_folders_;

  bool has_missed_some_ = true;
  std::set<std::string> heard_paths_;
  // Each ends in a slash.
  std::set<std::string> heard_folders_;
  std::set<std::string> new_folders_;  ///< Listened to only since `forget_heard`.
};

}  // namespace bakewell
