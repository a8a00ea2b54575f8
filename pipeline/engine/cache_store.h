#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace bakewell {

/// A store cannot be reached, or refuses. The text says why, and holds no credentials.
struct StoreFailure : std::runtime_error {
  enum class Kind {
    lasting,
    passing,  ///< It is busy, failed within, or dropped the connection.
    stalled,
  };

  explicit StoreFailure(const std::string& cause, Kind of_kind = Kind::lasting, double wait_s = 0)
      : std::runtime_error(cause), kind(of_kind), retry_after_s(wait_s) {}

  Kind kind;
  double retry_after_s;  ///< As the server asks.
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

/// Whether a server is sent the user and password that the environment holds.
enum class Credentials { withheld, sent };

/// A folder, or an HTTP or HTTPS URL.
std::unique_ptr<CacheStore> open_store(const std::string& location, bool read_only,
                                       Credentials credentials = Credentials::withheld);
bool is_url(std::string_view location);
/// The URL of an entry. Any query, which may hold a token, stays at the end.
std::string entry_url(const std::string& location, const std::string& name);
/// The location without any user, password or query, fit to be printed.
std::string public_name(const std::string& location);

// What bakewell and its cache worker say to each other.

struct HttpRequest {
  std::string url;
  Credentials credentials = Credentials::withheld;
  std::optional<std::string> upload;
};

struct HttpReply {
  enum class Fault { other, refused, dropped, stalled };
  std::string error;
  int status = 0;
  std::string body;
  Fault fault = Fault::other;  ///< Of the error.
  double retry_after_s = 0;
};

}  // namespace bakewell
