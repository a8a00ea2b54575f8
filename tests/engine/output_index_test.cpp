#include "engine/output_index.h"

#include <fmt/format.h>

#include "core/text.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// Some names need escapes, and some sort otherwise once they have them.
std::string path_for_splicing(int number) {
  const Names endings{"", " b", "\"q", "/é", "\\", "-"};
  return fmt::format("meshes/{}{}.glb", number / 6, endings[number % 6]);
}

IndexEntry entry_for_splicing(Dice& dice) {
  const Box bounds = dice.below(2) == 0 ? Box{} : Box::around({dice.between(0, 9), 1}, 2);
  return {AssetId::from_text("mesh/m"), hash_values(dice.below(1000)), bounds};
}

}  // namespace

TEST_CASE("An index with some entries spliced in has the bytes of one that is written whole") {
  Dice dice(5);
  OutputIndex index{{"first", entry_for_splicing(dice)}};
  int spliced_count = 0;
  for (int turn = 0; turn < 400; ++turn) {
    const std::string text = index_text(index);
    OutputIndex before;
    OutputIndex after;
    for (int number = dice.below(30); number < 60; number += 1 + dice.below(30)) {
      const std::string path = path_for_splicing(number);
      if (index.contains(path)) before.insert(index.extract(path));
      if (dice.below(3) > 0) index.insert(*after.emplace(path, entry_for_splicing(dice)));
    }
    const auto spliced = spliced_index_text(text, before, after);
    if (!spliced) continue;
    ++spliced_count;
    REQUIRE(*spliced == index_text(index));
  }
  CHECK(spliced_count > 390);
}

TEST_CASE("An index that does not hold what it should is not spliced") {
  Dice dice(6);
  const OutputIndex index{{"a", entry_for_splicing(dice)}, {"c", entry_for_splicing(dice)}};
  const OutputIndex other_a{{"a", entry_for_splicing(dice)}};
  const OutputIndex b{{"b", entry_for_splicing(dice)}};
  CHECK(spliced_index_text(index_text(index), {}, b));
  CHECK_FALSE(spliced_index_text(index_text(index), other_a, other_a));
  CHECK_FALSE(spliced_index_text(index_text(index), b, {}));
  CHECK_FALSE(spliced_index_text(index_text(index), {}, other_a));
  CHECK_FALSE(spliced_index_text("{}", {}, b));
}

}  // namespace bakewell
