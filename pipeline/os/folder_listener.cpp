#include "os/folder_listener.h"

#include <uv.h>

#include <array>
#include <map>
#include <utility>

#include "core/errors.h"
#include "core/groups.h"
#include "core/paths.h"

namespace bakewell {
namespace {

// Linux queues 16,384 events by default, and libuv does not say when it drops one.
constexpr size_t most_events_trusted = 4096;

/// Another machine may write to these, and this one's kernel is then not told. The numbers are from statfs(2).
bool is_shared_drive(const std::string& folder) {
  constexpr std::array<uint64_t, 12> types{
      0x6969,      // NFS
      0xFF534D42,  // CIFS
      0xFE534D42,  // SMB2
      0x01021997,  // 9P, as WSL 2 mounts Windows's drives
      0x53464846,  // WSL 1
      0x65735546,  // FUSE and virtiofs
      0x786F4256,  // VirtualBox's shared folders
      0x00C36400,  // Ceph
      0x0BD00BD0,  // Lustre
      0x47504653,  // GPFS
      0x19830326,  // BeeGFS
      0x5346414F,  // AFS
  };
  uv_fs_t request{};
  const bool is_known = uv_fs_statfs(nullptr, &request, folder.c_str(), nullptr) == 0;
  const bool is_shared = is_known && contains(types, static_cast<const uv_statfs_t*>(request.ptr)->f_type);
  uv_fs_req_cleanup(&request);
  return is_shared;
}

}  // namespace

struct FolderListener::Loop {
  struct Watch {
    uv_fs_event_t handle{};
    Loop* owner = nullptr;
    std::string folder;
  };

  uv_loop_t loop{};
  std::map<std::string, std::unique_ptr<Watch>> watches;  ///< By folder, with a slash at its end.
  Names paths;

  /// Those whose folders start with that text.
  void close_watches(const std::string& start) {
    for (auto item = watches.lower_bound(start); item != watches.end() && item->first.starts_with(start);) {
      // libuv holds its address until it calls back.
      uv_close(reinterpret_cast<uv_handle_t*>(&item->second.release()->handle),
               [](uv_handle_t* handle) { delete static_cast<Watch*>(handle->data); });
      item = watches.erase(item);
    }
  }

  static void hear(uv_fs_event_t* handle, const char* name, int /*events*/, int /*status*/) {
    const auto* watch = static_cast<const Watch*>(handle->data);
    watch->owner->paths.push_back(name == nullptr ? watch->folder : join_path(watch->folder, name));
  }
};

FolderListener::FolderListener() : loop_(std::make_unique<Loop>()) {
  if (const int error = uv_loop_init(&loop_->loop); error != 0)
    throw MachineError(std::string("cannot listen for changes: ") + uv_strerror(error));
}

FolderListener::~FolderListener() {
  loop_->close_watches("");
  uv_run(&loop_->loop, UV_RUN_DEFAULT);
  uv_loop_close(&loop_->loop);
}

bool FolderListener::listen_to(const std::string& folder) {
  std::unique_ptr<Loop::Watch>& watch = loop_->watches[folder + "/"];
  if (!watch) {
    watch = std::make_unique<Loop::Watch>(Loop::Watch{.owner = loop_.get(), .folder = folder});
    uv_fs_event_init(&loop_->loop, &watch->handle);
    watch->handle.data = watch.get();
  }
  const bool is_heard = uv_is_active(reinterpret_cast<uv_handle_t*>(&watch->handle)) != 0 ||
                        uv_fs_event_start(&watch->handle, Loop::hear, folder.c_str(), 0) == 0;
  return is_heard && !is_shared_drive(folder);
}

void FolderListener::stop_listening_to(const std::string& folder) { loop_->close_watches(folder + "/"); }

void FolderListener::wait() {
  while (loop_->paths.empty() && uv_run(&loop_->loop, UV_RUN_ONCE) != 0) {
  }
}

std::optional<Names> FolderListener::take_paths() {
  uv_run(&loop_->loop, UV_RUN_NOWAIT);
  Names paths = std::exchange(loop_->paths, {});
  if (paths.size() > most_events_trusted) return std::nullopt;
  sort_unique(paths);
  return paths;
}

}  // namespace bakewell
