// Preloaded, this makes every drive look like a Windows one to a program that reads it: a path opens in any letter
// case.

#include <dirent.h>
#include <dlfcn.h>
#include <strings.h>
#include <sys/types.h>

#include <string>

namespace {

template <class Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

std::string spelt_as_on_disk(const std::string& path) {
  const size_t slash = path.rfind('/');
  if (slash == std::string::npos || slash == 0) return path;
  const std::string folder = spelt_as_on_disk(path.substr(0, slash));
  std::string name = path.substr(slash + 1);
  if (DIR* stream = real<DIR*(const char*)>("opendir")(folder.c_str())) {
    while (const dirent* entry = readdir(stream)) {
      if (strcasecmp(entry->d_name, name.c_str()) == 0) name = entry->d_name;
    }
    closedir(stream);
  }
  return folder + "/" + name;
}

}  // namespace

// Under other names here, as the system's headers declare these in ways that differ from one version to the next.
int open_in_any_case(const char* path, int flags, mode_t mode) __asm__("open");
int stat_in_any_case(const char* path, void* status) __asm__("stat");
int lstat_in_any_case(const char* path, void* status) __asm__("lstat");
int fstatat_in_any_case(int folder, const char* path, void* status, int flags) __asm__("fstatat");
DIR* opendir_in_any_case(const char* path) __asm__("opendir");

int open_in_any_case(const char* path, int flags, mode_t mode) {
  return real<int(const char*, int, ...)>("open")(spelt_as_on_disk(path).c_str(), flags, mode);
}

int stat_in_any_case(const char* path, void* status) {
  return real<int(const char*, void*)>("stat")(spelt_as_on_disk(path).c_str(), status);
}

int lstat_in_any_case(const char* path, void* status) {
  return real<int(const char*, void*)>("lstat")(spelt_as_on_disk(path).c_str(), status);
}

int fstatat_in_any_case(int folder, const char* path, void* status, int flags) {
  return real<int(int, const char*, void*, int)>("fstatat")(folder, spelt_as_on_disk(path).c_str(), status, flags);
}

DIR* opendir_in_any_case(const char* path) {
  return real<DIR*(const char*)>("opendir")(spelt_as_on_disk(path).c_str());
}
