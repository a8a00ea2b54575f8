#include "geometry/characters/piece_names.h"

#include <algorithm>
#include <map>
#include <set>

namespace bakewell {
namespace {

/// In lower case, and without the `s` of a plural.
Names words_of(const std::string& name) {
  const auto is_lower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  const auto is_upper = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  Names words;
  char before = ' ';
  for (const char letter : name) {
    const bool goes_on = is_upper(before) || (is_lower(before) && is_lower(letter));
    before = letter;
    if (!is_lower(letter) && !is_upper(letter)) continue;
    if (!goes_on) words.emplace_back();
    words.back() += letter;
  }
  for (std::string& word : words) {
    word = lower_case(word);
    if (word.ends_with('s') && !word.ends_with("ss")) word.pop_back();
  }
  return words;
}

std::string body_part_in(const std::string& name) {
  static const std::map<std::string, std::string> parts{{"arm", "arm"},   {"body", "torso"}, {"face", "head"},
                                                        {"feet", "foot"}, {"foot", "foot"},  {"hand", "hand"},
                                                        {"head", "head"}, {"leg", "leg"},    {"torso", "torso"}};

  const Names words = words_of(name);
  const auto last = std::find_if(words.rbegin(), words.rend(), [](const auto& word) { return parts.contains(word); });
  return last == words.rend() ? "" : parts.at(*last);
}

}  // namespace

bool is_named_as_garment(const std::string& name) {
  static const std::set<std::string> garments{
      "apron",    "armor",    "armour",   "backpack", "beard",     "belt",    "blouse",    "bodysuit", "boot",
      "bottom",   "bracer",   "cap",      "cape",     "cloak",     "cloth",   "clothe",    "clothing", "coat",
      "costume",  "dress",    "footwear", "garment",  "gauntlet",  "glasse",  "glove",     "gown",     "hair",
      "hat",      "headwear", "helm",     "helmet",   "hood",      "hoodie",  "jacket",    "jean",     "jumper",
      "jumpsuit", "legging",  "mask",     "outfit",   "overall",   "pant",    "pauldron",  "poncho",   "robe",
      "scarf",    "shirt",    "shoe",     "skirt",    "sleeve",    "sock",    "spacesuit", "sweater",  "swimsuit",
      "top",      "trouser",  "tshirt",   "tunic",    "underwear", "uniform", "vest",      "wetsuit"};
  const Names words = words_of(name);
  return std::any_of(words.begin(), words.end(), [](const std::string& word) { return garments.contains(word); });
}

std::string body_part_named(const std::string& name) { return is_named_as_garment(name) ? "" : body_part_in(name); }

bool is_plainly_a_garment(const Names& names) {
  return std::any_of(names.begin(), names.end(), is_named_as_garment) &&
         std::all_of(names.begin(), names.end(), [](const std::string& name) { return body_part_in(name).empty(); });
}

std::string loose_bone_name(const std::string& name) { return lower_case(name.substr(name.find_last_of(":|") + 1)); }

bool is_default_bone_name(const std::string& name) {
  static const std::set<std::string> defaults{"armature", "bone", "end", "joint", "neutral", "node", "root"};
  const Names words = words_of(name);
  const bool is_ascii = std::all_of(name.begin(), name.end(), [](char letter) { return (letter & 0x80) == 0; });
  return is_ascii &&
         std::all_of(words.begin(), words.end(), [](const std::string& word) { return defaults.contains(word); });
}

}  // namespace bakewell
