#include "tests/support/background.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <utility>

#include "os/files.h"
#include "os/listing.h"
#include "os/system.h"
#include "tests/support/testing.h"

namespace bakewell {

struct Background::Process {
  int id = 0;
  /// It and all its children have this in their environment.
  std::string mark = "STARTED_AS=" + unique_token() + ".";
};

Background::Background(Names arguments, const std::string& log_path) : process_(std::make_unique<Process>()) {
  arguments.insert(arguments.begin(), {"env", process_->mark});
  std::vector<char*> pointers;
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log_path.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  const int error = posix_spawnp(&process_->id, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  REQUIRE(error == 0);
}

Background::~Background() {
  signal(Signal::kill);
  wait();
}

void Background::signal(Signal which) const {
  constexpr std::array numbers{SIGKILL, SIGINT, SIGSTOP, SIGCONT};
  if (process_->id != 0) kill(process_->id, numbers.at(static_cast<size_t>(which)));
}

int Background::wait() {
  static_assert(was_killed == -SIGKILL && was_interrupted == -SIGINT);
  int status = 0;
  if (process_->id != 0) waitpid(std::exchange(process_->id, 0), &status, 0);
  return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}

bool Background::has_living_process() const {
  for (const std::string& process : entries_of("/proc")) {
    std::ifstream stream(fmt::format("/proc/{}/environ", process));
    if (std::string all; parse_number(process) && std::getline(stream, all, '\1') && mentions(all, process_->mark))
      return true;
  }
  return false;
}

void set_mode_of(const std::string& path, int mode) {
  std::filesystem::permissions(path, static_cast<std::filesystem::perms>(mode));
}

Names unprivileged() {
  return geteuid() == 0 ? Names{"setpriv", "--bounding-set=-dac_override,-dac_read_search"} : Names{};
}

std::string shell_search_path() { return environment_value("PATH"); }

bool is_on_linux() { return true; }

}  // namespace bakewell
