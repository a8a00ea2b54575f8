#include "engine/state.h"

#include <sqlite3.h>

#include <memory>

#include "core/files.h"
#include "core/hash.h"

namespace bakewell {
namespace {

using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

Statement prepare(sqlite3* database, const char* sql) {
  sqlite3_stmt* statement = nullptr;
  sqlite3_prepare_v2(database, sql, -1, &statement, nullptr);
  return {statement, sqlite3_finalize};
}

bool execute(sqlite3* database, const char* sql) {
  return sqlite3_exec(database, sql, nullptr, nullptr, nullptr) == SQLITE_OK;
}

void bind_bytes(const Statement& statement, int index, const std::string& bytes) {
  sqlite3_bind_blob64(statement.get(), index, bytes.data(), bytes.size(), nullptr);
}

std::string column_bytes(const Statement& statement, int index) {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement.get(), index));
  return bytes == nullptr ? "" : std::string(bytes, static_cast<size_t>(sqlite3_column_bytes(statement.get(), index)));
}

std::string checksum(const std::string& key, const std::string& value) { return to_bytes(hash_values(key, value)); }

}  // namespace

State::State(std::string path) : path_(std::move(path)) {
  if (!open()) start_afresh();
}

State::~State() { sqlite3_close(database_); }

bool State::open() {
  // The table's name is the version of the layout. The project's lock keeps other processes out.
  return sqlite3_open(path_.c_str(), &database_) == SQLITE_OK &&
         execute(database_,
                 "PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = OFF;"
                 "CREATE TABLE IF NOT EXISTS state_v1 (key BLOB PRIMARY KEY, value BLOB, checksum BLOB)");
}

void State::start_afresh() {
  sqlite3_close(database_);
  database_ = nullptr;
  remove_file(path_);
  remove_file(path_ + "-journal");
  if (!open()) throw MachineError("cannot create " + path_ + ": " + sqlite3_errmsg(database_));
}

std::optional<std::string> State::get(const std::string& key) {
  const std::lock_guard lock(mutex_);
  if (const auto found = unsaved_.find(key); found != unsaved_.end()) return found->second;
  const Statement select = prepare(database_, "SELECT value, checksum FROM state_v1 WHERE key = ?");
  if (!select) return std::nullopt;
  bind_bytes(select, 1, key);
  if (sqlite3_step(select.get()) != SQLITE_ROW) return std::nullopt;
  std::string value = column_bytes(select, 0);
  if (column_bytes(select, 1) != checksum(key, value)) return std::nullopt;
  return value;
}

void State::set(const std::string& key, std::string value) {
  const std::lock_guard lock(mutex_);
  unsaved_[key] = std::move(value);
}

bool State::write_unsaved() {
  const Statement insert = prepare(database_, "INSERT OR REPLACE INTO state_v1 VALUES (?, ?, ?)");
  if (!insert || !execute(database_, "BEGIN")) return false;
  for (const auto& [key, value] : unsaved_) {
    const std::string sum = checksum(key, value);
    bind_bytes(insert, 1, key);
    bind_bytes(insert, 2, value);
    bind_bytes(insert, 3, sum);
    if (sqlite3_step(insert.get()) != SQLITE_DONE) return false;
    sqlite3_reset(insert.get());
  }
  return execute(database_, "COMMIT");
}

void State::save() {
  const std::lock_guard lock(mutex_);
  if (unsaved_.empty()) return;
  if (!write_unsaved()) {
    start_afresh();
    if (!write_unsaved()) throw MachineError("cannot write " + path_ + ": " + sqlite3_errmsg(database_));
  }
  unsaved_.clear();
}

}  // namespace bakewell
