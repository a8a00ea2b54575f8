#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "tests/support/scratch.h"

namespace bakewell {

/// Starts the real program on a project, with its output in the hidden file `.<log_name>`.
Background start_bakewell(const Scratch& project, Names arguments, const std::string& log_name = "log");

/// Whether that comes true within a minute.
bool eventually(const std::function<bool()>& holds);

/// A port on loopback that takes connections and never answers.
class SilentPort {
 public:
  SilentPort();
  SilentPort(const SilentPort&) = delete;
  SilentPort& operator=(const SilentPort&) = delete;
  ~SilentPort();

  int number() const { return number_; }

 private:
  struct Listener;
  std::unique_ptr<Listener> listener_;
  int number_ = 0;
};

/// A real nginx on loopback, set up as docs/farm.md says. Under `/open` anyone may write; under `/guarded` anyone may
/// read and only `farm`, with the password `hunter2`, may write; `/slow` answers a few bytes a second. `/token`
/// wants `?key=abc`, `/moody` fails one request in eleven, and `/down` fails all while there is a file `www/is-down`.
class Nginx {
 public:
  Nginx();

  std::string url(const std::string& path, const std::string& credentials = "") const;
  const Scratch& folder() const { return folder_; }

 private:
  Scratch folder_;
  int port_ = 0;
  std::optional<Background> server_;
};

}  // namespace bakewell
