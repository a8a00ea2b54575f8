#include "os/folder_listener.h"

#include <uv.h>

#include <array>
#include <deque>

#include "core/errors.h"
#include "core/groups.h"

namespace bakewell {
namespace {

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
  uv_loop_t loop{};
  std::deque<uv_fs_event_t> watches;  // libuv holds their addresses.
  bool has_heard = false;

  void close_watches() {
    for (uv_fs_event_t& watch : watches) uv_close(reinterpret_cast<uv_handle_t*>(&watch), nullptr);
    uv_run(&loop, UV_RUN_DEFAULT);
    watches.clear();
  }

  static void hear(uv_fs_event_t* watch, const char* /*name*/, int /*events*/, int /*status*/) {
    static_cast<Loop*>(watch->data)->has_heard = true;
  }
};

FolderListener::FolderListener() : loop_(std::make_unique<Loop>()) {
  if (const int error = uv_loop_init(&loop_->loop); error != 0)
    throw MachineError(std::string("cannot listen for changes: ") + uv_strerror(error));
}

FolderListener::~FolderListener() {
  loop_->close_watches();
  uv_loop_close(&loop_->loop);
}

bool FolderListener::listen_to(const Names& folders) {
  // Even those that stay, as a folder of the same name may be a new one.
  loop_->close_watches();
  loop_->has_heard = false;
  bool hears_all = !folders.empty();
  for (const std::string& folder : folders) {
    uv_fs_event_t& watch = loop_->watches.emplace_back();
    uv_fs_event_init(&loop_->loop, &watch);
    watch.data = loop_.get();
    if (uv_fs_event_start(&watch, Loop::hear, folder.c_str(), 0) != 0 || is_shared_drive(folder)) hears_all = false;
  }
  return hears_all;
}

void FolderListener::wait() {
  while (!loop_->has_heard && uv_run(&loop_->loop, UV_RUN_ONCE) != 0) {
  }
  loop_->has_heard = false;
}

}  // namespace bakewell
