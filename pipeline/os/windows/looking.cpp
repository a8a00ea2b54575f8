// The calls of system_files.h that change nothing.

#include <algorithm>
#include <functional>
#include <utility>

#include "os/system_files.h"
#include "os/windows/win32.h"

namespace bakewell {
namespace {

int64_t unix_time_ns(const LARGE_INTEGER& time) {
  // Windows counts in 100 ns from 1601. A date out of range wraps round, which does no harm to a stamp.
  constexpr uint64_t ticks_before_1970 = 116'444'736'000'000'000;
  return static_cast<int64_t>((static_cast<uint64_t>(time.QuadPart) - ticks_before_1970) * 100);
}

/// Symbolic links and junctions are links. Other reparse points, such as OneDrive's files, are not.
EntryKind kind_of_entry(DWORD attributes, DWORD reparse_tag) {
  if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsReparseTagNameSurrogate(reparse_tag) != 0)
    return EntryKind::link;
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? EntryKind::folder : EntryKind::file;
}

template <class Info>
bool ask_about(HANDLE file, FILE_INFO_BY_HANDLE_CLASS question, Info& answer) {
  return GetFileInformationByHandleEx(file, question, &answer, sizeof answer) != FALSE;
}

std::string final_path_of(HANDLE file) {
  return path_from_wide(
      wide_text_of([&](wchar_t* buffer, DWORD room) { return GetFinalPathNameByHandleW(file, buffer, room, 0); }));
}

FileId id_of_handle(HANDLE file) {
  const std::hash<std::string_view> digest_of;
  // Only this one tells files apart on ReFS, and FAT does not have it.
  if (FILE_ID_INFO id{}; ask_about(file, FileIdInfo, id)) {
    const std::string_view bytes(reinterpret_cast<const char*>(&id.FileId), sizeof id.FileId);
    if (bytes.find_first_not_of('\0') != std::string_view::npos) return {id.VolumeSerialNumber, digest_of(bytes)};
  }
  BY_HANDLE_FILE_INFORMATION facts{};
  GetFileInformationByHandle(file, &facts);
  const uint64_t index = uint64_t{facts.nFileIndexHigh} << 32U | facts.nFileIndexLow;
  // Some servers give every file the same.
  return {facts.dwVolumeSerialNumber, index == 0 || index == UINT64_MAX ? digest_of(final_path_of(file)) : index};
}

/// Calls `visit` with each entry that matches.
std::error_code find_entries(const std::wstring& pattern, const std::function<void(const WIN32_FIND_DATAW&)>& visit) {
  WIN32_FIND_DATAW entry{};
  HANDLE search = FindFirstFileExW(pattern.c_str(), FindExInfoBasic, &entry, FindExSearchNameMatch, nullptr,
                                   FIND_FIRST_EX_LARGE_FETCH);
  if (search == INVALID_HANDLE_VALUE) return last_error();
  do {
    visit(entry);
  } while (FindNextFileW(search, &entry) != FALSE);
  const bool is_whole = GetLastError() == ERROR_NO_MORE_FILES;
  FindClose(search);
  return is_whole ? std::error_code() : std::make_error_code(std::errc::io_error);
}

/// In the disk's letter case, and with no short names such as `PROGRA~1`. It resolves no link.
std::string as_on_disk(const std::string& whole_path) {
  const std::string folder = folder_of(whole_path);
  if (folder.empty()) return whole_path;
  std::string name = file_name_of(whole_path);
  if (name.find_first_of("*?<>\"") == std::string::npos)
    find_entries(wide_path(whole_path), [&](const WIN32_FIND_DATAW& entry) { name = from_wide(entry.cFileName); });
  return as_on_disk(folder) + "/" + name;
}

struct ResolvedPath {
  std::string path;
  bool meets_broken_link = false;
};

ResolvedPath resolve_as_far_as_there(const std::string& whole_path) {
  if (const Handle entry = open_entry(wide_path(whole_path), 0)) {
    // Some drives, such as those in memory, cannot say.
    const std::string real = final_path_of(entry.get());
    return {real.empty() ? as_on_disk(whole_path) : real};
  }
  if (folder_of(whole_path).empty()) return {whole_path};
  const ResolvedPath folder = resolve_as_far_as_there(folder_of(whole_path));
  return {folder.path + "/" + file_name_of(whole_path),
          folder.meets_broken_link || status_of(whole_path, LastLink::kept).kind == EntryKind::link};
}

std::string whole_path_of(const std::string& path) { return path_from_wide(wide_path(path.empty() ? "." : path)); }

}  // namespace

