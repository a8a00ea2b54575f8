// What an artist double-clicks, or drops a file on. It runs bin\bakewell.exe, and needs none of the libraries there.

#include <windows.h>

// It needs windows.h before it.
#include <shlwapi.h>

#include <array>
#include <cstdio>
#include <filesystem>
#include <string>

namespace {

namespace fs = std::filesystem;

fs::path own_folder() {
  std::array<wchar_t, 32768> path{};
  GetModuleFileNameW(nullptr, path.data(), path.size());
  return fs::path(path.data()).parent_path();
}

bool is_in_project(fs::path folder) {
  for (std::error_code error; !fs::exists(folder / "pipeline.yaml", error); folder = folder.parent_path()) {
    if (!folder.has_relative_path()) return false;
  }
  return true;
}

std::wstring in_quotes(const fs::path& path) {
  // A backslash at its end would escape the quote.
  return L" \"" + (path.has_filename() ? path : path / ".").wstring() + L'"';
}

std::wstring arguments_for_click() {
  if (is_in_project(fs::current_path())) return L" view";
  std::puts("This is the sample town. To see your own work, drop a project's folder or a model on this program.");
  return L" -C" + in_quotes(own_folder() / "share" / "bakewell" / "sample") + L" view";
}

std::wstring arguments_for_drop(const fs::path& first, bool is_alone) {
  std::error_code error;
  const fs::path folder = fs::is_directory(first, error) ? first : first.parent_path();
  const std::wstring view = L" -C" + in_quotes(folder) + L" view";
  if (!is_in_project(folder)) return view + L' ' + PathGetArgsW(GetCommandLineW());
  // A project's page has all of them, and can start at only one.
  return is_alone && first.filename() != "pipeline.yaml" ? view + in_quotes(first) : view;
}

/// Gives its exit status.
DWORD run(const fs::path& program, const std::wstring& arguments) {
  std::wstring line = in_quotes(program).substr(1) + arguments;
  STARTUPINFOW startup{.cb = sizeof startup};
  PROCESS_INFORMATION started{};
  if (CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup, &started) ==
      FALSE) {
    std::puts("bin\\bakewell.exe is not beside this program. Extract the whole zip file, and try again from there.");
    return 3;
  }
  DWORD status = 0;
  WaitForSingleObject(started.hProcess, INFINITE);
  GetExitCodeProcess(started.hProcess, &status);
  return status;
}

}  // namespace

int wmain(int count, wchar_t** words) {
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  const DWORD status = run(own_folder() / "bin" / "bakewell.exe",
                           count < 2 ? arguments_for_click() : arguments_for_drop(fs::absolute(words[1]), count == 2));
  if (status != 0 && status != STATUS_CONTROL_C_EXIT) {
    // The window would close before its message could be read.
    std::puts("Press Enter to close this window.");
    std::getchar();
  }
  return static_cast<int>(status);
}
