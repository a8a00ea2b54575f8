#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bakewell {

/// The `[CoreRedirects]` of a project's .ini files, as far as they move what a package held to another place.
class CoreRedirects {
 public:
  void read(std::string_view ini_bytes);
  /// Where a reference to that package now leads, which may be native code. Nothing if none of them names it.
  std::optional<std::string> target_of(const std::string& package) const;

 private:
  struct Redirect {
    std::string old_name;  ///< In lower case.
    std::string new_name;
    bool matches_part = false;
  };

  std::vector<Redirect> redirects_;
};

}  // namespace bakewell