std::string absolute_path(std::string_view path) {
  std::string plain = path_from_wide(to_wide(path));
  // Those who type it mean the device.
  if (lower_case(plain) == "nul") return "//./nul";
  if (plain.starts_with("//./")) return plain;
  // Windows would take `C:` alone for the folder at hand on that drive.
  if (!is_whole_path(plain) || (plain.starts_with('/') && !plain.starts_with("//"))) {
    const std::wstring typed = to_wide(plain.empty() ? "." : plain);
    plain = path_from_wide(wide_text_of(
        [&](wchar_t* buffer, DWORD room) { return GetFullPathNameW(typed.c_str(), room, buffer, nullptr); }));
  }
  return as_on_disk(plain);
}

FileStatus status_of(const std::string& path, LastLink link) {
  const Handle entry =
      open_entry(wide_path(path), FILE_READ_ATTRIBUTES, link == LastLink::kept ? FILE_FLAG_OPEN_REPARSE_POINT : 0);
  if (!entry) return {means_absent(last_error()) ? EntryKind::nothing : EntryKind::unknown};
  if (GetFileType(entry.get()) != FILE_TYPE_DISK) return {EntryKind::other};
  FILE_BASIC_INFO dates{};
  FILE_STANDARD_INFO sizes{};
  if (!ask_about(entry.get(), FileBasicInfo, dates) || !ask_about(entry.get(), FileStandardInfo, sizes))
    return {EntryKind::unknown};
  FILE_ATTRIBUTE_TAG_INFO reparse{};
  if ((dates.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0) ask_about(entry.get(), FileAttributeTagInfo, reparse);
  // FAT keeps no time of change.
  if (dates.ChangeTime.QuadPart == 0) dates.ChangeTime = dates.LastWriteTime;
  const FileId id = id_of_handle(entry.get());
  return {kind_of_entry(dates.FileAttributes, reparse.ReparseTag),
          {sizes.EndOfFile.QuadPart, unix_time_ns(dates.LastWriteTime), unix_time_ns(dates.ChangeTime), id.inode},
          id.device,
          sizes.NumberOfLinks,
          unix_time_ns(dates.LastAccessTime)};
}

// A listing would give every file's size and dates at once, but Windows does not keep those up to date.
OpenFolder::OpenFolder(std::string path) : path_(std::move(path)) {}

OpenFolder::~OpenFolder() = default;

FileStatus OpenFolder::status_of(const char* name, LastLink link) const {
  return bakewell::status_of(path_ + name, link);
}

std::error_code read_entries(const std::string& folder, std::vector<FolderEntry>& entries) {
  std::wstring pattern = wide_path(folder);
  pattern += pattern.ends_with(L'\\') ? L"*" : L"\\*";
  const std::error_code error = find_entries(pattern, [&](const WIN32_FIND_DATAW& entry) {
    // Such as the recycle bin, in a project that has a drive to itself.
    constexpr DWORD of_windows = FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM;
    std::string name = from_wide(entry.cFileName);
    if (name == "." || name == ".." || (entry.dwFileAttributes & of_windows) == of_windows) return;
    entries.push_back({std::move(name), kind_of_entry(entry.dwFileAttributes, entry.dwReserved0)});
  });
  const bool is_file = error && status_of(folder, LastLink::followed).kind == EntryKind::file;
  return is_file ? std::make_error_code(std::errc::not_a_directory) : error;
}

std::string resolve_links(const std::string& path) { return resolve_as_far_as_there(whole_path_of(path)).path; }

std::optional<std::string> destination_of(const std::string& path) {
  const ResolvedPath resolved = resolve_as_far_as_there(whole_path_of(path));
  return resolved.meets_broken_link ? std::nullopt : std::optional(resolved.path);
}

bool may_create_in(const std::string& folder) { return open_entry(wide_path(folder), FILE_ADD_FILE) != nullptr; }

bool is_shared_drive(const std::string& folder) { return resolve_links(folder).starts_with("//"); }

// Wine's watch of a tree is deaf to the folders that were there before it.
bool can_watch_trees() { return GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") == nullptr; }

bool is_own_output(const std::string& path) {
  const auto leads_there = [&](DWORD stream) {
    HANDLE file = GetStdHandle(stream);
    return GetFileType(file) == FILE_TYPE_DISK && id_of_handle(file) == id_of_file(path);
  };
  return leads_there(STD_OUTPUT_HANDLE) || leads_there(STD_ERROR_HANDLE);
}

}  // namespace bakewell
