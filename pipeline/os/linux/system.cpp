#include "os/system.h"

#include <pthread.h>
#include <sched.h>

#include <cstdlib>
#include <filesystem>

namespace bakewell {

const System& this_system() {
  static constexpr System system{.has_slurm = true,
                                 .stamps_folders = true,
                                 .shell_expands_patterns = true,
                                 .sqlite_vfs = "unix",
                                 .sqlite_vfs_without_locks = "unix-none"};
  return system;
}

std::string system_path(const std::string& path) { return path; }

std::string program_folder() { return std::filesystem::read_symlink("/proc/self/exe").parent_path().string(); }

std::string home_folder() { return environment_value("HOME"); }

std::string folder_for_temporary_files() {
  const std::string chosen = environment_value("TMPDIR");
  return chosen.empty() ? "/tmp" : chosen;
}

Names certificate_files() {
  return {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem"};
}

std::string environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

void set_environment_value(const char* name, const std::string& value) { setenv(name, value.c_str(), 1); }

void lower_priority_of_thread() {
  // Linux then takes its core for an idle one. Were it only nice, two busy threads would share the other core.
  const sched_param none{};
  pthread_setschedparam(pthread_self(), SCHED_IDLE, &none);
}

}  // namespace bakewell
