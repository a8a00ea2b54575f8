#pragma once

#include <string>
#include <vector>

#include "engine/graph.h"

// Units that others ask for by a key, through `Build::get`. Each is a plain function, so it learns nothing but through
// its key and the `Build`, which records what it is asked.

namespace bakewell {

class Build;

/// It runs at most once in a run, however many ask for it, and its result stays in memory. When anything that it read
/// changes, all its readers run again.
template <class Value, class Key>
struct SharedUnit : UnitKind {
  constexpr SharedUnit(UnitKind kind, Value (*of_function)(Build&, const Key&))
      : UnitKind(kind), function(of_function) {}

  Value (*function)(Build&, const Key&);
};

/// Kept units are brought up to date in this order, and the project between the two.
enum class KeptUnitRank {
  first,   ///< It may read only files, steps and the settings.
  second,  ///< It may also read the project, shared units, and kept units of the first rank.
};

/// Defining one registers it, so that every run brings it up to date before any task.
class AnyKeptUnit : public UnitKind {
 public:
  AnyKeptUnit(const AnyKeptUnit&) = delete;
  AnyKeptUnit& operator=(const AnyKeptUnit&) = delete;
  virtual ~AnyKeptUnit() = default;

  static const std::vector<const AnyKeptUnit*>& all();

  virtual std::string compute(Build& build, const std::string& key) const = 0;

  const KeptUnitRank rank;

 protected:
  AnyKeptUnit(const char* of_name, KeptUnitRank of_rank) noexcept;
};

/// Its value is stored in the graph, and its readers run again only if that differs. It may read no asset or index.
template <class Value, class Key>
class KeptUnit : public AnyKeptUnit {
 public:
  KeptUnit(const char* of_name, Value (*function)(Build&, const Key&),
           KeptUnitRank of_rank = KeptUnitRank::second) noexcept
      : AnyKeptUnit(of_name, of_rank), function_(function) {}

  std::string compute(Build& build, const std::string& key) const override {
    return to_bytes(function_(build, from_bytes<Key>(key)));
  }

 private:
  Value (*function_)(Build&, const Key&);
};

/// The key of a unit of which there is only one.
struct NoKey {
  bool unused = false;
};

}  // namespace bakewell
