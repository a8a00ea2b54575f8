#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace bakewell {

/// A store cannot be reached, or refuses. The text says why, and holds no credentials.
struct StoreFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Where a shared cache keeps its bytes, under names such as `cas/<hash>`. Safe on any thread.
class CacheStore {
 public:
  CacheStore() = default;
  CacheStore(const CacheStore&) = delete;
  CacheStore& operator=(const CacheStore&) = delete;
  virtual ~CacheStore() = default;

  virtual std::optional<std::string> get(const std::string& name) = 0;
  virtual void put(const std::string& name, std::string_view bytes) = 0;
};

/// A folder, or an HTTP or HTTPS URL.
std::unique_ptr<CacheStore> open_store(const std::string& location, bool read_only);
bool is_url(std::string_view location);
/// The location without any user, password or query, fit to be printed.
std::string public_name(const std::string& location);

// What bakewell and its cache worker say to each other.

struct HttpRequest {
  std::string url;
  std::optional<std::string> upload;
};

struct HttpReply {
  std::string error;
  int status = 0;
  std::string body;
};

}  // namespace bakewell
