#include "os/spellings.h"

#include <algorithm>
#include <cctype>
#include "core/encoding.h"
#include "core/paths.h"
#include "os/listing.h"
#include "os/real_files.h"

namespace bakewell {
namespace {

std::string in_other_case(std::string name) {
  constexpr char case_bit = 'a' ^ 'A';
  for (char& letter : name) {
    if (std::isalpha(static_cast<unsigned char>(letter)) != 0) letter ^= case_bit;
  }
  return name;
}

}  // namespace

const Names& Spellings::names_to_check_in(const std::string& folder, const std::string& name_there) {
  const std::lock_guard lock(mutex_);
  const auto [entry, added] = by_folder_.try_emplace(folder);
  Folder& known = entry->second;
  if (added) {
    const ObservingLooks observing(&known.looks);
    // One look is much quicker than listing a large folder.
    if (is_taken(join_path(join_path(root_, folder), in_other_case(name_there))))
      known.names = try_entries_of(join_path(root_, folder)).value_or(Names{});
  }
  // Where letter case counts, a path that is spelt anew does not open, and its own stamp shows that.
  if (!known.names.empty()) known.looks.repeat();
  return known.names;
}

bool Spellings::is_misspelt(const std::string& path) {
  if (is_whole_path(path)) return false;
  for (std::string rest = path; !rest.empty(); rest = folder_of(rest)) {
    const std::string name = file_name_of(rest);
    const Names& names = names_to_check_in(folder_of(rest), name);
    if (names.empty() || std::binary_search(names.begin(), names.end(), name)) continue;
    const std::string folded = folded_case(name);
    if (std::any_of(names.begin(), names.end(), [&](const std::string& real) { return folded_case(real) == folded; }))
      return true;
  }
  return false;
}

}  // namespace bakewell
