#include "manifest/baseline.h"

#include "core/encoding.h"
#include "core/groups.h"
#include "core/json.h"
#include "core/text.h"
#include "manifest/mistake.h"

namespace bakewell {

std::string fingerprint(const Finding& finding) {
  Names names;
  for (const std::string& word : split(finding.message, ' ')) {
    const std::string bare = word.substr(0, word.find_last_not_of(".,:;") + 1);
    const size_t dot = bare.rfind('.');
    if (word.starts_with('\'')) {
      names.push_back(word.substr(1, word.find('\'', 1) - 1));
    } else if (dot != std::string::npos && std::isalpha(static_cast<unsigned char>(bare[dot + 1])) != 0) {
      names.push_back(bare);  // A file.
    }
  }
  sort_unique(names);
  names.insert(names.begin(), {finding.rule, finding.subject.asset.text()});
  return joined(names, " ");
}

std::string baseline_text(const Findings& findings) {
  Baseline accepted;
  for (const Finding& finding : findings) ++accepted[fingerprint(finding)];
  return json_text({{"version", 1}, {"accepted", accepted}});
}

Baseline read_baseline(const std::string& text, Findings& mistakes) {
  try {
    const Json document = parse_json(to_utf8(text));
    if (document.at("version") == 1) return document.at("accepted").get<Baseline>();
  } catch (const Json::exception&) {
    // Reported below.
  }
  mistakes.push_back(file_mistake({baseline_file, 1}, "The baseline is damaged, or was written by a newer Bakewell.",
                                  "Mend any merge conflict in it, or delete it and run `bakewell baseline`."));
  return {};
}

}  // namespace bakewell
