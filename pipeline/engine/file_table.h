#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "engine/graph_pages.h"
#include "os/looks.h"

namespace bakewell {

/// The shortcut of every look that some unit depends on, laid out to be compared with the disk quickly.
///
/// A *sheet* is one page, with up to a few hundred looks into one folder. A look's *label* is its kind and its name
/// there.
class FileTable {
 public:
  struct Place {
    uint32_t sheet = 0;
    std::string label;
  };

  FileTable(GraphPages& pages, PageRange range);

  /// Looks again at each look on some stored sheets whose shortcut differs. The table may be edited meanwhile.
  class Comparison {
   public:
    using Pick = std::function<bool(uint32_t sheet, const std::string& folder)>;

    Comparison(const FileTable& table, const Pick& is_picked);

    /// Takes sheets until none is left. Safe on any thread.
    void work();
    /// Once every call of `work` has returned.
    std::vector<FileLook> changed_looks() const;

   private:
    const FileTable& table_;
    std::vector<std::pair<uint32_t, std::string>> sheets_;  ///< Each with its folder.
    std::atomic<size_t> next_ = 0;
    std::vector<std::vector<FileLook>> changed_;
  };

  /// A shortcut of 0 never holds.
  Place add(const FileLook& look, uint64_t shortcut);
  void set(const Place& place, uint64_t shortcut);
  void remove(const Place& place);

  /// Writes the pages that were edited.
  void save();

 private:
  struct Heading {
    std::string folder;       ///< With a slash at its end.
    uint32_t look_count = 0;  ///< A sheet with none is free.
  };
  struct Sheet {
    std::string labels;  ///< Each is a kind, a name and a zero byte.
    std::vector<uint64_t> shortcuts;
  };

  Sheet stored_sheet(uint32_t number) const;
  Sheet& edit_sheet(uint32_t number);
  uint32_t sheet_with_room_in(const std::string& folder);

  GraphPages& pages_;
  PageRange range_;                ///< The headings, and then the sheets.
  std::vector<Heading> headings_;  ///< By sheet.
  bool has_new_headings_ = false;
  std::map<uint32_t, Sheet> edited_;

  // Filled in by the first `add`.
  bool knows_room_ = false;
  std::unordered_map<std::string, uint32_t> filling_;  ///< By folder.
  std::vector<uint32_t> free_;
};

}  // namespace bakewell
