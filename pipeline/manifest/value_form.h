#pragma once

#include <list>
#include <optional>
#include <string>

#include "core/text.h"

namespace bakewell {

struct Range {
  double least = 0;
  double most = 0;
};

/// All that one value of a YAML file may be, as its reader shows by asking for it.
struct ValueForm {
  std::string key;
  std::string help;
  bool takes_text = false;
  bool takes_flag = false;
  bool takes_map = false;
  bool takes_fractions = false;
  bool words_are_examples = false;  ///< Another project may have other words.
  std::optional<Range> numbers;
  std::optional<Range> list_length;
  Names words;
  std::list<ValueForm> keys;
  std::list<ValueForm> item;   ///< One, if it may be a list.
  std::list<ValueForm> entry;  ///< One, if it may be a map whose keys are the user's.
};

}  // namespace bakewell
