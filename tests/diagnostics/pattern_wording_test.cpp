#include "diagnostics/pattern_wording.h"

#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A regular expression for a name is put into words") {
  const std::vector<std::pair<std::string, std::string>> wordings{
      {"SM_[A-Z][A-Za-z0-9_]*", "'SM_', then a capital letter, then any letters, digits or '_'"},
      {"^(SM|SK)_.+$", "'SM' or 'SK', then '_', then one or more characters"},
      {R"(T_\w+_(?:D|N)\d{2})",
       "'T_', then one or more letters, digits or '_', then '_', then 'D' or 'N', then 2 digits"},
      {R"(rocks?\.v[1-3])", "'rock', then perhaps 's', then '.v', then '1' to '3'"},
      {"[a-z]+(_[a-z]+)*", "one or more small letters, then any repeats of ('_', then one or more small letters)"},
      {"a[0-9]{1,3}|é+", "('a', then 1 to 3 digits) or one or more repeats of 'é'"}};
  for (const auto& [pattern, words] : wordings) CHECK(pattern_in_words(pattern).value_or("nothing") == words);
}

TEST_CASE("One with a form that is not known gets no wording, rather than a wrong one") {
  for (const char* pattern : {"(?!tmp).*", "[^ ]+", R"(a\sb)", "[[:alpha:]]", "a*?", "(a", "a)", R"([\s])", R"(a\)"})
    CHECK_FALSE(pattern_in_words(pattern));
}

}  // namespace bakewell
