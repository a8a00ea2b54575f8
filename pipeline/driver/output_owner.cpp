#include "driver/output_owner.h"

#include <algorithm>
#include "core/json.h"
#include "loading/load_project.h"
#include "os/files.h"
#include "os/real_files.h"

namespace bakewell {
namespace {

std::string real_output_folder(const ProjectSettings& project) {
  return real_path(join_path(project.root, project.output));
}

std::string mark_path(const ProjectSettings& project) {
  return join_path(join_path(project.root, project.output), ".bakewell-owner.json");
}

/// The mark gives the project's path from the output folder, so that the two can be moved together.
std::optional<std::string> marked_owner(const ProjectSettings& project) {
  const Json mark = parse_json_leniently(read_file(mark_path(project)).value_or(""));
  if (!mark.is_object() || !mark.value("project", Json()).is_string()) return std::nullopt;
  const std::string owner = mark["project"];
  // To look at a server's folder would hand it the user's credentials.
  if (names_a_server(owner)) return std::nullopt;
  return real_path(join_path(real_output_folder(project), owner));
}

bool publishes_to(const std::string& root, const std::string& real_folder) {
  return stamp_of(join_path(root, project_file)) && real_path(output_folder_of(root)) == real_folder;
}

std::optional<std::string> owner_of_folder(const ProjectSettings& project) {
  const auto mark = marked_owner(project);
  return mark ? mark : enclosing_project(real_output_folder(project));
}

}  // namespace

bool owns_output_folder(const ProjectSettings& project) { return owner_of_folder(project) == real_path(project.root); }

std::optional<OutputClash> find_other_owner(const ProjectSettings& project, const Ledger& ledger,
                                            const std::function<bool(const AssetId&)>& may_be_own) {
  const std::string root = real_path(project.root);
  const std::string folder = real_output_folder(project);
  const auto owner = owner_of_folder(project);
  if (owner == root) return std::nullopt;
  OutputClash clash{OutputClash::Kind::other_project, {}, project.output};
  if (owner && publishes_to(*owner, folder)) {
    clash.other = *owner;
    return clash;
  }
  // Its project has moved, or left no mark. It is taken to be this one if most of what it published is this one's.
  const auto is_ours = [&](const auto& item) { return may_be_own(item.second.asset); };
  const size_t ours = std::count_if(ledger.published.begin(), ledger.published.end(), is_ours);
  if (ledger.published.empty() || 2 * ours > ledger.published.size()) return std::nullopt;
  return clash;
}

void claim_output_folder(const ProjectSettings& project) {
  const std::string root = real_path(project.root);
  const std::string folder = real_output_folder(project);
  if (enclosing_project(folder) == root) return remove_file(mark_path(project));
  if (marked_owner(project) != root)
    write_file(mark_path(project), json_text({{"version", 1}, {"project", relative_path(root, folder)}}));
}

}  // namespace bakewell
