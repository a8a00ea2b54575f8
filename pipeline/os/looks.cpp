#include "os/looks.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cassert>
#include <cerrno>
#include <filesystem>
#include <functional>
#include <string_view>
#include <system_error>
#include <utility>

#include "core/paths.h"
#include "os/confinement.h"

namespace bakewell {
namespace {

thread_local LookObserver* own_observer = nullptr;

bool is_listing(FileLook::Kind kind) { return kind == FileLook::Kind::listing || kind == FileLook::Kind::full_listing; }

/// Never 0. Only this build of the program reads it back, so any hash will do.
uint64_t digest_of(std::string_view bytes) { return std::hash<std::string_view>{}(bytes) | 1U; }

uint64_t shortcut_of(FileLook::Kind kind, const FileStamp& stamp) {
  const FileStamp told = kind == FileLook::Kind::presence && stamp.size >= 0 ? FileStamp{} : stamp;
  return digest_of({reinterpret_cast<const char*>(&told), sizeof told});
}

uint64_t shortcut_of(EntryKind entry) { return static_cast<uint64_t>(entry) + 1; }

FileStamp stamp_at(int folder, const char* path, FileLook::Kind kind) {
  struct stat status {};
  if (fstatat(folder, path, &status, 0) != 0) return nothing_there;
  if (S_ISDIR(status.st_mode) && !is_listing(kind)) return some_folder;
  if (!S_ISDIR(status.st_mode) && !S_ISREG(status.st_mode)) return nothing_there;
  const auto nanoseconds = [](const timespec& time) { return time.tv_sec * 1'000'000'000 + time.tv_nsec; };
  return {status.st_size, nanoseconds(status.st_mtim), nanoseconds(status.st_ctim), status.st_ino};
}

EntryKind entry_in(int folder, const char* path) {
  struct stat status {};
  if (fstatat(folder, path, &status, AT_SYMLINK_NOFOLLOW) != 0)
    return errno == ENOENT || errno == ENOTDIR ? EntryKind::nothing : EntryKind::unknown;
  if (S_ISLNK(status.st_mode)) return EntryKind::link;
  if (S_ISDIR(status.st_mode)) return EntryKind::folder;
  return S_ISREG(status.st_mode) ? EntryKind::file : EntryKind::other;
}

std::string resolve_links(const std::string& path) {
  std::error_code error;
  const std::string real = std::filesystem::weakly_canonical(path, error).string();
  return absolute_path(error ? path : real);
}

std::optional<std::vector<FolderEntry>> read_folder(const std::string& folder, bool with_hidden) {
  std::vector<FolderEntry> entries;
  DIR* stream = opendir(folder.c_str());
  if (stream == nullptr) {
    const bool is_absent = (errno == ENOENT || errno == ENOTDIR) && !is_broken_link(folder);
    return is_absent ? std::optional(entries) : std::nullopt;
  }
  errno = 0;
  for (const dirent* entry = nullptr; (entry = readdir(stream)) != nullptr; errno = 0) {
    const std::string_view name = entry->d_name;
    if (with_hidden ? name != "." && name != ".." : !name.starts_with('.'))
      entries.push_back({entry->d_name, entry->d_type});
  }
  const bool is_whole = errno == 0;
  closedir(stream);
  return is_whole ? std::optional(std::move(entries)) : std::nullopt;
}

/// A sum, as the system gives the entries in no order.
uint64_t digest_of(const std::vector<FolderEntry>& entries) {
  uint64_t sum = 0;
  for (const FolderEntry& entry : entries) sum += digest_of(entry.name) * (2U * entry.type + 1U);
  return digest_of({reinterpret_cast<const char*>(&sum), sizeof sum});
}

}  // namespace

LookObserver* look_observer() { return own_observer; }

void distrust_looks() {
  if (own_observer != nullptr) own_observer->distrust();
}

ObservingLooks::ObservingLooks(LookObserver* observer) : outer_(std::exchange(own_observer, observer)) {}

ObservingLooks::~ObservingLooks() { own_observer = outer_; }

void LookMemo::repeat() const {
  if (own_observer == nullptr) return;
  for (const FileLook& look : looks_) own_observer->saw(look);
  if (!is_trusted_) own_observer->distrust();
}

FileStamp look_at(FileLook::Kind kind, const std::string& path) {
  assert(kind == FileLook::Kind::stamp || kind == FileLook::Kind::presence);
  if (is_out_of_reach(path)) {
    // With no shortcut, as a `stat` would find what is really there.
    if (own_observer != nullptr) own_observer->saw({kind, path, shortcut_of(kind, nothing_there)});
    return nothing_there;
  }
  const FileStamp stamp = stamp_at(AT_FDCWD, path.c_str(), kind);
  if (own_observer == nullptr) return stamp;
  const uint64_t digest = shortcut_of(kind, stamp);
  own_observer->saw({kind, path, digest, digest, kind == FileLook::Kind::presence || stamp.has_settled(), stamp.inode});
  return stamp;
}

EntryKind look_at_entry(const std::string& path) {
  const EntryKind entry = entry_in(AT_FDCWD, path.c_str());
  if (own_observer != nullptr) own_observer->saw({FileLook::Kind::entry, path, shortcut_of(entry), shortcut_of(entry)});
  return entry;
}

std::string look_at_destination(const std::string& path) {
  std::string real = resolve_links(path);
  if (own_observer != nullptr) own_observer->saw({FileLook::Kind::destination, path, digest_of(real), digest_of(real)});
  return real;
}

std::optional<FolderContents> look_into(FileLook::Kind kind, const std::string& folder) {
  assert(is_listing(kind));
  const std::string path = folder + "/.";
  // First, so that a change during the listing leaves another stamp.
  const FileStamp stamp = stamp_at(AT_FDCWD, path.c_str(), kind);
  const bool is_settled = stamp.has_settled();
  auto entries = is_out_of_reach(folder) ? std::nullopt : read_folder(folder, kind == FileLook::Kind::full_listing);
  if (!entries) {
    distrust_looks();
    return std::nullopt;
  }
  if (own_observer != nullptr)
    own_observer->saw({kind, path, digest_of(*entries), shortcut_of(kind, stamp), is_settled});
  return FolderContents{stamp.inode, std::move(*entries)};
}

FileLook look_again(FileLook::Kind kind, const std::string& path) {
  LookMemo memo;
  const ObservingLooks observing(&memo);
  if (is_listing(kind)) {
    assert(path.ends_with("/."));
    if (!look_into(kind, path.substr(0, path.size() - 2))) return {kind, path};
  } else if (kind == FileLook::Kind::entry) {
    look_at_entry(path);
  } else if (kind == FileLook::Kind::destination) {
    look_at_destination(path);
  } else {
    look_at(kind, path);
  }
  return memo.looks().empty() ? FileLook{kind, path} : memo.looks().back();
}

FileStamp stamp_of_own_file(const std::string& path) { return stamp_at(AT_FDCWD, path.c_str(), FileLook::Kind::stamp); }

ShortcutTaker::ShortcutTaker(const std::string& folder)
    : folder_(folder),
      is_out_of_reach_(is_out_of_reach(folder)),
      descriptor_(open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)) {}

ShortcutTaker::~ShortcutTaker() {
  if (descriptor_ >= 0) close(descriptor_);
}

uint64_t ShortcutTaker::shortcut(FileLook::Kind kind, const char* name) const {
  if (kind == FileLook::Kind::destination) return digest_of(resolve_links(folder_ + name));
  // Its files keep their stamps when it is moved there and linked to.
  if (is_out_of_reach_) return 0;
  if (kind == FileLook::Kind::entry)
    return shortcut_of(descriptor_ < 0 ? EntryKind::nothing : entry_in(descriptor_, name));
  return shortcut_of(kind, descriptor_ < 0 ? nothing_there : stamp_at(descriptor_, name, kind));
}

}  // namespace bakewell
