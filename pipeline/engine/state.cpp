#include "engine/state.h"

#include <sqlite3.h>

#include <algorithm>
#include <atomic>
#include <memory>
#include <utility>

#include "core/groups.h"
#include "core/hash.h"
#include "os/confinement.h"
#include "os/files.h"
#include "os/system.h"

namespace bakewell {
namespace {

constexpr const char* trimmed_key = "bytes when trimmed";
constexpr const char* select_sql = "SELECT value, checksum FROM state_v1 WHERE key = ?";

sqlite3_stmt* prepare(sqlite3* database, const char* sql) {
  sqlite3_stmt* statement = nullptr;
  sqlite3_prepare_v2(database, sql, -1, &statement, nullptr);
  return statement;
}

int execute(sqlite3* database, const char* sql) { return sqlite3_exec(database, sql, nullptr, nullptr, nullptr); }

void bind_bytes(sqlite3_stmt* statement, int index, const std::string& bytes) {
  sqlite3_bind_blob64(statement, index, bytes.data(), bytes.size(), nullptr);
}

std::string column_bytes(sqlite3_stmt* statement, int index) {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, index));
  return bytes == nullptr ? "" : std::string(bytes, static_cast<size_t>(sqlite3_column_bytes(statement, index)));
}

std::string checksum(const std::string& key, const std::string& value) {
  return to_bytes(hash_values(key, hash_bytes(value)));
}

}  // namespace

State::State(std::string path) : path_(std::move(path)) {
  if (!open()) start_afresh();
}

State::~State() { close(); }

bool State::open() {
  for (const char* ending : {"", "-journal", "-wal", "-shm"}) require_within_reach("write", path_ + ending);
  make_folders(folder_of(path_));
  // The table's name is the version of the layout. The project's lock keeps other processes out.
  // It is never mapped into memory: on a shared drive, a dropped connection would then kill the process.
  // Its pages are large enough for most values, as each costs a call to the system.
  if (sqlite3_open_v2(system_path(path_).c_str(), &database_,
                      SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX,
                      this_system().sqlite_vfs) != SQLITE_OK ||
      execute(database_,
              "PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = OFF; PRAGMA mmap_size = 0;"
              "PRAGMA page_size = 16384; PRAGMA cache_size = -131072; PRAGMA secure_delete = OFF;"
              "CREATE TABLE IF NOT EXISTS state_v1 (key BLOB PRIMARY KEY, value BLOB, checksum BLOB)") != SQLITE_OK)
    return false;
  sqlite3_stmt* select = prepare(database_, select_sql);
  sqlite3_finalize(select);
  return select != nullptr;
}

void State::close_readers() {
  for (Reader& reader : readers_) {
    sqlite3_finalize(std::exchange(reader.select, nullptr));
    sqlite3_close(std::exchange(reader.database, nullptr));
    append(used_keys_, std::exchange(reader.used_keys, {}));
  }
}

void State::close() {
  close_readers();
  sqlite3_close(std::exchange(database_, nullptr));
}

void State::start_afresh() {
  close();
  remove_file(path_);
  remove_file(path_ + "-journal");
  if (open()) return;
  const std::string cause = sqlite3_errmsg(database_);
  close();
  throw MachineError("cannot create " + path_ + ": " + cause);
}

std::optional<std::string> State::get(const std::string& key) {
  static std::atomic<size_t> threads;
  thread_local const size_t thread = threads++;
  Reader& reader = readers_[thread % readers_.size()];
  std::shared_lock unchanged(mutex_);
  std::unique_lock lock(reader.mutex);
  reader.used_keys.push_back(std::hash<std::string>{}(key));
  if (const auto found = unsaved_.find(key); found != unsaved_.end()) return found->second.value;
  if (reader.database == nullptr) {
    // With no locks, as it is closed before anything is written.
    sqlite3_open_v2(system_path(path_).c_str(), &reader.database, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX,
                    this_system().sqlite_vfs_without_locks);
    execute(reader.database, "PRAGMA locking_mode = EXCLUSIVE; PRAGMA mmap_size = 0; PRAGMA cache_size = -4096");
    reader.select = prepare(reader.database, select_sql);
  }
  if (reader.select == nullptr) return std::nullopt;
  bind_bytes(reader.select, 1, key);
  const bool found = sqlite3_step(reader.select) == SQLITE_ROW;
  std::string value = found ? column_bytes(reader.select, 0) : "";
  const std::string sum = found ? column_bytes(reader.select, 1) : "";
  sqlite3_reset(reader.select);
  lock.unlock();
  unchanged.unlock();
  if (!found || sum != checksum(key, value)) return std::nullopt;
  return value;
}

