#pragma once

#include <string>

#include "core/text.h"

// What differs between Linux and Windows, for the code that is the same on both.

namespace bakewell {

struct System {
  const char* program_ending = "";
  bool has_slurm = false;
  /// A folder's stamp changes whenever its entries do.
  bool stamps_folders = false;
  bool shell_expands_patterns = false;
  bool variables_ignore_case = false;
  /// SQLite's names for its ways to a file.
  const char* sqlite_vfs = "";
  const char* sqlite_vfs_without_locks = "";
};

const System& this_system();

/// As the system's own calls take it at any length, for a library that hands it on to them.
std::string system_path(const std::string& path);
/// The folder that holds the running program.
std::string program_folder();
/// Of one of Bakewell's programs, which lie side by side.
inline std::string own_program(const std::string& name) {
  return program_folder() + "/" + name + this_system().program_ending;
}
/// Where git looks for the user's settings.
std::string home_folder();
std::string folder_for_temporary_files();
/// Where the system may list the certificates that it trusts, if it does so in a file.
Names certificate_files();

/// Empty when it is not set.
std::string environment_value(const char* name);
/// For the programs that this one starts. Not while other threads run.
void set_environment_value(const char* name, const std::string& value);

/// This thread then runs mostly while a core is idle.
void lower_priority_of_thread();

}  // namespace bakewell
