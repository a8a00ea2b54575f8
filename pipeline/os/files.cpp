#include "os/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <random>

#include "os/clock.h"
#include "os/confinement.h"
#include "os/looks.h"
#include "os/real_files.h"
#include "os/system.h"
#include "os/system_files.h"

namespace bakewell {
namespace {

void require_done(std::string_view action, const std::string& path, const std::error_code& error) {
  if (!error) return;
  const std::string message = fmt::format("cannot {} {}: {}", action, path, cause_of(error));
  if (error == held_open) throw FileInUse(message);
  throw MachineError(message);
}

/// The fault may pass, and leave no mark on the file.
[[noreturn]] void refuse_to_read(const std::error_code& error) {
  distrust_looks();
  throw FormatError(cause_of(error));
}

/// Throws unless it is sure that no file is there.
void confirm_absence(const std::string& path) {
  if (is_out_of_reach(path)) {
    distrust_looks();
    throw FormatError(out_of_reach_cause);
  }
  const auto error = SystemFile().open(path, SystemFile::Use::read);
  if (error && !means_absent(error) && error != std::errc::filename_too_long) refuse_to_read(error);
}

/// To replace or remove an entry, which follows no link at its end.
void require_entry_within_reach(const char* action, const std::string& path) {
  if (!is_out_of_reach(folder_of(path))) return;
  require_within_reach(action, entry_at(path) == EntryKind::link ? folder_of(path) : path);
}

/// Tries again after making the folder, which is nearly always there already.
template <class Call>
std::error_code in_folder(const std::string& folder, const Call& call) {
  if (const std::error_code error = call(); error != std::errc::no_such_file_or_directory) return error;
  make_folders(folder);
  return call();
}

}  // namespace

bool FileStamp::has_settled() const {
  // Times that are whole hundredths of a second come from a file system that may keep them to 2 s.
  const int64_t settling_ns = changed_ns % 10'000'000 == 0 ? 2'100'000'000 : 50'000'000;
  return wall_clock_ns() - changed_ns > settling_ns;
}

std::optional<FileStamp> stamp_of(const std::string& path) {
  const FileStamp stamp = look_at(FileLook::Kind::stamp, path);
  return stamp.size < 0 ? std::nullopt : std::optional(stamp);
}

bool is_file(const std::string& path) { return look_at(FileLook::Kind::presence, path).size >= 0; }

bool is_folder(const std::string& path) { return look_at(FileLook::Kind::presence, path) == some_folder; }

int64_t last_used_ns(const std::string& path) {
  const FileStatus status = status_of(path, LastLink::followed);
  return std::max(status.read_ns, status.stamp.modified_ns);
}

std::string unique_token() {
  static const std::string process = [] {
    std::random_device dice;
    return fmt::format("{:08x}{:08x}", dice(), dice());
  }();
  static std::atomic<uint64_t> serial_number;
  return process + std::to_string(serial_number++);
}

std::optional<std::string> read_file(const std::string& path, int64_t most_bytes) {
  const auto stamp = stamp_of(path);
  if (!stamp) {
    confirm_absence(path);
    return std::nullopt;
  }
  if (stamp->size > most_bytes) throw FormatError("it is larger than the limit of " + size_text(most_bytes));
  SystemFile file;
  if (const auto error = file.open(path, SystemFile::Use::read)) {
    if (means_absent(error)) return std::nullopt;
    refuse_to_read(error);
  }
  auto filled = static_cast<size_t>(stamp->size);
  std::string bytes(filled, '\0');
  if (const auto error = file.read(0, bytes.data(), filled)) refuse_to_read(error);
  bytes.resize(filled);
  return bytes;
}

FileStamp write_file(const std::string& path, std::string_view bytes, const std::string& scratch_folder) {
  require_entry_within_reach("write", path);
  if (scratch_folder != folder_of(path)) require_within_reach("write in", scratch_folder);
  const std::string temporary = join_path(scratch_folder, "." + unique_token() + ".part");
  SystemFile file;
  require_done("write", path, in_folder(scratch_folder, [&] { return file.open(temporary, SystemFile::Use::create); }));
  std::error_code error = file.write(bytes);
  if (const auto closing = file.close(); !error) error = closing;
  if (!error) error = in_folder(folder_of(path), [&] { return rename_entry(temporary, path); });
  if (error) delete_file(temporary);
  require_done("write", path, error);
  return stamp_of_own_file(path);
}

std::string lfs_object_of(std::string_view bytes) {
  constexpr std::string_view mark = "\noid sha256:";
  constexpr size_t digits = 64;
  const size_t at = is_lfs_pointer(bytes) ? bytes.find(mark) : std::string::npos;
  if (at == std::string::npos) return "";
  const std::string_view id = bytes.substr(at + mark.size(), digits);
  return id.size() == digits && id.find_first_not_of("0123456789abcdef") == std::string::npos ? std::string(id) : "";
}

bool is_partial_file(std::string_view name) { return name.starts_with('.') && name.ends_with(".part"); }

void write_file(const std::string& path, std::string_view bytes) { write_file(path, bytes, folder_of(path)); }

void write_named_file(const std::string& path, std::string_view bytes) {
  require_within_reach("write", path);
  if (status_of(path, LastLink::followed).kind != EntryKind::other) return write_file(real_path(path), bytes);
  SystemFile device;
  require_done("write", path, device.open(path, SystemFile::Use::write_to_device));
  require_done("write", path, device.write(bytes));
}

void copy_file(const std::string& from, const std::string& to) {
  require_within_reach("copy", from);
  require_within_reach("write", to);
  make_folders(folder_of(to));
  require_done("copy", from, copy_with_date(from, to));
}

bool can_write_in(const std::string& folder) { return !is_out_of_reach(folder) && may_create_in(folder); }

void make_folders(const std::string& path) {
  require_within_reach("create", path);
  if (path.empty()) return;
  if (const auto error = create_folders(path); error && !is_folder(path)) require_done("create", path, error);
}

std::string make_temporary_folder() {
  std::string path = join_path(folder_for_temporary_files(), "bakewell-" + unique_token());
  require_done("create", path, create_private_folder(path));
  bring_within_reach(path);
  return path;
}

void move_file(const std::string& from, const std::string& to) {
  require_entry_within_reach("move", from);
  make_folders(folder_of(to));
  require_done("move", from, rename_entry(from, to));
}

void link_file(const std::string& target, const std::string& path) {
  make_folders(folder_of(path));
  remove_file(path);
  require_done("link", path, create_link(target, path));
}

void make_executable(const std::string& path) {
  require_within_reach("change", path);
  require_done("set the permissions of", path, allow_running(path));
}

void remove_file(const std::string& path) {
  require_entry_within_reach("remove", path);
  if (const auto error = delete_file(path); !means_absent(error)) require_done("remove", path, error);
}

void remove_tree(const std::string& path) {
  require_entry_within_reach("remove", path);
  require_done("remove", path, delete_tree(path));
}

void try_to_remove_tree(const std::string& path) noexcept {
  if (!is_out_of_reach(path)) delete_tree(path);
}

void remove_empty_folders(const std::string& root, std::string folder) {
  while (!folder.empty() && !is_out_of_reach(join_path(root, folder)) && !delete_empty_folder(join_path(root, folder)))
    folder = folder_of(folder);
}

FileLock::FileLock(const std::string& path, const std::function<void()>& before_waiting) {
  require_within_reach("lock", path);
  require_done("open", path, file_.open(path, SystemFile::Use::lock));
  if (!file_.lock(false)) return;
  before_waiting();
  require_done("lock", path, file_.lock(true));
}

}  // namespace bakewell
