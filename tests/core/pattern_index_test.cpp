#include "core/pattern_index.h"
#include "core/groups.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A pattern index misses no pattern that matches") {
  Dice dice(1);
  const auto text_of = [&](const Names& pieces) {
    std::string text;
    for (int count = 1 + dice.below(5); count > 0; --count) text += pieces[dice.below(count_of(pieces))];
    return text;
  };
  Names patterns;
  PatternIndex index;
  for (size_t number = 0; number < 200; ++number)
    index.add(patterns.emplace_back(text_of({"a", "b", "/", "*", "?", "/**", "**/", ".{a,b}"})), number);
  Names missed;
  for (int turn = 0; turn < 200; ++turn) {
    const std::string text = text_of({"a", "b", "/a", ".a"});
    const std::vector<size_t> candidates = index.candidates_for(text);
    for (size_t number = 0; number < patterns.size(); ++number) {
      if ((name_matches(patterns[number], text) || glob_matches(patterns[number], text)) &&
          !contains(candidates, number))
        missed.push_back(patterns[number] + " " + text);
    }
  }
  CHECK_NONE(missed);
}

TEST_CASE("A pattern index passes over the patterns of other assets") {
  PatternIndex index;
  for (size_t number = 0; number < 300; ++number) {
    const std::string name = "n" + std::to_string(number + 100);
    index.add(Names{"mesh/" + name, "mesh/" + name + "/**", "mesh/*/" + name}[number % 3], number);
  }
  CHECK(index.candidates_for("mesh/n101/n102") == std::vector<size_t>{1, 2});
}

}  // namespace bakewell
