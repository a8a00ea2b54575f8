#include "os/console.h"

#include "core/errors.h"
#include "os/windows/pipes.h"

namespace bakewell {
namespace {

/// A console takes UTF-16, whatever its code page. A file or a pipe gets the same bytes as on Linux.
bool write_to(DWORD stream, const std::string& text) {
  HANDLE handle = GetStdHandle(stream);
  if (DWORD mode = 0; GetConsoleMode(handle, &mode) == FALSE) return write_all(handle, text);
  const std::wstring wide = to_wide(text);
  DWORD put = 0;
  for (std::wstring_view rest = wide; !rest.empty(); rest.remove_prefix(put)) {
    if (WriteConsoleW(handle, rest.data(), static_cast<DWORD>(rest.size()), &put, nullptr) == FALSE) return false;
  }
  return true;
}

/// A console heeds the codes for colour and for clearing a line only once it is asked to.
bool turn_on_terminal_codes(DWORD stream) {
  HANDLE handle = GetStdHandle(stream);
  DWORD mode = 0;
  return GetConsoleMode(handle, &mode) != FALSE &&
         SetConsoleMode(handle, mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != FALSE;
}

}  // namespace

void print(const std::string& text) {
  if (!write_to(STD_OUTPUT_HANDLE, text)) throw MachineError("cannot write to standard output");
}

void print_diagnostic(const std::string& text) noexcept { write_to(STD_ERROR_HANDLE, text); }

std::string read_standard_input() {
  std::string bytes;
  read_to_end(GetStdHandle(STD_INPUT_HANDLE), [&](std::string_view more) { bytes.append(more); });
  return bytes;
}

bool output_is_terminal() { return turn_on_terminal_codes(STD_OUTPUT_HANDLE); }

bool diagnostics_are_terminal() { return turn_on_terminal_codes(STD_ERROR_HANDLE); }

}  // namespace bakewell
