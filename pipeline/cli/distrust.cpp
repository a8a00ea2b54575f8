#include "cli/distrust.h"

#include "core/paths.h"
#include "engine/cache_store.h"
#include "os/confinement.h"
#include "os/files.h"
#include "os/system.h"
#include "vcs/git.h"

namespace bakewell {

void keep_to_checkout(const Options& options) {
  const std::string start = absolute_path(options.folder);
  const auto project = enclosing_project(start);
  const std::string root = project.value_or(start);
  const std::string checkout = find_repository(root).value_or(root);

  Names named{options.output, options.trace_file, options.files_from, options.preview.png.value_or("")};
  if (!is_url(options.cache.location)) named.push_back(options.cache.location);
  // A model that is checked by itself has its buffers and textures beside it.
  Names loose = project && options.body.empty() ? Names{} : options.targets;
  loose.push_back(options.body);
  for (const std::string& file : loose) {
    if (!file.empty()) named.push_back(is_folder(file) ? file : folder_of(absolute_path(file)));
  }

  Confinement confinement{checkout, {program_folder()}};
  for (const std::string& path : named) {
    // One inside the checkout may be a link that the checkout has put there.
    if (!path.empty() && !is_within(absolute_path(path), checkout)) confinement.also.push_back(absolute_path(path));
  }
  confine(confinement);
}

}  // namespace bakewell
