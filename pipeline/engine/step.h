#pragma once

#include <functional>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include "core/hash.h"
#include "engine/blob_store.h"
#include "engine/step_context.h"

namespace bakewell {

/// One kind of work. Raise `version` whenever the same inputs would give another result, or the result's
/// struct changes. The tests in tests/golden fail until it is raised.
struct StepKind {
  const char* name = "";
  int version = 1;
  bool final = false;  ///< No other step needs its result, so a dry run need not compute it.
};

/// A parameter through which a step could not change its caller's data.
template <class Parameter>
concept StepParameter = !std::is_reference_v<Parameter> || std::is_const_v<std::remove_reference_t<Parameter>>;

/// A plain function whose results are cached. The engine hashes its arguments, and the context records its reads.
/// It can capture nothing, so it has no third way to learn anything, and no input can be left out of its key.
template <class Value, StepParameter... Parameters>
struct Step : StepKind {
  constexpr Step(StepKind kind, Value (*of_function)(StepContext&, Parameters...))
      : StepKind(kind), function(of_function) {}

  Value (*function)(StepContext&, Parameters...);
};

/// A kind of step whose results a traced program gives many at a time. They are handed to `Engine::record`.
template <class Value, class... Parameters>
struct BatchStep : StepKind {};

/// An argument for a parameter of a step. It is converted first, so that a key is always a hash of the same types.
template <class Parameter>
using Argument = const std::remove_cvref_t<Parameter>&;

/// A step's value, and everything that it looked at beyond its arguments.
template <class T>
struct Computed {
  T value;
  std::vector<Read> reads;
};

/// An argument that is slow to prepare, and that several steps of one thread share. The first step to need it
/// prepares it. In a key it stands for what it is prepared from.
template <class T>
class Prepared {
 public:
  template <StepParameter... Parameters>
  explicit Prepared(std::unique_ptr<T> (*prepare)(const BlobStore&, Parameters...), Argument<Parameters>... arguments)
      : key_(hash_values(arguments...)),
        prepare_([=](const BlobStore& blobs) { return prepare(blobs, arguments...); }) {}

  T& get(const StepContext& step) const {
    if (!value_) value_ = prepare_(step.blobs());
    return *value_;
  }

  const Hash& cache_key() const { return key_; }

 private:
  Hash key_;
  std::function<std::unique_ptr<T>(const BlobStore&)> prepare_;
  mutable std::unique_ptr<T> value_;
};

/// It is left out of a step's key, so other arguments must stand for all of it that can change the result.
template <class T>
struct Unkeyed {
  T value;

  static bool cache_key() { return false; }
};

/// It is left out of a step's key. It can only make the step fail, and a failure is never cached.
struct TimeLimit {
  double seconds = 0;

  static bool cache_key() { return false; }
};

}  // namespace bakewell
