#pragma once

// Catch2 3, or Debian's Catch2 2.
#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <cmath>
#include <random>
#include <string>

#include "core/errors.h"
#include "core/finding.h"

template <>
struct Catch::StringMaker<bakewell::Finding> {
  static std::string convert(const bakewell::Finding& finding) { return finding.rule + ": " + finding.message; }
};

#define CHECK_NEAR(value, wanted, tolerance)            \
  do {                                                  \
    CAPTURE(value, wanted);                             \
    CHECK(std::abs((value) - (wanted)) <= (tolerance)); \
  } while (false)

// These show what a list holds when it should be empty.
#define CHECK_NONE(list)         \
  do {                           \
    const auto& unwanted = list; \
    CAPTURE(unwanted);           \
    CHECK(unwanted.empty());     \
  } while (false)
#define REQUIRE_NONE(list)       \
  do {                           \
    const auto& unwanted = list; \
    CAPTURE(unwanted);           \
    REQUIRE(unwanted.empty());   \
  } while (false)

namespace bakewell {

inline bool mentions(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

/// What the FormatError says that `read` throws. Empty if it throws none.
template <class Read>
std::string cause_of_refusal(const Read& read) {
  try {
    read();
  } catch (const FormatError& error) {
    return error.what();
  }
  return "";
}

/// The same numbers for the same seed with any standard library.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}
  double between(double low, double high) {
    return low + (high - low) * (static_cast<double>(engine_()) / 4294967296.0);
  }
  int below(int count) { return static_cast<int>(between(0, count)); }

 private:
  std::mt19937 engine_;
};

}  // namespace bakewell
