#include "os/linux/file_tracer.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>
#include <algorithm>
#include <bit>
#include <cerrno>
#include <climits>
#include <cstddef>
#include <filesystem>
#include <optional>

#include "core/errors.h"
#include "core/paths.h"
#include "os/real_files.h"

namespace bakewell {
namespace {

#if defined(__x86_64__)
constexpr uint32_t own_architecture = AUDIT_ARCH_X86_64;
constexpr std::array<uint32_t, 2> narrow_opens{5, 295};
#elif defined(__aarch64__)
constexpr uint32_t own_architecture = AUDIT_ARCH_AARCH64;
constexpr std::array<uint32_t, 2> narrow_opens{5, 322};
#else
constexpr uint32_t own_architecture = 0;
constexpr std::array<uint32_t, 2> narrow_opens{};
#endif

constexpr int no_argument = -1;

/// A system call that names a file, and which of its arguments do.
struct FileCall {
  uint32_t number = 0;
  FileUse::Kind kind = FileUse::Kind::read;
  int folder = no_argument;  ///< The descriptor that the path starts from.
  int path = no_argument;
  int flags = no_argument;  ///< As `open` takes them.
};

const std::vector<FileCall>& file_calls() {
  using enum FileUse::Kind;
  // clang-format off
  static const std::vector<FileCall> calls{
      {SYS_openat, read, 0, 1, 2},
      {SYS_newfstatat, read, 0, 1},
      {SYS_statx, read, 0, 1},
      {SYS_faccessat, read, 0, 1},
      {SYS_faccessat2, read, 0, 1},
      {SYS_execve, read, no_argument, 0},
      {SYS_execveat, read, 0, 1},
      {SYS_linkat, read, 0, 1},
      {SYS_readlinkat, read, 0, 1},
      {SYS_chdir, read, no_argument, 0},
      {SYS_getdents64, list, 0},
      {SYS_mkdirat, make_folder, 0, 1},
      {SYS_unlinkat, write, 0, 1},
      {SYS_renameat, write, 2, 3},
      {SYS_renameat2, write, 2, 3},
#ifdef SYS_open
      {SYS_open, read, no_argument, 0, 1},
      {SYS_stat, read, no_argument, 0},
      {SYS_lstat, read, no_argument, 0},
      {SYS_access, read, no_argument, 0},
      {SYS_link, read, no_argument, 0},
      {SYS_readlink, read, no_argument, 0},
      {SYS_getdents, list, 0},
      {SYS_creat, write, no_argument, 0},
      {SYS_mkdir, make_folder, no_argument, 0},
      {SYS_unlink, write, no_argument, 0},
      {SYS_rename, write, no_argument, 1},
#endif
  };
  // clang-format on
  return calls;
}

std::vector<sock_filter> make_filter() {
  std::vector<sock_filter> filter;
  const auto load = [&](size_t offset) {
    filter.push_back({BPF_LD | BPF_W | BPF_ABS, 0, 0, static_cast<uint32_t>(offset)});
  };
  const auto answer = [&](uint32_t action) { filter.push_back({BPF_RET | BPF_K, 0, 0, action}); };
  const auto answer_if = [&](uint32_t number, uint32_t action) {
    filter.push_back({BPF_JMP | BPF_JEQ | BPF_K, 0, 1, number});
    answer(action);
  };
  // A 32-bit program is stopped only so that it is known not to be followed.
  load(offsetof(seccomp_data, arch));
  filter.push_back({BPF_JMP | BPF_JEQ | BPF_K, 2 * narrow_opens.size() + 2, 0, own_architecture});
  load(offsetof(seccomp_data, nr));
  for (const uint32_t number : narrow_opens) answer_if(number, SECCOMP_RET_TRACE);
  answer(SECCOMP_RET_ALLOW);

  load(offsetof(seccomp_data, nr));
  for (const FileCall& call : file_calls()) answer_if(call.number, SECCOMP_RET_TRACE);
  // Programs do without these on older kernels, and so use the calls above.
  for (const uint32_t number : {SYS_io_uring_setup, SYS_openat2}) answer_if(number, SECCOMP_RET_ERRNO | ENOSYS);
  answer(SECCOMP_RET_ALLOW);
  return filter;
}

/// Empty at a bad address. Nothing if the process's memory may not be read.
std::optional<std::string> text_in(int process, uint64_t address) {
  std::string text(PATH_MAX, '\0');
  const iovec here{text.data(), text.size()};
  // In two parts, as the page after the text may not be there.
  constexpr size_t page_bytes = 4096;
  const size_t first_bytes = page_bytes - address % page_bytes;
  const auto pointer = [](uint64_t number) { return std::bit_cast<void*>(number); };
  const std::array<iovec, 2> there{
      {{pointer(address), first_bytes}, {pointer(address + first_bytes), text.size() - first_bytes}}};
  if (process_vm_readv(process, &here, 1, there.data(), there.size(), 0) < 0 && errno != EFAULT && errno != ESRCH)
    return std::nullopt;
  return text.substr(0, text.find('\0'));
}

std::string path_of_descriptor(int process, int descriptor) {
  const std::string link = descriptor == AT_FDCWD ? fmt::format("/proc/{}/cwd", process)
                                                  : fmt::format("/proc/{}/fd/{}", process, descriptor);
  std::error_code is_closed;
  return std::filesystem::read_symlink(link, is_closed).string();
}

std::vector<FileUse::Kind> kinds_of_open(uint64_t flags) {
  using enum FileUse::Kind;
  if ((flags & (O_TRUNC | O_EXCL)) != 0) return {write};
  if ((flags & O_ACCMODE) == O_RDWR) return {read, change};
  return {(flags & O_ACCMODE) == O_WRONLY ? change : read};
}

/// After a link, `..` leads up from where the link leads.
std::string without_steps_up(const std::string& path) {
  const size_t last = (path + "/").rfind("/../");
  return normal_path(last == std::string::npos ? path : real_path(path.substr(0, last + 3)) + path.substr(last + 3));
}

}  // namespace

FileTracer::FileTracer(const OnFileUse& on_use) : on_use_(on_use), filter_(make_filter()) {
  if (pipe2(gate_.data(), O_CLOEXEC) != 0) throw MachineError("cannot open a pipe");
}

FileTracer::~FileTracer() {
  for (const int end : gate_) close(end);
}

void FileTracer::await_parent() const noexcept {
  bool is_followed = false;
  if (read(gate_[0], &is_followed, 1) != 1 || !is_followed) return;
  const sock_fprog program{static_cast<uint16_t>(filter_.size()), const_cast<sock_filter*>(filter_.data())};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0) prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
}

