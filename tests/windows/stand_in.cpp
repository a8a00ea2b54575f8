// Under Wine there is no git, sh or curl. A copy of this program under such a name runs the host's, and turns the
// paths in what it is given and in what it prints from Windows's into the host's and back.

#include <fmt/format.h>

#include <array>
#include <bit>
#include <regex>

#include "core/groups.h"
#include "os/console.h"
#include "os/program_launch.h"
#include "os/system.h"
#include "os/temporary_folder.h"
#include "os/windows/win32.h"

namespace bakewell {
namespace {

std::string drive_c() { return environment_value("WINEPREFIX") + "/drive_c/"; }

std::string for_host(const std::string& text) { return replace_all(replace_all(text, "C:/", drive_c()), "Z:/", "/"); }

std::string from_host(const std::string& text) { return replace_all(text, drive_c(), "C:/"); }

std::string script_for(const Names& command, const std::string& streams) {
  const Names of_windows{"PATH", "TEMP", "TMP"};
  const std::regex plain_name("[A-Za-z_][A-Za-z0-9_]*");
  // Those that Windows programs have taken out of their environment are still in the host's.
  std::string script = fmt::format("cd {} || exit\nset -- env -i PATH=\"$PATH:/usr/sbin\" HOME=\"$HOME\"",
                                   shell_word(for_host(absolute_path(".") + "/")));
  for (const std::string& variable : own_environment()) {
    const std::string name = variable.substr(0, variable.find('='));
    if (std::regex_match(name, plain_name) && !contains(of_windows, name))
      script += " " + shell_word(for_host(variable));
  }
  for (const std::string& word : command) script += " " + shell_word(for_host(word));
  // In a group of its own, which dies with this process, as a job would.
  return script + fmt::format(R"(
setsid "$@" <{0}/input >{0}/output 2>{0}/errors &
trap 'kill -KILL -$! 2>/dev/null' EXIT
trap exit TERM
wait $! 2>/dev/null
)",
                              shell_word(for_host(streams)));
}

int stand_in(const Names& command) {
  const TemporaryFolder streams;
  write_file(streams.path + "/input", for_host(read_standard_input()));
  write_file(streams.path + "/script", script_for(command, streams.path));
  const std::string script = for_host(streams.path + "/script");
  const std::array<const char*, 6> words{"setpriv", "--pdeathsig", "TERM", "sh", script.c_str(), nullptr};
  const auto spawn = std::bit_cast<int(WINAPI*)(const char* const* words, int waits)>(
      GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "__wine_unix_spawnvp"));
  const int status = spawn(words.data(), 1);
  print(from_host(read_file(streams.path + "/output").value_or("")));
  print_diagnostic(from_host(read_file(streams.path + "/errors").value_or("")));
  return status;
}

}  // namespace
}  // namespace bakewell

int main(int count, char** arguments) {
  bakewell::Names command(arguments, arguments + count);
  command.front() = bakewell::without_extension(bakewell::file_name_of(command.front()));
  return bakewell::stand_in(command);
}
