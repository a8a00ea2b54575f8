#include "os/windows/job.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>

#include "core/errors.h"
#include "core/groups.h"
#include "core/paths.h"

namespace bakewell {
namespace {

Handle create_job() {
  Handle job(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  if (!job || SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits) == FALSE)
    throw MachineError("cannot start another process");
  return job;
}

std::wstring environment_block(Names variables) {
  std::sort(variables.begin(), variables.end(),
            [](const std::string& a, const std::string& b) { return lower_case(a) < lower_case(b); });
  std::wstring block;
  for (const std::string& variable : variables) block.append(to_wide(variable)).push_back(L'\0');
  return block + L'\0';
}

/// Not in the form of `wide_path`, which many programs cannot take as their own place.
std::wstring plain_path(const std::string& path) {
  return to_wide(replace_all(folder_of(path).empty() && is_whole_path(path) ? join_path(path, ".") : path, "/", "\\"));
}

}  // namespace

Job::Job(const JobStart& start) : job_(create_job()) {
  // It inherits this, and so shows no dialog for a missing library or a crash.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);

  // Only these, as another thread may be starting a process with pipes of its own.
  std::vector<HANDLE> inherited = start.also_inherited;
  inherited.insert(inherited.end(), start.streams.begin(), start.streams.end());
  std::erase(inherited, nullptr);
  sort_unique(inherited);
  for (HANDLE handle : inherited) SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);

  constexpr DWORD attribute_count = 2;
  SIZE_T list_bytes = 0;
  InitializeProcThreadAttributeList(nullptr, attribute_count, 0, &list_bytes);
  std::vector<std::byte> list(list_bytes);
  STARTUPINFOEXW startup{};
  startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(list.data());
  InitializeProcThreadAttributeList(startup.lpAttributeList, attribute_count, 0, &list_bytes);
  UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited.data(),
                            inherited.size() * sizeof(HANDLE), nullptr, nullptr);
  // So it is in the job from its first moment.
  HANDLE job = job_.get();
  UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_JOB_LIST, &job, sizeof job, nullptr,
                            nullptr);
  startup.StartupInfo.cb = sizeof startup;
  startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  startup.StartupInfo.hStdInput = start.streams[0];
  startup.StartupInfo.hStdOutput = start.streams[1];
  startup.StartupInfo.hStdError = start.streams[2];

  std::wstring line = to_wide(start.command_line);
  std::wstring environment = environment_block(start.environment);
  const std::wstring folder = plain_path(start.folder);
  const DWORD flags = EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT | start.console_flags;
  if (PROCESS_INFORMATION started{};
      CreateProcessW(plain_path(start.program).c_str(), line.data(), nullptr, nullptr, TRUE, flags, environment.data(),
                     folder.empty() ? nullptr : folder.c_str(), &startup.StartupInfo, &started) != FALSE) {
    CloseHandle(started.hThread);
    process_.reset(started.hProcess);
  }
  DeleteProcThreadAttributeList(startup.lpAttributeList);
}

bool Job::has_living_process() const {
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION counts{};
  QueryInformationJobObject(job_.get(), JobObjectBasicAccountingInformation, &counts, sizeof counts, nullptr);
  return counts.ActiveProcesses > 0;
}

bool Job::wait(double seconds) const {
  const double wait_ms = std::clamp(seconds * 1000, 0.0, double{INFINITE - 1});
  return WaitForSingleObject(process_.get(), static_cast<DWORD>(wait_ms)) != WAIT_TIMEOUT;
}

void Job::kill() const { TerminateJobObject(job_.get(), 1); }

DWORD Job::exit_code() const {
  DWORD code = 1;
  WaitForSingleObject(process_.get(), INFINITE);
  GetExitCodeProcess(process_.get(), &code);
  return code;
}

std::string crash_of(DWORD exit_code) {
  const bool is_fault_of_windows = exit_code >> 28U == 0xC;
  return is_fault_of_windows ? fmt::format("code 0x{:08X}", exit_code) : "";
}

}  // namespace bakewell
