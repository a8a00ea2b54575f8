#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <shared_mutex>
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
  /// Whether `trim` would do anything. Call both after `save`.
  bool has_outgrown(int64_t most_bytes);
  /// If the file is larger than that, forgets the oldest of what this process has not used.
  void trim(int64_t most_bytes);

 private:
  bool open();
  void close();
  void start_afresh();
  int64_t file_bytes() const;
  /// Gives SQLite's result code.
  int write_unsaved();

  /// A connection that one thread at a time reads through, so that lookups do not wait for each other.
  struct Reader {
    std::mutex mutex;
    sqlite3* database = nullptr;
    sqlite3_stmt* select = nullptr;
    std::vector<size_t> used_keys;
  };
  void close_readers();

  struct Row {
    std::string value;
    std::string checksum;
  };

  std::string path_;
  std::shared_mutex mutex_;  ///< Held alone to change anything but a reader.
  sqlite3* database_ = nullptr;
  std::array<Reader, 16> readers_;
  std::map<std::string, Row> unsaved_;
  std::vector<size_t> used_keys_;  ///< As hashes.
};

}  // namespace bakewell
