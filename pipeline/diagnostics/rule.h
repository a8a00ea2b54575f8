#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <typeinfo>
#include <vector>

#include "manifest/rules.h"
#include "manifest/setting.h"

namespace bakewell {

/// A figure of one rule. A rules file sets it under `limits`, by the rule's id.
struct Limit {
  const char* key = "";  ///< Empty for a rule's only limit, which is then written as a bare number.
  double usual = 0;      ///< Infinity is written `none`.
  Range range;
  const char* meaning = "";
  bool is_whole = false;
};

/// A key under `conventions` that sets one rule's limit for some assets.
struct ConventionKey {
  enum class Form { whole_number, size, least_and_most, word, patterns, regular_expression, flag };

  const char* key = "";
  Form form = Form::whole_number;
  const char* example = "";
  const char* meaning = "";
  Range range;
  const char* words = "";  ///< With spaces between.
};

/// All that there is to say of a rule, but for its check. The manual is made from these.
struct RuleEntry {
  /// What the driver needs to know of some rules, so that it need know none by name.
  enum class Topic {
    content,
    absent_file,  ///< The hook then reminds the user of `git add`.
    staleness,    ///< Its message is also why the asset is out of date.
    baseline,     ///< So no baseline accepts it.
  };

  const char* id = "";
  Severity severity = Severity::error;
  const char* finds = "";
  const char* harm = "";
  const char* fix = "";
  std::vector<Limit> limits;
  std::vector<ConventionKey> conventions;
  /// False where even an error says nothing against what the asset would publish now.
  bool withdraws_asset = true;
  /// No severity, waiver or baseline applies to it.
  bool is_always_an_error = false;
  /// Only some commands can find it, or only once the waivers have been counted, so a waiver of it is never called
  /// unused.
  bool depends_on_command = false;
  /// Only a run of the whole project looks for it.
  bool needs_whole_project = false;
  /// Many of its findings at one line of a manifest have one cause, and are shown as one.
  bool shares_causes = false;
  /// If this names one of its figures, only the finding with the most of that is shown for each alias.
  const char* worst_of_alias_by = nullptr;
  Topic topic = Topic::content;
  /// Whether a finding is also about a file other than its own, when only some files are checked. May be null.
  bool (*concerns_file)(const Finding& finding, const std::string& file) = nullptr;
};

/// What one rule's check of one asset is given: its limits, and somewhere to report.
class RuleContext {
 public:
  RuleContext(const RuleEntry& entry, const Rules& rules, const Subject& subject, Findings& findings)
      : entry_(entry), rules_(rules), subject_(subject), findings_(findings) {}

  const AssetId& asset() const { return subject_.asset; }
  double limit(const Limit& limit) const;
  /// Nothing if the project sets none for this asset. A package gives its class.
  std::optional<Convention> convention(const ConventionKey& key, const std::string& class_name = "") const;

  /// With the rule's usual fix, unless a better one is given. Go on to say what tells the finding from others, and how
  /// bad it is, as in `report(...).naming({file}).measuring("metres", gap_m)`.
  Finding& report(std::string message, std::optional<Vec2> at = {}, std::string better_fix = "");
  /// The same, at another line than the asset's own.
  Finding& report_line(const Location& where, std::string message, std::string better_fix = "");
  /// The same, with the severity, line and reason of the convention that is broken.
  Finding& report_breach(const Convention& convention, const std::string& message, std::string better_fix = "");

 private:
  const RuleEntry& entry_;
  const Rules& rules_;
  const Subject& subject_;
  Findings& findings_;
};

/// Defining one registers it. Each of its checks then runs on all facts of the type that it takes.
class Rule {
 public:
  template <class... Facts>
  explicit Rule(RuleEntry entry, void (*... checks)(const Facts&, RuleContext&)) noexcept : entry_(std::move(entry)) {
    add_entry();
    (add_check(typeid(Facts), [checks](const void* facts,
                                       RuleContext& context) { checks(*static_cast<const Facts*>(facts), context); }),
     ...);
  }
  Rule(const Rule&) = delete;
  Rule& operator=(const Rule&) = delete;
  ~Rule() = default;

  /// What every rule finds in some facts, with its default severity. No waiver is applied.
  template <class Facts>
  static Findings check_all(const Rules& rules, const Subject& subject, const Facts& facts) {
    return run_checks(typeid(Facts), &facts, rules, subject);
  }

 private:
  void add_entry() const;
  void add_check(const std::type_info& facts_type, std::function<void(const void*, RuleContext&)> check) const;
  static Findings run_checks(const std::type_info& facts_type, const void* facts, const Rules& rules,
                             const Subject& subject);

  RuleEntry entry_;
};

/// By id.
const std::map<std::string, const RuleEntry*>& all_rules();

/// For a studio's own check, one that all such share.
const RuleEntry& entry_of(const std::string& rule_id);
std::string harm_of(const Finding& finding);

/// The project's figure for a rule's only limit, for a report that draws it.
double limit_of(const Rules& rules, const std::string& rule_id);

}  // namespace bakewell
