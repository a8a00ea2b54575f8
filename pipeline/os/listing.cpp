#include "os/listing.h"

#include <algorithm>
#include <memory>
#include "core/encoding.h"
#include "core/errors.h"
#include "core/groups.h"
#include "os/confinement.h"
#include "os/looks.h"
#include "os/real_files.h"

namespace bakewell {
namespace {

class Walker {
 public:
  Walker(const std::string& root, const EnterFolder& enter) : root_(root), enter_(enter) {}

  void walk(const std::string& folder) {
    const std::string whole_path = join_path(root_, folder);
    const auto contents = look_into(FileLook::Kind::listing, whole_path);
    if (!contents) return listing.unseen.push_back(folder.empty() ? "." : folder);
    // A link may lead back up.
    if (contains(above_, contents->inode)) return;
    above_.push_back(contents->inode);
    for (const FolderEntry& entry : contents->entries) visit(join_path(folder, entry.name), entry.kind);
    above_.pop_back();
  }

  Listing listing;

 private:
  void visit(std::string path, EntryKind kind) {
    if (kind == EntryKind::file) return listing.files.push_back(std::move(path));
    const std::string whole_path = join_path(root_, path);
    if (kind == EntryKind::folder || is_folder(whole_path)) {
      if (enter_(path)) walk(path);
    } else if (is_file(whole_path)) {
      listing.files.push_back(std::move(path));
    } else if (is_broken_link(whole_path) || is_out_of_reach(whole_path)) {
      // It may have been a folder, whatever its name.
      (enter_(path) ? listing.unseen : listing.files).push_back(std::move(path));
    }
  }

  const std::string& root_;
  const EnterFolder& enter_;
  std::vector<uint64_t> above_;
};

Names all_of_listing(Listing listing) {
  if (listing.unseen.empty()) return std::move(listing.files);
  append(listing.files, listing.unseen);
  sort_unique(listing.files);
  return std::move(listing.files);
}

}  // namespace

Listing list_tree(const std::string& root, const std::string& folder, const EnterFolder& enter) {
  Walker walker(root, enter);
  walker.walk(folder);
  sort_unique(walker.listing.files);
  sort_unique(walker.listing.unseen);
  return std::move(walker.listing);
}

Names list_files(const std::string& root, const std::string& folder, const EnterFolder& enter) {
  return all_of_listing(list_tree(root, folder, enter));
}

Names glob_files(const std::string& root, const std::string& pattern) {
  if (const std::string path = join_path(root, pattern); !has_wildcard(pattern))
    return is_file(path) || is_out_of_reach(path) ? Names{pattern} : Names{};
  const auto depth = [](const std::string& path) { return std::count(path.begin(), path.end(), '/'); };
  const bool any_depth = pattern.find("**") != std::string::npos;
  Listing listing = list_tree(root, fixed_part(pattern),
                              [&](const std::string& folder) { return any_depth || depth(folder) < depth(pattern); });
  std::erase_if(listing.files, [&](const std::string& path) { return !glob_matches(pattern, path); });
  return all_of_listing(std::move(listing));
}

Names with_file_patterns_expanded(const std::string& folder, const Names& words) {
  Names expanded;
  for (const std::string& word : words) {
    const std::string pattern = normal_path(word);
    const bool is_of_files = has_wildcard(pattern) && !extension_of(pattern).empty();
    Names files = is_of_files ? glob_files(folder, join_path(folder_of(pattern), "*")) : Names{};
    std::erase_if(files, [name = folded_case(file_name_of(pattern))](const std::string& path) {
      return !name_matches(name, folded_case(file_name_of(path)));
    });
    append(expanded, files.empty() ? Names{word} : files);
  }
  return expanded;
}

std::optional<Names> try_entries_of(const std::string& folder) {
  auto contents = look_into(FileLook::Kind::full_listing, folder);
  if (!contents) return std::nullopt;
  Names names;
  for (FolderEntry& entry : contents->entries) names.push_back(std::move(entry.name));
  sort_unique(names);
  return names;
}

Names entries_of(const std::string& folder) {
  auto names = try_entries_of(folder);
  if (!names)
    throw MachineError("cannot list the folder " + folder + ". Check its permissions, and that its drive is there");
  return std::move(*names);
}

std::optional<std::string> real_spelling(const std::string& root, const std::string& path) {
  std::string real;
  for (const std::string& part : split(path, '/')) {
    const Names names = try_entries_of(join_path(root, real)).value_or(Names{});
    auto found = std::find(names.begin(), names.end(), part);
    if (found == names.end()) {
      const std::string folded = folded_case(part);
      found = std::find_if(names.begin(), names.end(), [&](const auto& name) { return folded_case(name) == folded; });
    }
    if (found == names.end() && part != "..") return std::nullopt;
    real = join_path(real, part == ".." ? part : *found);
  }
  return is_file(join_path(root, real)) ? std::optional(real) : std::nullopt;
}

}  // namespace bakewell