bool FileTracer::follow(int child) {
  constexpr long options =
      PTRACE_O_TRACESECCOMP | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE | PTRACE_O_EXITKILL;
  const bool is_followed = ptrace(PTRACE_SEIZE, child, nullptr, options) == 0;
  if (write(gate_[1], &is_followed, 1) != 1) throw MachineError("cannot start another process");

  for (siginfo_t news{}; waitid(P_ALL, 0, &news, WEXITED | WNOWAIT | __WALL | __WNOTHREAD) == 0;) {
    const bool is_stopped = news.si_code == CLD_TRAPPED || news.si_code == CLD_STOPPED;
    if (news.si_pid == child && !is_stopped) break;
    // It may have been killed since, and is then neither to be waited for nor, if it is the child, reaped.
    siginfo_t taken{};
    waitid(P_PID, static_cast<id_t>(news.si_pid), &taken, (is_stopped ? WSTOPPED : WEXITED) | WNOHANG | __WALL);
    if (taken.si_code == CLD_TRAPPED) resume(taken.si_pid, taken.si_status);
  }
  // Starting the program is itself such a call.
  return has_seen_a_call_ && !has_missed_a_call_;
}

void FileTracer::resume(int process, int cause) {
  const int event = cause >> 8;
  const long signal_number = cause & 0xFF;
  if (event == PTRACE_EVENT_SECCOMP) {
    has_seen_a_call_ = true;
    has_missed_a_call_ = !report_call(process) || has_missed_a_call_;
  }
  const bool is_paused = event == PTRACE_EVENT_STOP && signal_number != SIGTRAP;
  ptrace(is_paused ? PTRACE_LISTEN : PTRACE_CONT, process, nullptr, event == 0 ? signal_number : 0);
}

bool FileTracer::report_call(int process) const {
  __ptrace_syscall_info info{};
  if (ptrace(PTRACE_GET_SYSCALL_INFO, process, sizeof info, &info) < 0) return errno == ESRCH;
  const auto call = std::find_if(file_calls().begin(), file_calls().end(),
                                 [&](const FileCall& known) { return known.number == info.seccomp.nr; });
  if (info.arch != own_architecture || call == file_calls().end()) return false;

  const auto& arguments = info.seccomp.args;
  const auto name = call->path == no_argument ? "." : text_in(process, arguments[call->path]);
  // With no name, it asks about a file that it has opened already.
  if (!name || name->empty()) return name.has_value();
  const int descriptor = call->folder == no_argument ? AT_FDCWD : static_cast<int>(arguments[call->folder]);
  const std::string path = name->starts_with('/') ? *name : join_path(path_of_descriptor(process, descriptor), *name);
  // Such as a pipe.
  if (!path.starts_with('/')) return true;
  for (const FileUse::Kind kind :
       call->flags == no_argument ? std::vector{call->kind} : kinds_of_open(arguments[call->flags]))
    on_use_({kind, without_steps_up(path)});
  return true;
}

}  // namespace bakewell