void State::set(const std::string& key, std::string value) {
  std::string sum = checksum(key, value);
  const std::lock_guard lock(mutex_);
  used_keys_.push_back(std::hash<std::string>{}(key));
  unsaved_[key] = {std::move(value), std::move(sum)};
}

int State::write_unsaved() {
  sqlite3_stmt* insert = prepare(database_, "INSERT OR REPLACE INTO state_v1 VALUES (?, ?, ?)");
  int code = insert == nullptr ? SQLITE_CORRUPT : execute(database_, "BEGIN");
  for (auto entry = unsaved_.begin(); entry != unsaved_.end() && code == SQLITE_OK; ++entry) {
    bind_bytes(insert, 1, entry->first);
    bind_bytes(insert, 2, entry->second.value);
    bind_bytes(insert, 3, entry->second.checksum);
    sqlite3_step(insert);
    code = sqlite3_reset(insert);
  }
  sqlite3_finalize(insert);
  if (code == SQLITE_OK) code = execute(database_, "COMMIT");
  if (code != SQLITE_OK) execute(database_, "ROLLBACK");
  return code;
}

void State::save() {
  const std::lock_guard lock(mutex_);
  if (unsaved_.empty()) return;
  close_readers();
  int code = write_unsaved();
  // A full disk is no reason to forget what is there.
  if (code != SQLITE_OK && code != SQLITE_FULL) {
    start_afresh();
    code = write_unsaved();
  }
  if (code != SQLITE_OK) throw MachineError("cannot write " + path_ + ": " + sqlite3_errstr(code));
  unsaved_.clear();
}

bool State::has_outgrown(int64_t most_bytes) {
  if (file_bytes() <= most_bytes) return false;
  // What is in use may itself be over the limit, and is then not to be gone through on every run.
  const auto trimmed_bytes = get(trimmed_key);
  return !trimmed_bytes || file_bytes() > from_bytes<int64_t>(*trimmed_bytes) / 2 * 3;
}

int64_t State::file_bytes() const { return stamp_of(path_).value_or(FileStamp{}).size; }

void State::trim(int64_t most_bytes) {
  if (!has_outgrown(most_bytes)) return;
  close_readers();
  sort_unique(used_keys_);
  int64_t excess_bytes = file_bytes() - most_bytes / 2;
  std::string doomed_rows;
  // A row that is replaced gets a new id, so this is the order of writing.
  sqlite3_stmt* rows = prepare(database_, "SELECT rowid, key, length(value) FROM state_v1 ORDER BY rowid");
  while (excess_bytes > 0 && sqlite3_step(rows) == SQLITE_ROW) {
    const std::string key = column_bytes(rows, 1);
    if (std::binary_search(used_keys_.begin(), used_keys_.end(), std::hash<std::string>{}(key))) continue;
    doomed_rows += (doomed_rows.empty() ? "" : ",") + std::to_string(sqlite3_column_int64(rows, 0));
    excess_bytes -= sqlite3_column_int64(rows, 2) + count_of(key);
  }
  sqlite3_finalize(rows);
  execute(database_, ("DELETE FROM state_v1 WHERE rowid IN (" + doomed_rows + "); VACUUM").c_str());
  set(trimmed_key, to_bytes(file_bytes()));
  save();
}

}  // namespace bakewell
