#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

struct sqlite3;

namespace bakewell {

/// What Bakewell remembers between runs: keys and values in one SQLite file. Safe on any thread.
///
/// All of it can be computed again, so a file that is damaged or of another version is started afresh, and a value
/// that fails its checksum is absent. Writes are held back until `save`, which is one transaction.
class State {
 public:
  explicit State(std::string path);
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State();

  std::optional<std::string> get(const std::string& key);
  void set(const std::string& key, std::string value);
  void save();

 private:
  bool open();
  void start_afresh();
  bool write_unsaved();

  std::string path_;
  std::mutex mutex_;
  sqlite3* database_ = nullptr;
  std::map<std::string, std::string> unsaved_;
};

}  // namespace bakewell
