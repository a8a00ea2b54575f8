#include "os/system.h"

#include <cstdlib>

#include "os/browser.h"
#include "os/files.h"
#include "os/memory_limit.h"
#include "os/pages.h"
#include "os/windows/win32.h"

// It needs windows.h before it.
#include <shellapi.h>

namespace bakewell {

const System& this_system() {
  // FAT and some servers leave a folder's dates as they were.
  static constexpr System system{.program_ending = ".exe",
                                 .stamps_folders = false,
                                 .variables_ignore_case = true,
                                 .sqlite_vfs = "win32-longpath",
                                 .sqlite_vfs_without_locks = "win32-longpath-none"};
  return system;
}

std::string system_path(const std::string& path) { return from_wide(wide_path(path)); }

std::string program_folder() {
  const auto program = [](wchar_t* buffer, DWORD room) { return GetModuleFileNameW(nullptr, buffer, room); };
  static const std::string folder = absolute_path(folder_of(path_from_wide(wide_text_of(program))));
  return folder;
}

std::string home_folder() {
  const std::string home = environment_value("HOME");
  return normal_path(home.empty() ? environment_value("USERPROFILE") : home);
}

std::string folder_for_temporary_files() {
  const auto folder = [](wchar_t* buffer, DWORD room) { return GetTempPathW(room, buffer); };
  return absolute_path(path_from_wide(wide_text_of(folder)));
}

Names certificate_files() { return {}; }

std::string environment_value(const char* name) {
  return from_wide(wide_text_of(
      [&](wchar_t* buffer, DWORD room) { return GetEnvironmentVariableW(to_wide(name).c_str(), buffer, room); }));
}

void set_environment_value(const char* name, const std::string& value) {
  SetEnvironmentVariableW(to_wide(name).c_str(), to_wide(value).c_str());
}

void lower_priority_of_thread() { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_IDLE); }

int64_t usable_memory_bytes() {
  MEMORYSTATUSEX memory{.dwLength = sizeof memory};
  GlobalMemoryStatusEx(&memory);
  return static_cast<int64_t>(memory.ullTotalPhys);
}

// Windows has no call that supplies pages which have never been written.
void map_pages(void* /*memory*/, size_t /*bytes*/) {}

bool open_in_browser(const std::string& address) {
  constexpr intptr_t greatest_error = 32;
  HINSTANCE result = ShellExecuteW(nullptr, L"open", to_wide(address).c_str(), nullptr, nullptr, SW_SHOWNORMAL);
  return reinterpret_cast<intptr_t>(result) > greatest_error;
}

}  // namespace bakewell
