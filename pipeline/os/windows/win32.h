#pragma once

#include <windows.h>

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

// What every call to Windows needs.

namespace bakewell {

std::wstring to_wide(std::string_view text);
std::string from_wide(std::wstring_view text);
/// Whole, and in the form that takes any length, and takes a name such as `aux` or `a.` as it stands.
std::wstring wide_path(const std::string& path);
/// A whole path that Windows has given, as Bakewell writes it.
std::string path_from_wide(std::wstring_view path);

/// Of a call that fills a buffer and gives the length, or else gives the room that it needs. Empty if it fails.
std::wstring wide_text_of(const std::function<DWORD(wchar_t* buffer, DWORD room)>& call);

/// In Linux's terms wherever there is one, so that messages are the same on both.
std::error_code last_error();
inline std::error_code error_unless(BOOL is_done) { return is_done != FALSE ? std::error_code() : last_error(); }

/// Calls again for a while as long as another program, such as a virus scanner, has the file open.
std::error_code with_patience(const std::function<std::error_code()>& call);

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// A file or a folder. It keeps no other program from it. Null if it fails.
Handle open_entry(const std::wstring& path, DWORD access, DWORD flags = 0, DWORD disposition = OPEN_EXISTING);

}  // namespace bakewell
