// The calls of system_files.h that change something.

#include <uv.h>

#include "os/system.h"
#include "os/system_files.h"
#include "os/windows/win32.h"

namespace bakewell {
namespace {

bool is_read_only(const std::wstring& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY) != 0;
}

void set_attributes(HANDLE file, DWORD attributes) {
  FILE_BASIC_INFO basics{};
  basics.FileAttributes = attributes == 0 ? FILE_ATTRIBUTE_NORMAL : attributes;
  SetFileInformationByHandle(file, FileBasicInfo, &basics, sizeof basics);
}

/// A file, a link or an empty folder.
std::error_code delete_entry(const std::wstring& path) {
  const bool must_unlock = is_read_only(path);
  const Handle entry = open_entry(path, DELETE | (must_unlock ? FILE_READ_ATTRIBUTES | FILE_WRITE_ATTRIBUTES : 0),
                                  FILE_FLAG_OPEN_REPARSE_POINT);
  if (!entry) return last_error();
  FILE_BASIC_INFO basics{};
  if (must_unlock) {
    GetFileInformationByHandleEx(entry.get(), FileBasicInfo, &basics, sizeof basics);
    set_attributes(entry.get(), basics.FileAttributes & ~DWORD{FILE_ATTRIBUTE_READONLY});
  }
  FILE_DISPOSITION_INFO doomed{TRUE};
  const auto error = error_unless(SetFileInformationByHandle(entry.get(), FileDispositionInfo, &doomed, sizeof doomed));
  // It may have another name, under which it is to stay read-only.
  if (must_unlock) set_attributes(entry.get(), basics.FileAttributes);
  // That is all that Windows says of a file that some program has mapped into its memory.
  return error == std::errc::permission_denied ? std::make_error_code(held_open) : error;
}

std::error_code move_entry(const std::wstring& from, const std::wstring& to) {
  return error_unless(MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING));
}

std::error_code replace_read_only(const std::wstring& from, const std::wstring& to) {
  const DWORD attributes = GetFileAttributesW(to.c_str());
  if (SetFileAttributesW(to.c_str(), FILE_ATTRIBUTE_NORMAL) == FALSE) return last_error();
  if (!move_entry(from, to)) return {};
  SetFileAttributesW(to.c_str(), attributes);
  return std::make_error_code(held_open);
}

bool create_junction(const std::string& target, const std::string& path) {
  uv_fs_t request{};
  const std::string plain_target = replace_all(resolve_links(target) + "/", "/", "\\");
  const int error = uv_fs_symlink(nullptr, &request, plain_target.c_str(), system_path(path).c_str(),
                                  UV_FS_SYMLINK_JUNCTION, nullptr);
  uv_fs_req_cleanup(&request);
  if (error != 0) return false;
  // A server may make one that means nothing there.
  if (status_of(path, LastLink::kept).kind == EntryKind::link && id_of_file(path) == id_of_file(target)) return true;
  delete_entry(wide_path(path));
  return false;
}

}  // namespace

std::error_code rename_entry(const std::string& from, const std::string& to) {
  return with_patience([&, source = wide_path(from), target = wide_path(to)] {
    const std::error_code error = move_entry(source, target);
    // Windows says the same whether the target is read-only, open or out of bounds.
    if (error != std::errc::permission_denied || status_of(to, LastLink::kept).kind == EntryKind::folder) return error;
    if (is_read_only(target)) return replace_read_only(source, target);
    // One that has been deleted stays, and cannot be opened, until the last program lets go of it.
    const bool is_forbidden = status_of(to, LastLink::kept).kind != EntryKind::unknown && !open_entry(target, DELETE) &&
                              last_error() != held_open;
    return is_forbidden ? error : std::make_error_code(held_open);
  });
}

std::error_code copy_with_date(const std::string& from, const std::string& to) {
  const std::wstring target = wide_path(to);
  if (is_read_only(target)) delete_file(to);
  return with_patience([&] { return error_unless(CopyFileW(wide_path(from).c_str(), target.c_str(), FALSE)); });
}

std::error_code delete_file(const std::string& path) {
  if (status_of(path, LastLink::kept).kind == EntryKind::folder) return std::make_error_code(std::errc::is_a_directory);
  return with_patience([wide = wide_path(path)] { return delete_entry(wide); });
}

std::error_code delete_empty_folder(const std::string& path) {
  // Windows would take a junction for an empty folder.
  if (status_of(path, LastLink::kept).kind != EntryKind::folder)
    return std::make_error_code(std::errc::not_a_directory);
  return delete_entry(wide_path(path));
}

std::error_code delete_tree(const std::string& path) {
  const auto delete_it = [wide = wide_path(path)] { return delete_entry(wide); };
  // A link goes at once, so what it leads to is never listed.
  const std::error_code error = with_patience(delete_it);
  if (error != std::errc::directory_not_empty) return means_absent(error) ? std::error_code() : error;
  std::vector<FolderEntry> entries;
  if (const auto failure = read_entries(path, entries)) return failure;
  std::error_code last_failure;
  for (const FolderEntry& entry : entries) {
    if (const auto failure = delete_tree(path + "/" + entry.name)) last_failure = failure;
  }
  if (last_failure) return last_failure;
  // A deleted file stays until the last program that has it open lets go.
  return with_patience([&] {
    const std::error_code failure = delete_it();
    return failure == std::errc::directory_not_empty ? std::make_error_code(held_open) : failure;
  });
}

std::error_code create_folders(const std::string& path) {
  const auto create = [wide = wide_path(path)] { return error_unless(CreateDirectoryW(wide.c_str(), nullptr)); };
  std::error_code error = create();
  if (const std::string above = folder_of(normal_path(path)); means_absent(error) && !above.empty()) {
    error = create_folders(above);
    if (!error) error = create();
  }
  return error && status_of(path, LastLink::followed).kind == EntryKind::folder ? std::error_code() : error;
}

// The folder of temporary files is the user's own.
std::error_code create_private_folder(const std::string& path) {
  return error_unless(CreateDirectoryW(wide_path(path).c_str(), nullptr));
}

std::error_code create_link(const std::string& target, const std::string& path) {
  const std::string whole_target = normal_path(join_path(folder_of(path), target));
  const EntryKind kind = status_of(whole_target, LastLink::followed).kind;
  if (kind == EntryKind::file) {
    // It could not be removed again while an editor has the file open.
    const std::wstring file = wide_path(whole_target);
    if (open_entry(file, DELETE) && CreateHardLinkW(wide_path(path).c_str(), file.c_str(), nullptr) != FALSE) return {};
    return copy_with_date(whole_target, path);
  }
  if (create_junction(whole_target, path)) return {};
  std::vector<FolderEntry> entries;
  if (const auto error = read_entries(whole_target, entries)) return means_absent(error) ? std::error_code() : error;
  if (const auto error = create_folders(path)) return error;
  for (const FolderEntry& entry : entries) {
    if (const auto error = create_link(whole_target + "/" + entry.name, path + "/" + entry.name)) return error;
  }
  return {};
}

// Git for Windows runs any hook that starts with `#!`.
std::error_code allow_running(const std::string& /*path*/) { return {}; }

}  // namespace bakewell
