#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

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
  /// If the file is larger than that, forgets the oldest of what this process has not used. Call it after `save`.
  void trim(int64_t most_bytes);

 private:
  bool open();
  void close();
  void start_afresh();
  /// Gives SQLite's result code.
  int write_unsaved();

  std::string path_;
  std::mutex mutex_;
  sqlite3* database_ = nullptr;
  sqlite3_stmt* select_ = nullptr;
  std::map<std::string, std::string> unsaved_;
  std::vector<size_t> used_keys_;  ///< As hashes.
};

}  // namespace bakewell
