#pragma once

#include <array>
#include <vector>

#include "os/file_use.h"

struct sock_filter;

namespace bakewell {

/// Follows a program and all that it starts, as a debugger does. A seccomp filter stops them only at the calls that
/// name files. Whatever is left of them dies with the thread that attached.
class FileTracer {
 public:
  explicit FileTracer(const OnFileUse& on_use);
  FileTracer(const FileTracer&) = delete;
  FileTracer& operator=(const FileTracer&) = delete;
  ~FileTracer();

  /// In the child, between fork and exec.
  void await_parent() const noexcept;
  /// On the thread that forked, which may have no other children. Returns once the child has ended, and leaves it
  /// unreaped. Gives false unless every use was seen: a system may forbid tracing.
  bool follow(int child);

 private:
  /// `cause` has a signal in its low byte, and any event of ptrace's above that.
  void resume(int process, int cause);
  bool report_call(int process) const;

  const OnFileUse& on_use_;
  std::array<int, 2> gate_{-1, -1};
  std::vector<sock_filter> filter_;
  bool has_seen_a_call_ = false;
  bool has_missed_a_call_ = false;
};

}  // namespace bakewell
