#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <variant>
#include <vector>

#include "core/errors.h"
#include "core/groups.h"

// Turns plain structs into bytes and back, for cache keys, cached results and messages to workers.
// Fields are found by the compiler, so a new one can never be left out of a key. There is no padding in the
// bytes, so equal values give equal bytes. The bytes are never published, but receipts hold hashes of specs.
namespace bakewell::serial {

struct AnyField {
  template <class T>
  operator T() const;  // NOLINT(google-explicit-constructor): must convert to whatever the field is.
};

template <class T, class... Fields>
constexpr size_t field_count() {
  if constexpr (requires { T{Fields{}..., AnyField{}}; }) {
    return field_count<T, Fields..., AnyField>();
  } else {
    return sizeof...(Fields);
  }
}

template <class T, class Visit>
void for_each_field(T& value, const Visit& visit) {
  constexpr size_t count = field_count<std::remove_const_t<T>>();
  static_assert(count >= 1 && count <= 21, "Split this struct, or add a line below");
  const auto each = [&](auto&... fields) { (visit(fields), ...); };
  // clang-format off
#define BAKEWELL_WITH_FIELDS(n, ...) if constexpr (count == (n)) { auto& [__VA_ARGS__] = value; each(__VA_ARGS__); }
  BAKEWELL_WITH_FIELDS(1, a)
  BAKEWELL_WITH_FIELDS(2, a, b)
  BAKEWELL_WITH_FIELDS(3, a, b, c)
  BAKEWELL_WITH_FIELDS(4, a, b, c, d)
  BAKEWELL_WITH_FIELDS(5, a, b, c, d, e)
  BAKEWELL_WITH_FIELDS(6, a, b, c, d, e, f)
  BAKEWELL_WITH_FIELDS(7, a, b, c, d, e, f, g)
  BAKEWELL_WITH_FIELDS(8, a, b, c, d, e, f, g, h)
  BAKEWELL_WITH_FIELDS(9, a, b, c, d, e, f, g, h, i)
  BAKEWELL_WITH_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
  BAKEWELL_WITH_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
  BAKEWELL_WITH_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
  BAKEWELL_WITH_FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  BAKEWELL_WITH_FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  BAKEWELL_WITH_FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  BAKEWELL_WITH_FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
  BAKEWELL_WITH_FIELDS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
  BAKEWELL_WITH_FIELDS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
  BAKEWELL_WITH_FIELDS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
  BAKEWELL_WITH_FIELDS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
  BAKEWELL_WITH_FIELDS(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
#undef BAKEWELL_WITH_FIELDS
  // clang-format on
}

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class T>
concept Number = std::is_arithmetic_v<T> || std::is_enum_v<T>;
template <class T>
concept SpeltAsText = requires(T value) {
  T::from_text(value.text());
};
/// Another value stands for it. It can be hashed, and not read back.
template <class T>
concept HasCacheKey = requires(T value) {
  value.cache_key();
};
template <class T>
concept Sequence = requires(T items) {
  items.data();
  items.size();
};

/// Whether a T is only numbers, with no padding, so that its memory is its bytes.
template <class T>
bool is_packed() {
  if constexpr (Number<T>) {
    return !std::is_same_v<T, bool>;
  } else if constexpr (!std::is_trivially_copyable_v<T> || !std::is_aggregate_v<T> || HasCacheKey<T>) {
    return false;
  } else if constexpr (Sequence<T>) {
    return is_packed<typename T::value_type>();
  } else {
    const T value{};
    size_t size = 0;
    for_each_field(value, [&]<class Field>(const Field&) { size += is_packed<Field>() ? sizeof(Field) : 0; });
    return size == sizeof(T);
  }
}

/// Stands in for a string, to find its size beforehand.
struct Tally {
  size_t size = 0;

  void append(const char* /*bytes*/, size_t count) { size += count; }
};

template <class Bytes, class T>
void write(Bytes& bytes, const T& value) {
  if constexpr (Number<T>) {  // NOLINT(bugprone-branch-clone): only the last branch is chosen when it runs.
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (SpeltAsText<T>) {
    write(bytes, value.text());
  } else if constexpr (HasCacheKey<T>) {
    write(bytes, value.cache_key());
  } else if constexpr (is_a<T, std::optional>) {
    write(bytes, value.has_value());
    if (value) write(bytes, *value);
  } else if constexpr (is_a<T, std::variant>) {
    write(bytes, static_cast<uint8_t>(value.index()));
    std::visit([&](const auto& held) { write(bytes, held); }, value);
  } else if constexpr (is_a<T, std::map>) {
    write(bytes, uint64_t{value.size()});
    for (const auto& item : value) write(bytes, item);
  } else if constexpr (is_a<T, std::tuple> || is_a<T, std::pair>) {
    std::apply([&](const auto&... items) { (write(bytes, items), ...); }, value);
  } else if constexpr (Sequence<T>) {
    if constexpr (!std::is_aggregate_v<T>) write(bytes, uint64_t{value.size()});
    if (is_packed<typename T::value_type>()) {
      if (!value.empty()) bytes.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof value[0]);
    } else {
      for (const auto& item : value) write(bytes, item);
    }
  } else if (is_packed<T>()) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else {
    for_each_field(value, [&](const auto& field) { write(bytes, field); });
  }
}

inline void take(std::string_view& bytes, void* into, size_t size) {
  if (size > bytes.size()) throw FormatError("a record is cut short");
  if (size > 0) std::memcpy(into, bytes.data(), size);
  bytes.remove_prefix(size);
}

/// The count of a list whose items take at least `item_bytes` each.
inline size_t take_count(std::string_view& bytes, size_t item_bytes = 1) {
  uint64_t count = 0;
  take(bytes, &count, sizeof count);
  if (count > bytes.size() / item_bytes) throw FormatError("a record is cut short");
  return count;
}

template <class T>
size_t least_bytes() {
  Tally tally;
  write(tally, T{});
  return tally.size;
}

template <size_t Candidate = 0, class Variant>
void choose_alternative(Variant& value, size_t index) {
  if constexpr (Candidate == std::variant_size_v<Variant>) {
    throw FormatError("a record is of an unknown kind");
  } else if (index == Candidate) {
    value.template emplace<Candidate>();
  } else {
    choose_alternative<Candidate + 1>(value, index);
  }
}

/// A struct with a member `check()` has it called once it is read, to throw FormatError at values that it must not
/// hold.
template <class T>
void read(std::string_view& bytes, T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    uint8_t byte = 0;
    take(bytes, &byte, 1);
    value = byte != 0;
  } else if constexpr (Number<T>) {
    take(bytes, &value, sizeof value);
  } else if constexpr (SpeltAsText<T>) {
    std::string text;
    read(bytes, text);
    value = T::from_text(std::move(text));
  } else if constexpr (is_a<T, std::optional>) {
    uint8_t present = 0;
    read(bytes, present);
    value = present != 0 ? T(std::in_place) : T();
    if (value) read(bytes, *value);
  } else if constexpr (is_a<T, std::variant>) {
    uint8_t index = 0;
    read(bytes, index);
    choose_alternative(value, index);
    std::visit([&](auto& held) { read(bytes, held); }, value);
  } else if constexpr (is_a<T, std::map>) {
    for (size_t left = take_count(bytes); left > 0; --left) {
      typename T::key_type key{};
      read(bytes, key);
      read(bytes, value[key]);
    }
  } else if constexpr (is_a<T, std::tuple> || is_a<T, std::pair>) {
    std::apply([&](auto&... items) { (read(bytes, items), ...); }, value);
  } else if constexpr (Sequence<T>) {
    if constexpr (!std::is_aggregate_v<T>) value.resize(take_count(bytes, least_bytes<typename T::value_type>()));
    if (is_packed<typename T::value_type>()) {
      take(bytes, value.data(), value.size() * sizeof value[0]);
    } else {
      for (auto& item : value) read(bytes, item);
    }
  } else {
    for_each_field(value, [&](auto& field) { read(bytes, field); });
    if constexpr (requires { value.check(); }) value.check();
  }
}

}  // namespace bakewell::serial

namespace bakewell {

template <class... Values>
std::string to_bytes(const Values&... values) {
  serial::Tally tally;
  (serial::write(tally, values), ...);
  std::string bytes;
  bytes.reserve(tally.size);
  (serial::write(bytes, values), ...);
  return bytes;
}

/// The memory of a list of numbers.
template <serial::Number T>
std::string_view bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// Throws FormatError unless the bytes hold exactly one T.
template <class T>
T from_bytes(std::string_view bytes) {
  T value{};
  serial::read(bytes, value);
  if (!bytes.empty()) throw FormatError("a record is too long");
  return value;
}

}  // namespace bakewell
