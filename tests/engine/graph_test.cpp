#include "engine/graph.h"

#include <map>
#include <string>

#include "engine/task_graph.h"
#include "os/clock.h"
#include "os/files.h"
#include "tests/support/scratch.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

constexpr Index<int> numbers_index{"numbers"};
constexpr Index<int> halves_index{"halves"};
constexpr Index<int> sums_index{"sums"};
constexpr UnitKind number_unit{"number"};
constexpr UnitKind half_unit{"half"};
constexpr UnitKind sum_unit{"sum"};
constexpr UnitKind size_unit{"size"};

/// One process's use of a stored graph. Each number has a unit that halves it, and each last digit of their names has
/// one that adds those halves up.
class Sums {
 public:
  explicit Sums(const Scratch& folder, const std::string& identity = "one")
      : state(folder.path("state.db")), graph(state, {"test", hash_bytes(identity)}) {
    graph.follow(numbers_index, half_unit);
    graph.follow(halves_index, sum_unit);
  }

  /// Nothing takes it away.
  void set(int name, std::optional<int> value) {
    const std::string key = std::to_string(name);
    graph.run(number_unit, key, [&] {
      if (value) graph.put(numbers_index, key, *value);
    });
  }

  void update() {
    graph.settle();
    graph.update(half_unit, [&](const std::string& key) {
      if (const auto number = graph.first(numbers_index, key)) graph.put(halves_index, {key.back()}, *number / 2);
    });
    graph.update(sum_unit, [&](const std::string& digit) {
      int total = 0;
      for (const int half : graph.entries(halves_index, digit)) total += half;
      graph.put(sums_index, digit, total);
    });
  }

  void save() {
    graph.commit();
    state.save();
  }

  int sum(int digit) const { return graph.first(sums_index, std::to_string(digit)).value_or(0); }
  size_t runs_of(const UnitKind& kind) const {
    return graph.run_counts().contains(kind.name) ? graph.run_counts().at(kind.name) : 0;
  }

  State state;
  Graph graph;
};

void store_numbers(const Scratch& folder, int count, int value) {
  Sums sums(folder);
  for (int name = 0; name < count; ++name) sums.set(name, value);
  sums.update();
  sums.save();
}

}  // namespace

TEST_CASE("A graph runs only the readers of a change, and stops at a value that is the same") {
  const Scratch folder;
  store_numbers(folder, 1000, 4);
  Sums sums(folder);
  sums.set(17, 5);
  sums.update();
  CHECK(sums.runs_of(half_unit) == 1);
  CHECK(sums.runs_of(sum_unit) == 0);
  sums.set(17, 6);
  sums.update();
  CHECK(sums.runs_of(sum_unit) == 1);
  CHECK(sums.sum(7) == 201);
  CHECK(sums.sum(8) == 200);
}

TEST_CASE("A graph that grows and shrinks over many runs has what a fresh one would") {
  const Scratch folder;
  Dice dice(3);
  std::map<int, int> numbers;
  for (int run = 0; run < 30; ++run) {
    Sums sums(folder);
    std::map<int, int> edited = numbers;
    for (int name = dice.below(40); name < 100 * run; name += 1 + dice.below(40)) {
      const auto value = dice.below(3) == 0 ? std::nullopt : std::optional(dice.below(100));
      sums.set(name, value);
      edited.erase(name);
      if (value) edited[name] = *value;
    }
    sums.update();
    std::map<int, int> totals;
    for (const auto& [name, value] : edited) totals[name % 10] += value / 2;
    for (int digit = 0; digit < 10; ++digit) CHECK(sums.sum(digit) == totals[digit]);
    CHECK(sums.graph.key_count(numbers_index) == edited.size());
    // The others are rolled back, as a dry run is.
    if (run % 4 == 3) continue;
    sums.save();
    numbers = edited;
  }
}

TEST_CASE("A graph of another identity is not used") {
  const Scratch folder;
  store_numbers(folder, 10, 4);
  CHECK(Sums(folder).sum(3) == 2);
  CHECK_FALSE(Sums(folder, "other").graph.was_stored());
  CHECK(Sums(folder, "other").sum(3) == 0);
}

TEST_CASE("A page that is lost, or left from an earlier commit, is never taken for the graph's") {
  const Scratch folder;
  store_numbers(folder, 1000, 4);
  const std::string key = "graph test 5";
  const std::string earlier = State(folder.path("state.db")).get(key).value_or("");
  REQUIRE(!earlier.empty());
  store_numbers(folder, 1000, 8);
  CHECK(Sums(folder).graph.all_entries(sums_index) == std::vector(10, 400));
  {
    State state(folder.path("state.db"));
    state.set(key, GENERATE(true, false) ? earlier : "");
    state.save();
  }
  CHECK_THROWS_AS(Sums(folder).graph.all_entries(sums_index), GraphDamaged);
}

TEST_CASE("A unit is stale when a file that it read or looked for changes, and is dropped with its last reader") {
  const Scratch folder;
  folder.write("there", "abc");
  const auto size_of = [&](const std::string& name) {
    return std::to_string(read_file(folder.path(name)).value_or("").size());
  };
  // Gives how many files were read, and how many readers ran.
  const auto run = [&](const Names& names) {
    sleep_for(0.06);
    Sums sums(folder);
    sums.graph.find_changes();
    sums.graph.set_input(Index<Names>{"names"}, names);
    sums.graph.refresh(size_unit, size_of);
    sums.graph.update_one(sum_unit, "sizes", [&] {
      for (const std::string& name : sums.graph.first(Index<Names>{"names"}).value_or(Names{}))
        sums.graph.put(sums_index, name, std::stoi(sums.graph.value_of(size_unit, name, size_of)));
    });
    sums.save();
    return std::pair(sums.runs_of(size_unit), sums.runs_of(sum_unit));
  };
  using Counts = std::pair<size_t, size_t>;
  CHECK(run({"there", "absent"}) == Counts(2, 1));
  CHECK(run({"there", "absent"}) == Counts(0, 0));
  folder.write("there", "xyz");
  CHECK(run({"there", "absent"}) == Counts(1, 0));
  folder.write("absent", "now");
  CHECK(run({"there", "absent"}) == Counts(1, 1));
  CHECK(run({"there"}) == Counts(0, 1));
  CHECK(Sums(folder).graph.is_due(size_unit, "absent"));
  CHECK_FALSE(Sums(folder).graph.is_due(size_unit, "there"));
}

TEST_CASE("A change in the late folder makes its readers stale only when it is asked for, and names their kind") {
  const Scratch folder;
  const auto look_at_both = [&](Graph& graph) {
    for (const std::string file : {"early/a", "late/a"})
      graph.update_one(size_unit, file, [&] { stamp_of(folder.path(file)); });
  };
  with_jobs(2, [&] {
    {
      Sums first(folder);
      look_at_both(first.graph);
      first.graph.commit();
      first.state.save();
    }
    folder.write("early/a", "new");
    folder.write("late/a", "new");
    Sums second(folder);
    second.graph.find_changes({}, folder.path("late/"));
    CHECK(second.graph.stale_keys(size_unit) == Names{"early/a"});
    CHECK(second.graph.find_late_changes() == Names{size_unit.name});
    CHECK(second.graph.stale_keys(size_unit) == Names{"early/a", "late/a"});
  });
}

}  // namespace bakewell
