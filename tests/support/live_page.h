#pragma once

#include <optional>
#include <string>

#include "core/json.h"
#include "tests/support/processes.h"

namespace bakewell {

struct HttpAnswer {
  int status = 0;
  std::string body;
};

/// The real `bakewell view`, and a client that keeps its catalogue as the page does.
class RunningView {
 public:
  explicit RunningView(const Scratch& project, const Names& arguments = {}, const std::string& log_name = "view");

  /// With curl, which is given those options too.
  static HttpAnswer request(const std::string& url, const Names& options = {});
  HttpAnswer get(const std::string& path) const { return request(address + path); }

  /// Takes changes until that holds of what it then has. Fails the test if it never does.
  void await(const std::function<bool()>& holds);
  /// Each as `rule asset`. Sorted.
  Names findings() const;

  Background process;
  std::string address;
  Json assets = Json::object();
  Json summary;
  /// The last that had anything in them.
  Json last_changes;

 private:
  Json findings_ = Json::object();
  int64_t revision_ = 0;
};

}  // namespace bakewell
