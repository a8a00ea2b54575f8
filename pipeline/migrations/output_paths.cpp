#include "core/json.h"
#include "core/text.h"
#include "migrations/migrations.h"
#include "os/listing.h"
#include "os/looks.h"

namespace bakewell {

std::string migrated_output_path(const std::string& output_folder, const std::string& recorded) {
  const std::string replacement = "\xEF\xBF\xBD";
  if (recorded.find(replacement) == std::string::npos) return recorded;
  const ObservingLooks unobserved(nullptr);
  for (const std::string& path : glob_files(output_folder, replace_all(recorded, replacement, "*"))) {
    if (json_quoted(path) == json_quoted(recorded)) return path;
  }
  return recorded;
}

}  // namespace bakewell
