#include "tests/support/background.h"

#include <bit>
#include <map>
#include <optional>

#include "os/program_launch.h"
#include "os/system.h"
#include "os/windows/command_line.h"
#include "os/windows/job.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

template <class Function>
Function function_in(const wchar_t* library, const char* name) {
  return std::bit_cast<Function>(GetProcAddress(GetModuleHandleW(library), name));
}

}  // namespace

struct Background::Process {
  std::optional<Job> job;
};

Background::Background(Names arguments, const std::string& log_path) : process_(std::make_unique<Process>()) {
  INFO(arguments.front());
  const auto program = find_program(arguments.front(), ".", environment_value("PATH"));
  REQUIRE(program);
  const Handle log = open_entry(wide_path(log_path), GENERIC_WRITE, 0, CREATE_ALWAYS);
  process_->job.emplace(JobStart{.program = *program,
                                 .command_line = *command_line_for(*program, {arguments.begin() + 1, arguments.end()}),
                                 .environment = own_environment(),
                                 .streams = {nullptr, log.get(), log.get()}});
  REQUIRE(process_->job->has_started());
}

Background::~Background() {
  process_->job->kill();
  wait();
}

void Background::signal(Signal which) const {
  HANDLE process = process_->job->process();
  if (which == Signal::kill) {
    TerminateProcess(process, was_killed);
  } else if (which == Signal::interrupt) {
    // As a console does it.
    const Handle thread(CreateRemoteThread(process, nullptr, 0,
                                           function_in<LPTHREAD_START_ROUTINE>(L"kernelbase.dll", "CtrlRoutine"),
                                           std::bit_cast<void*>(uintptr_t{CTRL_C_EVENT}), 0, nullptr));
  } else {
    function_in<LONG(WINAPI*)(HANDLE)>(L"ntdll.dll",
                                       which == Signal::pause ? "NtSuspendProcess" : "NtResumeProcess")(process);
  }
}

int Background::wait() {
  const DWORD code = process_->job->exit_code();
  return code == STATUS_CONTROL_C_EXIT ? was_interrupted : static_cast<int>(code);
}

bool Background::has_living_process() const { return process_->job->has_living_process(); }

void set_mode_of(const std::string& path, int mode) {
  static std::map<std::string, Handle> held;
  const std::wstring wide = wide_path(path);
  held.erase(path);
  if (mode == 0)
    held[path].reset(
        CreateFileW(wide.c_str(), GENERIC_READ, 0, nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
  const bool is_read_only = mode != 0 && (mode & 0200) == 0;
  SetFileAttributesW(wide.c_str(), is_read_only ? FILE_ATTRIBUTE_READONLY : FILE_ATTRIBUTE_NORMAL);
}

Names unprivileged() { return {}; }

// `sh` is the host's.
std::string shell_search_path() { return "/usr/bin:/bin"; }

bool is_on_linux() { return false; }

}  // namespace bakewell
