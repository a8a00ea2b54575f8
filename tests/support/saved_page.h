#pragma once

#include <string>

#include "core/json.h"
#include "tests/support/scratch.h"

namespace bakewell {

/// What `bakewell report` puts in its page. tests/page has a browser show it.
class SavedPage {
 public:
  explicit SavedPage(const Scratch& project);

  const Json& asset(const std::string& id) const { return catalogue.at("assets").at(id); }
  bool has_attachment(const Json& key) const { return attachments_.contains(key.get<std::string>()); }
  std::string attachment(const Json& key) const;
  Json json_attachment(const Json& key) const { return parse_json(attachment(key)); }

  std::string html;
  Json catalogue;

 private:
  Json attachments_;
};

}  // namespace bakewell
