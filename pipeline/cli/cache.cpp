#include <fmt/format.h>

#include "cli/commands.h"
#include "core/json.h"
#include "engine/cache_trim.h"
#include "loading/load_project.h"
#include "os/console.h"
#include "os/files.h"

namespace bakewell {
namespace {

Json size_json(const std::string& folder, const CacheSize& size) {
  return {{"location", folder}, {"files", size.files}, {"bytes", size.bytes}, {"removed_bytes", size.removed_bytes}};
}

std::string size_line(const char* kind, const std::string& folder, const CacheSize& size) {
  return fmt::format("{} cache {}: {} in {}{}.\n", kind, printable(folder), size_text(size.bytes),
                     counted(size.files, "file"),
                     size.removed_bytes > 0 ? ", after removing " + size_text(size.removed_bytes) : "");
}

}  // namespace

ExitStatus cache_command(const Options& options) {
  // A folder can be trimmed from anywhere, as by a nightly job on the file server.
  const bool in_project = options.cache.location.empty() || has_project(options.folder);
  Findings mistakes;
  const Project project = in_project ? load_project(find_project_root(options.folder), mistakes) : Project{};
  if (!mistakes.empty()) return report_mistakes(options, project, mistakes);
  std::string shared = options.cache.resolve(project.root, project.cache);
  if (shared.empty() && in_project && is_folder(farm_cache_folder(project))) shared = farm_cache_folder(project);
  if (options.trim_shared_bytes && (shared.empty() || !is_folder(shared) || options.cache.read_only))
    throw UsageError(
        "--trim-shared needs a shared cache that is a folder, is there, and is not read-only. A server trims its own");
  if (options.trim_bytes && !in_project)
    throw UsageError("--trim is for a project's local cache. For a shared folder use --trim-shared");

  Json document{{"version", 1}, {"local", nullptr}, {"shared", nullptr}};
  std::string text;
  if (in_project) {
    const FileLock lock = lock_state(project.state);
    const CacheSize size = trim_cache(blob_folder(project), options.trim_bytes);
    document["local"] = size_json(blob_folder(project), size);
    text += size_line("Local", blob_folder(project), size);
  }
  if (is_url(shared)) {
    document["shared"] = {{"location", public_name(shared)}};
    text += fmt::format("Shared cache {}: only its server knows its size.\n", printable(public_name(shared)));
  } else if (!shared.empty()) {
    const CacheSize size = trim_cache(shared, options.trim_shared_bytes);
    document["shared"] = size_json(shared, size);
    text += size_line("Shared", shared, size);
  }
  print(options.json() ? json_text(document) : text);
  return exit_clean;
}

}  // namespace bakewell
