#include "report/catalogue.h"

#include <algorithm>

#include "core/groups.h"
#include "report/outcome.h"

namespace bakewell {
namespace {

constexpr size_t finding_key_digits = 12;

/// The entries that have changed after a revision, as a JSON object.
template <class Entries>
std::string object_of_changes(const Entries& entries, int64_t revision) {
  std::string text = "{";
  for (const auto& [key, entry] : entries) {
    if (entry.revision <= revision || (revision == 0 && entry.json == "null")) continue;
    text.append(text.size() > 1 ? ",\n" : "").append(compact_json(key)).append(":").append(entry.json);
  }
  return text + "}";
}

std::string finding_for_page(const Finding& finding) {
  Json json = finding_json(finding);
  if (!finding.plain_message.empty()) json["message"] = finding.plain_message;
  if (!finding.names.empty()) json["names"] = finding.names;
  return compact_json(json);
}

}  // namespace

Catalogue::Entry Catalogue::entry_of(const std::vector<const Exhibit*>& exhibits) {
  Entry entry{.revision = revision_};
  Names fields;
  for (const Exhibit* exhibit : exhibits) {
    // Without its braces.
    fields.push_back(exhibit->fields.substr(1, exhibit->fields.size() - 2));
    for (const Attachment& attachment : exhibit->attachments) {
      std::weak_ptr<const Attachment>& known = attachments_[attachment.key()];
      auto shared = known.lock();
      if (!shared) known = shared = std::make_shared<const Attachment>(attachment);
      entry.attachments.push_back(std::move(shared));
    }
    entry.concern += exhibit->concern;
    entry.area.add(exhibit->area);
    append(entry.worn, exhibit->worn);
  }
  std::sort(fields.begin(), fields.end());
  if (!fields.empty()) entry.json = "{" + joined(fields, ",") + "}";
  return entry;
}

void Catalogue::update_assets(const PageNews& news) {
  const bool is_edit = !assets_.empty();
  Entries before;
  const auto replace = [&](const std::string& id, Entry fresh) {
    Entry& entry = assets_[id];
    if (entry.json == fresh.json) return;
    std::swap(entry, fresh);
    fresh.revision = revision_;
    if (is_edit) before.emplace(id, std::move(fresh));
  };
  for (const auto& [id, exhibits] : news.exhibits) replace(id, entry_of(exhibits));
  for (auto entry = assets_.begin(); news.has_every_exhibit && entry != assets_.end(); ++entry) {
    if (!news.exhibits.contains(entry->first)) replace(entry->first, entry_of({}));
  }
  if (before.empty()) return;
  Names released;
  for (const auto& entry : std::exchange(before_edit_, std::move(before))) {
    for (const auto& attachment : entry.second.attachments) released.push_back(attachment->key());
  }
  for (const std::string& key : released) {
    if (attachments_[key].expired()) attachments_.erase(key);
  }
  edit_revision_ = revision_;
}

void Catalogue::update_findings(const Findings& findings) {
  std::unordered_map<std::string, size_t> counts;
  for (const Finding& finding : findings) {
    const Hash fault = hash_values(finding.rule, finding.subject.asset, finding.names);
    std::string key = fault.hex().substr(0, finding_key_digits);
    if (const size_t earlier = counts[key]++; earlier > 0) {
      key += "-" + std::to_string(earlier);
      ++counts[key];
    }
    FindingEntry& entry = findings_[key];
    if (const Hash hash = hash_values(finding); hash != entry.hash)
      entry = {hash, finding_for_page(finding), revision_};
  }
  for (auto& [key, entry] : findings_) {
    if (entry.hash != Hash{} && !counts.contains(key)) entry = {.revision = revision_};
  }
}

void Catalogue::update(const PageNews& news) {
  const std::lock_guard lock(mutex_);
  ++revision_;
  update_assets(news);
  update_findings(news.findings);
  summary_ = compact_json(news.summary);
}

std::string Catalogue::changes_since(int64_t revision) const {
  const std::lock_guard lock(mutex_);
  std::string text = R"({"revision":)" + std::to_string(revision_);
  if (revision >= revision_) return text + "}";
  text.append(R"(,"summary":)").append(summary_);
  text.append(R"(,"findings":)").append(object_of_changes(findings_, revision));
  text.append(R"(,"assets":)").append(object_of_changes(assets_, revision));
  if (edit_revision_ > revision) text.append(R"(,"before":)").append(object_of_changes(before_edit_, -1));
  return text + "}";
}

std::shared_ptr<const Attachment> Catalogue::find_attachment(const std::string& key) const {
  const std::lock_guard lock(mutex_);
  const auto found = attachments_.find(key);
  return found == attachments_.end() ? nullptr : found->second.lock();
}

}  // namespace bakewell
