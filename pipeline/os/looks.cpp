#include "os/looks.h"

#include <cassert>
#include <functional>
#include <string_view>
#include <utility>

#include "core/paths.h"
#include "os/confinement.h"
#include "os/system.h"

namespace bakewell {
namespace {

thread_local LookObserver* own_observer = nullptr;

bool is_listing(FileLook::Kind kind) { return kind == FileLook::Kind::listing || kind == FileLook::Kind::full_listing; }

/// Never 0. Only this build of the program reads it back, so any hash will do.
uint64_t digest_of(std::string_view bytes) { return std::hash<std::string_view>{}(bytes) | 1U; }

uint64_t shortcut_of(FileLook::Kind kind, const FileStamp& stamp) {
  if (is_listing(kind) && !this_system().stamps_folders) return 0;
  const FileStamp told = kind == FileLook::Kind::presence && stamp.size >= 0 ? FileStamp{} : stamp;
  return digest_of({reinterpret_cast<const char*>(&told), sizeof told});
}

uint64_t shortcut_of(EntryKind entry) { return static_cast<uint64_t>(entry) + 1; }

FileStamp stamp_in(const FileStatus& status, FileLook::Kind kind) {
  if (status.kind == EntryKind::folder) return is_listing(kind) ? status.stamp : some_folder;
  return status.kind == EntryKind::file ? status.stamp : nothing_there;
}

FileStamp stamp_at(const std::string& path, FileLook::Kind kind) {
  return stamp_in(status_of(path, LastLink::followed), kind);
}

std::optional<std::vector<FolderEntry>> read_folder(const std::string& folder, bool with_hidden) {
  std::vector<FolderEntry> entries;
  if (const auto error = read_entries(folder, entries); error && (!means_absent(error) || is_broken_link(folder)))
    return std::nullopt;
  if (!with_hidden) std::erase_if(entries, [](const FolderEntry& entry) { return entry.name.starts_with('.'); });
  return entries;
}

/// A sum, as the system gives the entries in no order.
uint64_t digest_of(const std::vector<FolderEntry>& entries) {
  uint64_t sum = 0;
  for (const FolderEntry& entry : entries) sum += digest_of(entry.name) * (2U * static_cast<unsigned>(entry.kind) + 1U);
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
  const FileStamp stamp = stamp_at(path, kind);
  if (own_observer == nullptr) return stamp;
  const uint64_t digest = shortcut_of(kind, stamp);
  own_observer->saw({kind, path, digest, digest, kind == FileLook::Kind::presence || stamp.has_settled(), stamp.inode});
  return stamp;
}

EntryKind look_at_entry(const std::string& path) {
  const EntryKind entry = status_of(path, LastLink::kept).kind;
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
  const FileStamp stamp = stamp_at(path, kind);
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

FileStamp stamp_of_own_file(const std::string& path) { return stamp_at(path, FileLook::Kind::stamp); }

ShortcutTaker::ShortcutTaker(const std::string& folder) : folder_(folder), is_out_of_reach_(is_out_of_reach(folder)) {}

uint64_t ShortcutTaker::shortcut(FileLook::Kind kind, const char* name) const {
  if (kind == FileLook::Kind::destination) return digest_of(resolve_links(folder_.path() + name));
  // Its files keep their stamps when it is moved there and linked to.
  if (is_out_of_reach_) return 0;
  if (kind == FileLook::Kind::entry) return shortcut_of(folder_.status_of(name, LastLink::kept).kind);
  return shortcut_of(kind, stamp_in(folder_.status_of(name, LastLink::followed), kind));
}

}  // namespace bakewell
