#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "report/exhibit.h"

namespace bakewell {

/// What a run has to tell the page.
struct PageNews {
  /// By id. An empty list is for an asset that is gone.
  std::map<std::string, std::vector<const Exhibit*>> exhibits;
  bool has_every_exhibit = false;  ///< Otherwise it has only those that may have changed.
  Findings findings;               ///< All of them, with those that are accepted.
  Json summary = Json::object();
};

/// All that the page shows, with the revision at which each part last changed. Safe on any thread.
class Catalogue {
 public:
  struct Entry {
    std::string json = "null";  ///< That is for one that is gone.
    int64_t revision = 0;
    std::vector<std::shared_ptr<const Attachment>> attachments;
    // As `Exhibit` has them.
    double concern = 0;
    Box area;
    AssetIds worn;
  };
  using Entries = std::map<std::string, Entry>;

  void update(const PageNews& news);

  /// A JSON object of all that differs from that revision, where 0 is before the first.
  std::string changes_since(int64_t revision) const;
  /// Null unless an asset has it, or had it before the last edit.
  std::shared_ptr<const Attachment> find_attachment(const std::string& key) const;

  /// By id. Not while another thread updates it.
  const Entries& assets() const { return assets_; }

 private:
  struct FindingEntry {
    Hash hash;
    std::string json = "null";
    int64_t revision = 0;
  };

  void update_assets(const PageNews& news);
  void update_findings(const Findings& findings);
  Entry entry_of(const std::vector<const Exhibit*>& exhibits);

  mutable std::mutex mutex_;
  int64_t revision_ = 0;
  Entries assets_;
  /// By a key that lasts for as long as the fault does, so that an address can name one.
  std::unordered_map<std::string, FindingEntry> findings_;
  std::string summary_;
  /// The assets that the last edit changed, as they were.
  Entries before_edit_;
  int64_t edit_revision_ = 0;
  std::unordered_map<std::string, std::weak_ptr<const Attachment>> attachments_;
};

}  // namespace bakewell
