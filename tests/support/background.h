#pragma once

#include <memory>
#include <string>

#include "core/text.h"

// What tests need of the system beyond os/. linux/ and windows/ each have it.

namespace bakewell {

/// A program that runs beside the test, with its output in a file.
class Background {
 public:
  enum class Signal { kill, interrupt, pause, resume };
  static constexpr int was_killed = -9;
  static constexpr int was_interrupted = -2;

  Background(Names arguments, const std::string& log_path);
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;
  ~Background();

  void signal(Signal which) const;
  /// Its exit status, or one of the two above.
  int wait();
  /// Whether it, or anything that it has started, is alive.
  bool has_living_process() const;

 private:
  struct Process;
  std::unique_ptr<Process> process_;
};

/// As chmod does. On Windows a file with no rights is held open, as an editor would hold it.
void set_mode_of(const std::string& path, int mode);
/// For `Scratch::run`: the program is then held to permissions, even if the tests run as root.
Names unprivileged();
/// Where `sh` is to look for programs.
std::string shell_search_path();
/// Whether `link_file` makes symbolic links, and what programs read can be traced.
bool is_on_linux();

}  // namespace bakewell
