#include "engine/file_table.h"

#include <cassert>
#include <utility>

#include "core/groups.h"

namespace bakewell {
namespace {

// Few enough to share a large folder out among threads.
constexpr uint32_t looks_a_sheet = 512;

size_t after_label(const std::string& labels, size_t start) { return labels.find('\0', start + 1) + 1; }

/// Its number on the sheet, and where it starts.
std::pair<size_t, size_t> find_label(const std::string& labels, const std::string& label) {
  size_t number = 0;
  for (size_t start = 0; start < labels.size(); start = after_label(labels, start), ++number) {
    if (labels.compare(start, label.size(), label) == 0 && labels[start + label.size()] == '\0') return {number, start};
  }
  throw GraphDamaged("a look is not on its sheet");
}

}  // namespace

FileTable::FileTable(GraphPages& pages, PageRange range) : pages_(pages), range_(range) {
  if (const std::string bytes = pages_.read(range_[0]); !bytes.empty())
    headings_ = from_bytes<std::vector<Heading>>(bytes);
}

FileTable::Sheet FileTable::stored_sheet(uint32_t number) const {
  const std::string bytes = pages_.read(range_[1 + number]);
  return bytes.empty() ? Sheet{} : from_bytes<Sheet>(bytes);
}

FileTable::Sheet& FileTable::edit_sheet(uint32_t number) {
  const auto found = edited_.find(number);
  return found != edited_.end() ? found->second : edited_.emplace(number, stored_sheet(number)).first->second;
}

FileTable::Comparison::Comparison(const FileTable& table, const Pick& is_picked) : table_(table) {
  for (uint32_t number = 0; number < table.headings_.size(); ++number) {
    const Heading& heading = table.headings_[number];
    if (heading.look_count > 0 && is_picked(number, heading.folder)) sheets_.emplace_back(number, heading.folder);
  }
  changed_.resize(sheets_.size());
}

void FileTable::Comparison::work() {
  for (size_t i = next_++; i < sheets_.size(); i = next_++) {
    const auto& [number, folder] = sheets_[i];
    const Sheet sheet = table_.stored_sheet(number);
    const ShortcutTaker disk(folder);
    size_t start = 0;
    for (const uint64_t shortcut : sheet.shortcuts) {
      const auto kind = static_cast<FileLook::Kind>(sheet.labels[start]);
      const char* name = &sheet.labels[start + 1];
      if (shortcut == 0 || disk.shortcut(kind, name) != shortcut)
        changed_[i].push_back(look_again(kind, folder + name));
      start = after_label(sheet.labels, start);
    }
  }
}

std::vector<FileLook> FileTable::Comparison::changed_looks() const {
  std::vector<FileLook> changed;
  for (const std::vector<FileLook>& own : changed_) append(changed, own);
  return changed;
}

uint32_t FileTable::sheet_with_room_in(const std::string& folder) {
  for (uint32_t number = 0; !knows_room_ && number < headings_.size(); ++number) {
    if (headings_[number].look_count == 0) {
      free_.push_back(number);
    } else if (headings_[number].look_count < looks_a_sheet) {
      filling_[headings_[number].folder] = number;
    }
  }
  knows_room_ = true;
  const auto found = filling_.find(folder);
  if (found != filling_.end() && headings_[found->second].look_count < looks_a_sheet) return found->second;
  if (free_.empty()) {
    free_.push_back(static_cast<uint32_t>(headings_.size()));
    headings_.emplace_back();
  }
  const uint32_t number = free_.back();
  free_.pop_back();
  headings_[number].folder = folder;
  return filling_[folder] = number;
}

FileTable::Place FileTable::add(const FileLook& look, uint64_t shortcut) {
  assert(is_whole_path(look.path));
  const size_t name_start = look.path.rfind('/') + 1;
  Place place{sheet_with_room_in(look.path.substr(0, name_start)),
              static_cast<char>(look.kind) + look.path.substr(name_start)};
  Sheet& sheet = edit_sheet(place.sheet);
  sheet.labels.append(place.label).push_back('\0');
  sheet.shortcuts.push_back(shortcut);
  ++headings_[place.sheet].look_count;
  has_new_headings_ = true;
  return place;
}

void FileTable::set(const Place& place, uint64_t shortcut) {
  Sheet& sheet = edit_sheet(place.sheet);
  sheet.shortcuts[find_label(sheet.labels, place.label).first] = shortcut;
}

void FileTable::remove(const Place& place) {
  Sheet& sheet = edit_sheet(place.sheet);
  const auto [number, start] = find_label(sheet.labels, place.label);
  sheet.labels.erase(start, place.label.size() + 1);
  sheet.shortcuts.erase(sheet.shortcuts.begin() + static_cast<ptrdiff_t>(number));
  --headings_[place.sheet].look_count;
  has_new_headings_ = true;
}

void FileTable::save() {
  if (std::exchange(has_new_headings_, false)) pages_.write(range_[0], to_bytes(headings_));
  // Every run reads them all.
  for (const auto& [number, sheet] : std::exchange(edited_, {}))
    pages_.write(range_[1 + number], sheet.shortcuts.empty() ? "" : to_bytes(sheet), GraphPages::Packing::plain);
}

}  // namespace bakewell
