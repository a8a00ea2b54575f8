// The calls of system_files.h that change something.

#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>

#include "os/linux/errors.h"
#include "os/system_files.h"

namespace bakewell {

namespace fs = std::filesystem;

std::error_code rename_entry(const std::string& from, const std::string& to) {
  return error_of(rename(from.c_str(), to.c_str()));
}

std::error_code copy_with_date(const std::string& from, const std::string& to) {
  std::error_code error;
  fs::copy_file(from, to, fs::copy_options::overwrite_existing, error);
  if (!error) fs::last_write_time(to, fs::last_write_time(from, error), error);
  return error;
}

std::error_code delete_file(const std::string& path) { return error_of(unlink(path.c_str())); }

std::error_code delete_empty_folder(const std::string& path) { return error_of(rmdir(path.c_str())); }

std::error_code delete_tree(const std::string& path) {
  std::error_code error;
  fs::remove_all(path, error);
  return error;
}

std::error_code create_folders(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  return error;
}

std::error_code create_private_folder(const std::string& path) { return error_of(mkdir(path.c_str(), 0700)); }

std::error_code create_link(const std::string& target, const std::string& path) {
  return error_of(symlink(target.c_str(), path.c_str()));
}

std::error_code allow_running(const std::string& path) { return error_of(chmod(path.c_str(), 0755)); }

}  // namespace bakewell
