#include "os/windows/win32.h"

#include <algorithm>
#include <atomic>
#include <cctype>

#include "core/paths.h"
#include "os/clock.h"
#include "os/system_files.h"

namespace bakewell {

std::wstring to_wide(std::string_view text) {
  // No text has more units in UTF-16 than in UTF-8.
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

std::string from_wide(std::wstring_view text) {
  constexpr int most_bytes_a_unit = 3;
  std::string narrow(most_bytes_a_unit * text.size(), '\0');
  const int size = static_cast<int>(text.size());
  narrow.resize(
      WideCharToMultiByte(CP_UTF8, 0, text.data(), size, narrow.data(), most_bytes_a_unit * size, nullptr, nullptr));
  return narrow;
}

std::wstring wide_text_of(const std::function<DWORD(wchar_t* buffer, DWORD room)>& call) {
  for (std::wstring text(MAX_PATH, L'\0');;) {
    const DWORD size = call(text.data(), static_cast<DWORD>(text.size()));
    if (size < text.size()) return text.substr(0, size);
    text.resize(size_t{2} * size);
  }
}

std::string path_from_wide(std::wstring_view path) {
  std::string plain = from_wide(path);
  for (const auto& [prefix, meaning] :
       {std::pair<std::string_view, const char*>(R"(\\?\UNC\)", "//"), {R"(\\?\)", ""}}) {
    if (plain.starts_with(prefix)) plain.replace(0, prefix.size(), meaning);
  }
  if (plain.size() > 1 && plain[1] == ':') plain[0] = static_cast<char>(std::toupper(static_cast<uint8_t>(plain[0])));
  plain = normal_path(plain);
  // Windows gives a server and its share back as they were typed.
  std::string top = plain;
  while (!folder_of(top).empty()) top = folder_of(top);
  return plain.starts_with("//") ? plain.replace(0, top.size(), lower_case(top)) : plain;
}

std::wstring wide_path(const std::string& path) {
  std::string whole = normal_path(path);
  if (const bool lacks_drive = whole.starts_with('/') && !whole.starts_with("//");
      lacks_drive || !is_whole_path(whole)) {
    const auto start = [&](wchar_t* buffer, DWORD room) {
      return GetFullPathNameW(lacks_drive ? L"\\" : L".", room, buffer, nullptr);
    };
    whole = normal_path(path_from_wide(wide_text_of(start)) + "/" + whole);
  }
  // A colon would name a hidden stream of another file. No file's name has the sign that takes its place.
  if (whole.size() > 2) std::replace(whole.begin() + 2, whole.end(), ':', '|');
  if (path.empty()) whole += '|';
  const bool is_device = whole.starts_with("//./");
  if (!is_device && folder_of(whole).empty()) whole += '/';
  if (!is_device) whole = whole.starts_with("//") ? "//?/UNC" + whole.substr(1) : "//?/" + whole;
  std::replace(whole.begin(), whole.end(), '/', '\\');
  return to_wide(whole);
}

std::error_code last_error() {
  const DWORD code = GetLastError();
  switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
      return std::make_error_code(std::errc::no_such_file_or_directory);
    case ERROR_DIRECTORY:
      return std::make_error_code(std::errc::not_a_directory);
    case ERROR_FILENAME_EXCED_RANGE:
      return std::make_error_code(std::errc::filename_too_long);
    case ERROR_ACCESS_DENIED:
      return std::make_error_code(std::errc::permission_denied);
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
      return std::make_error_code(std::errc::file_exists);
    case ERROR_DIR_NOT_EMPTY:
      return std::make_error_code(std::errc::directory_not_empty);
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
      return std::make_error_code(std::errc::no_space_on_device);
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
      return std::make_error_code(held_open);
    default:
      return {static_cast<int>(code), std::system_category()};
  }
}

std::error_code with_patience(const std::function<std::error_code()>& call) {
  constexpr double usual_wait_s = 3;
  // An editor that holds one file may hold a thousand, and to wait in full for each would take an hour.
  constexpr double short_wait_s = 0.03;
  static std::atomic<int64_t> gave_up_ns = 0;
  const int64_t start_ns = steady_clock_ns();
  const double wait_s = gave_up_ns != 0 && seconds_since(gave_up_ns) < 1 ? short_wait_s : usual_wait_s;
  for (double pause_s = 0.001;; pause_s = std::min(2 * pause_s, 0.1)) {
    const std::error_code error = call();
    if (error != held_open) return error;
    if (seconds_since(start_ns) > wait_s) {
      gave_up_ns = steady_clock_ns();
      return error;
    }
    sleep_for(pause_s);
  }
}

Handle open_entry(const std::wstring& path, DWORD access, DWORD flags, DWORD disposition) {
  HANDLE handle = CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                              disposition, flags | FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

}  // namespace bakewell
