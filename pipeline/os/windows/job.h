#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/text.h"
#include "os/windows/win32.h"

namespace bakewell {

struct JobStart {
  std::string program;
  std::string command_line;
  std::string folder;  ///< Empty for this process's own.
  Names environment;
  std::array<HANDLE, 3> streams{};  ///< Its standard input, output and error. Null for none.
  std::vector<HANDLE> also_inherited;
  DWORD console_flags = 0;  ///< As CreateProcess takes them.
};

/// A process and all that it starts. They are killed when this is destroyed, or when this process ends in any way.
class Job {
 public:
  explicit Job(const JobStart& start);

  bool has_started() const { return process_ != nullptr; }
  HANDLE process() const { return process_.get(); }
  bool has_living_process() const;
  /// Returns whether the first process has ended by then.
  bool wait(double seconds) const;
  /// Safe on any thread.
  void kill() const;
  /// Waits for the first process.
  DWORD exit_code() const;

 private:
  Handle job_;
  Handle process_;
};

/// Empty for a code that a program has chosen itself. Otherwise completes "it crashed with ...".
std::string crash_of(DWORD exit_code);

}  // namespace bakewell
