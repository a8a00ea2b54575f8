#include "os/folder_listener.h"

#include <uv.h>

#include <map>
#include <utility>

#include "core/errors.h"
#include "core/groups.h"
#include "core/paths.h"
#include "os/system.h"
#include "os/system_files.h"

namespace bakewell {
namespace {

// Linux queues 16,384 events by default, and libuv does not say when it drops one.
constexpr size_t most_events_trusted = 4096;

}  // namespace

struct FolderListener::Loop {
  struct Watch {
    uv_fs_event_t handle{};
    Loop* owner = nullptr;
    std::string folder;

    bool is_active() const { return uv_is_active(reinterpret_cast<const uv_handle_t*>(&handle)) != 0; }
  };

  uv_loop_t loop{};
  std::map<std::string, std::unique_ptr<Watch>> watches;  ///< By folder, with a slash at its end.
  Names paths;
  bool by_trees = false;
  bool has_lost_events = false;

  bool has_news() const { return has_lost_events || !paths.empty(); }

  /// A watch of a tree follows no link, and leaves out what is in hidden folders.
  bool is_in_watched_tree(const std::string& folder) const {
    for (std::string inner = folder; by_trees && !inner.empty(); inner = folder_of(inner)) {
      if (file_name_of(inner).starts_with('.') || status_of(inner, LastLink::kept).kind != EntryKind::folder)
        return false;
      if (const auto above = watches.find(folder_of(inner) + "/"); above != watches.end())
        return above->second->is_active();
    }
    return false;
  }

  /// Those whose folders start with that text.
  void close_watches(const std::string& start) {
    for (auto item = watches.lower_bound(start); item != watches.end() && item->first.starts_with(start);) {
      // libuv holds its address until it calls back.
      uv_close(reinterpret_cast<uv_handle_t*>(&item->second.release()->handle),
               [](uv_handle_t* handle) { delete static_cast<Watch*>(handle->data); });
      item = watches.erase(item);
    }
  }

  static void hear(uv_fs_event_t* handle, const char* name, int /*events*/, int status) {
    const auto* watch = static_cast<const Watch*>(handle->data);
    if (name == nullptr || status != 0) {
      watch->owner->has_lost_events = true;
    } else if (!watch->owner->by_trees) {
      watch->owner->paths.push_back(join_path(watch->folder, name));
    } else if (const std::string path = normal_path(name); ("/" + folder_of(path)).find("/.") == std::string::npos) {
      watch->owner->paths.push_back(join_path(watch->folder, path));
    }
  }
};

FolderListener::FolderListener() : FolderListener(can_watch_trees()) {}

FolderListener::FolderListener(bool by_trees) : loop_(std::make_unique<Loop>()) {
  loop_->by_trees = by_trees;
  if (const int error = uv_loop_init(&loop_->loop); error != 0)
    throw MachineError(std::string("cannot listen for changes: ") + uv_strerror(error));
}

FolderListener::~FolderListener() {
  loop_->close_watches("");
  uv_run(&loop_->loop, UV_RUN_DEFAULT);
  uv_loop_close(&loop_->loop);
}

bool FolderListener::listen_to(const std::string& folder) {
  if (loop_->is_in_watched_tree(folder)) return true;
  std::unique_ptr<Loop::Watch>& watch = loop_->watches[folder + "/"];
  if (!watch) {
    watch = std::make_unique<Loop::Watch>(Loop::Watch{.owner = loop_.get(), .folder = folder});
    uv_fs_event_init(&loop_->loop, &watch->handle);
    watch->handle.data = watch.get();
  }
  const unsigned flags = loop_->by_trees ? UV_FS_EVENT_RECURSIVE : 0;
  const bool is_heard =
      watch->is_active() || uv_fs_event_start(&watch->handle, Loop::hear, system_path(folder).c_str(), flags) == 0;
  return is_heard && !is_shared_drive(folder);
}

void FolderListener::stop_listening_to(const std::string& folder) { loop_->close_watches(folder + "/"); }

void FolderListener::wait() {
  while (!loop_->has_news() && uv_run(&loop_->loop, UV_RUN_ONCE) != 0) {
  }
}

std::optional<Names> FolderListener::take_paths() {
  // Windows hands them over a few at a time.
  for (size_t count = SIZE_MAX; count != loop_->paths.size() && loop_->paths.size() <= most_events_trusted;) {
    count = loop_->paths.size();
    uv_run(&loop_->loop, UV_RUN_NOWAIT);
  }
  Names paths = std::exchange(loop_->paths, {});
  if (std::exchange(loop_->has_lost_events, false) || paths.size() > most_events_trusted) return std::nullopt;
  sort_unique(paths);
  return paths;
}

}  // namespace bakewell
