#include "os/file_access_log.h"
#include "os/confinement.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

namespace bakewell {
namespace {

// Small enough to share a large folder out among threads.
constexpr size_t names_a_snapshot = 500;

std::atomic<FileAccessLog*> active_log;
thread_local bool is_paused = false;

int64_t nanoseconds(const timespec& time) { return time.tv_sec * 1'000'000'000 + time.tv_nsec; }

FileStamp stamp_at(int folder, const char* path, bool as_listing) {
  struct stat status {};
  if (fstatat(folder, path, &status, 0) != 0) return nothing_there;
  if (S_ISDIR(status.st_mode) && !as_listing) return some_folder;
  if (!S_ISDIR(status.st_mode) && !S_ISREG(status.st_mode)) return nothing_there;
  return {status.st_size, nanoseconds(status.st_mtim), nanoseconds(status.st_ctim), status.st_ino};
}

}  // namespace

bool FolderSnapshot::still_holds() const {
  const int descriptor = open(folder.empty() ? "." : folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC);
  std::string stamps;
  for (size_t at = 0; at < names.size(); at = names.find('\0', at) + 1) {
    const char* name = &names[at];
    serial::write(stamps, descriptor < 0 ? nothing_there : stamp_at(descriptor, name, std::string_view(name) == "."));
  }
  if (descriptor >= 0) close(descriptor);
  return hash_bytes(stamps) == stamps_hash;
}

FileAccessLog::FileAccessLog() { active_log = this; }

FileAccessLog::~FileAccessLog() { active_log = nullptr; }

FileStamp FileAccessLog::look_at(const std::string& path) {
  if (is_out_of_reach(path)) return nothing_there;
  const FileStamp stamp = stamp_at(AT_FDCWD, path.c_str(), path.ends_with("/."));
  FileAccessLog* log = active_log;
  if (log == nullptr || is_paused) return stamp;
  // A path that is not whole would name another file from another folder.
  const bool settled = stamp.has_settled() && path.starts_with('/');
  const std::lock_guard lock(log->mutex_);
  Observation& first = log->seen_.try_emplace(path, Observation{stamp, settled}).first->second;
  first.trusted = first.trusted && first.stamp == stamp;
  return stamp;
}

FileStamp FileAccessLog::changed(const std::string& path) {
  const FileStamp stamp = stamp_at(AT_FDCWD, path.c_str(), false);
  FileAccessLog* log = active_log;
  if (log == nullptr) return stamp;
  const std::lock_guard lock(log->mutex_);
  log->seen_[path] = {stamp, true};
  return stamp;
}

void FileAccessLog::distrust() {
  if (FileAccessLog* log = active_log) log->is_trusted_ = false;
}

FileAccessLog::Pause::Pause() { is_paused = true; }

FileAccessLog::Pause::~Pause() { is_paused = false; }

std::optional<std::vector<FolderSnapshot>> FileAccessLog::snapshots(const Names& ignored) const {
  if (!is_trusted_) return std::nullopt;
  std::map<std::string, std::vector<std::pair<std::string, FileStamp>>> by_folder;
  for (const auto& [path, seen] : seen_) {
    const auto holds_it = [&inner = path](const std::string& folder) { return is_within(inner, folder); };
    if (std::any_of(ignored.begin(), ignored.end(), holds_it)) continue;
    if (!seen.trusted) return std::nullopt;
    by_folder[folder_of(path)].emplace_back(path.substr(path.rfind('/') + 1), seen.stamp);
  }
  std::vector<FolderSnapshot> all;
  for (auto& [folder, entries] : by_folder) {
    // The kernel finds files fastest in the order in which they were made.
    std::sort(entries.begin(), entries.end(),
              [](const auto& a, const auto& b) { return a.second.inode < b.second.inode; });
    for (size_t first = 0; first < entries.size(); first += names_a_snapshot) {
      FolderSnapshot& snapshot = all.emplace_back(FolderSnapshot{folder});
      std::string stamps;
      for (size_t i = first; i < std::min(entries.size(), first + names_a_snapshot); ++i) {
        snapshot.names.append(entries[i].first).push_back('\0');
        serial::write(stamps, entries[i].second);
      }
      snapshot.stamps_hash = hash_bytes(stamps);
    }
  }
  return all;
}

}  // namespace bakewell
