// The oracle: after any edit, a build must give just what a build from nothing gives.

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "os/system.h"
#include "tests/support/edited_town.h"
#include "tests/support/live_page.h"
#include "tests/support/saved_page.h"
#include "tests/support/shell.h"

namespace bakewell {
namespace {

Names described(const Findings& findings, Severity least = Severity::warning) {
  Names lines;
  for (const Finding& finding : findings) {
    if (finding.severity >= least)
      lines.push_back(finding.rule + " " + finding.subject.asset.text() + ": " + finding.message);
  }
  std::sort(lines.begin(), lines.end());
  return lines;
}

/// Both are sorted.
Names lacking_from(const Names& these, const Names& others) {
  Names lacking;
  std::set_difference(others.begin(), others.end(), these.begin(), these.end(), std::back_inserter(lacking));
  return lacking;
}

/// The findings and files in which a project that has just been built differs from a clean build of its sources.
Names differences_from_clean(const Scratch& project, const Run& run) {
  const Scratch fresh;
  project.copy_sources_to(fresh);
  const Names clean_findings = described(fresh.run({"build", "--jobs", "1"}).findings);
  Names differences = lacking_from(described(run.findings), clean_findings);
  append(differences, lacking_from(clean_findings, described(run.findings)));
  auto files = project.outputs();
  for (const auto& [path, hash] : fresh.outputs()) {
    if (files[path] == hash) files.erase(path);
  }
  append(differences, keys_of(files));
  return differences;
}

/// The assets with a step that was computed, though that edit cannot have changed it.
Names needless_work(const Run& run, EditedTown::Reach reach) {
  Names spared;
  if (reach == EditedTown::Reach::ground) spared = {"mesh", "texture", "clip", "character", "package"};
  if (reach == EditedTown::Reach::models)
    spared = {"landscape", "tile", "network", "road", "junction", "route", "bake"};
  Names assets;
  for (const auto& [asset, result] : run.steps) {
    if (result == "built" && contains(spared, split(asset, '/').front())) assets.push_back(asset);
  }
  return assets;
}

/// A town that is built after each edit, and compared with a clean build.
class Oracle {
 public:
  explicit Oracle(unsigned seed) : town(seed) { REQUIRE(town.run(build_).status <= 1); }

  Run build_after(const EditedTown::Edit& edit) {
    town.make(edit);
    INFO(edit.name << "\n" << town.read("manifests/test.yaml"));
    const std::string unread = ++edit_count_ % 3 == 0 ? build_with_a_file_unreadable() : "";
    Run run = town.run(build_);
    REQUIRE(run.status <= 1);
    REQUIRE_NONE(differences_from_clean(town, run));
    Names needless = needless_work(run, edit.reach);
    // Roads that come back may pass through a round of refusals that no earlier build has seen.
    if (unread == "maps/streets.geojson")
      std::erase_if(needless, [](const std::string& asset) { return asset.starts_with("road/map/"); });
    CHECK_NONE(needless);
    const Run again = town.run(build_);
    CHECK(again.count("built") == 0);
    CHECK(described(again.findings) == described(run.findings));
    return run;
  }

  EditedTown town;

 private:
  std::string build_with_a_file_unreadable() {
    std::string source = town.any_source();
    town.set_mode(source, 0);
    const Run run = town.run(build_, unprivileged());
    INFO(source << ": " << run.errors);
    REQUIRE(run.status <= 1);
    town.set_mode(source, 0644);
    return source;
  }

  Scratch store_;
  Names build_{"build", "--cache", store_.root()};
  int edit_count_ = 0;
};

/// The hook must see nothing of a source that is broken on disk and not in the index.
Names errors_of_hook(EditedTown& town, bool has_unstaged_edit) {
  const std::string source = town.any_source();
  const bool is_broken = has_unstaged_edit && town.has(source);
  if (is_broken) town.write(source, "broken");
  Names errors = described(town.run({"check", "--staged"}).findings, Severity::error);
  if (is_broken) shell_ok(town, "git checkout -q -- " + source);
  return errors;
}

/// `./dev oracle` sets it.
unsigned seed_count() { return std::stoi(environment_value("BAKEWELL_ORACLE_SEEDS")); }
constexpr int edits_a_seed = 50;

}  // namespace

TEST_CASE("After each kind of edit, or a read that failed for a while, a build is the same as a clean one") {
  Oracle oracle(7);
  CHECK(oracle.town.has("out/structures/flyover.glb"));
  std::set<std::string> rebuilt_kinds;
  Names rules;
  for (const EditedTown::Edit& edit : EditedTown::edits()) {
    const Run run = oracle.build_after(edit);
    append(rules, run.error_rules());
    for (const std::string& asset : run.touched("")) rebuilt_kinds.insert(split(asset, '/').front());
  }
  for (const char* kind : {"tile", "network", "road", "junction", "route", "placement", "bake", "export", "mesh",
                           "texture", "clip", "character"}) {
    INFO(kind);
    CHECK(rebuilt_kinds.contains(kind));
  }
  for (const char* rule : {"road-gradient", "tile-missing", "reference-missing", "list"}) {
    INFO(rule << " in " << listed(rules, 100));
    CHECK(contains(rules, rule));
  }
}

TEST_CASE("The oracle catches a read that is not recorded") {
  const Scratch project;
  project.land(level_ground);
  project.write("seed.txt", "1");
  project.manifest(
      R"(bakes: {turf: {region: [0, 0, 9, 9], trace: false, run: [sh, -c, 'cp seed.txt "$0"', '{out}']}})");
  CHECK_NONE(differences_from_clean(project, project.build()));
  project.write("seed.txt", "2");
  CHECK(contains(differences_from_clean(project, project.build()), "out/bakes/turf/seed.txt"));
}

TEST_CASE("An edit of a model or a check in the town runs the tasks of only what reads it") {
  EditedTown town(7);
  const std::map<std::string, int> most_tasks{
      {"save a prop", 2}, {"save a clip", 4}, {"save an outfit", 4}, {"edit a check", 0}};
  for (const EditedTown::Edit& edit : EditedTown::edits()) {
    if (!most_tasks.contains(edit.name)) continue;
    INFO(edit.name);
    town.settle({"build"});
    town.make(edit);
    auto units = town.units_run_by({"build"});
    CHECK(units["task"] <= most_tasks.at(edit.name));
    CHECK_NONE(keys_of(units_of_world(units)));
  }
}

TEST_CASE("After any run of random edits, a build is the same as a clean one", "[.oracle]") {
  for (unsigned seed = 0; seed < seed_count(); ++seed) {
    Oracle oracle(seed);
    for (int edit = 0; edit < edits_a_seed; ++edit) {
      CAPTURE(seed, edit);
      oracle.build_after(oracle.town.any_edit());
    }
  }
}

TEST_CASE("After any run of random edits, the live page has what a clean report has, and the findings of check",
          "[.oracle]") {
  for (unsigned seed = 0; seed < seed_count(); ++seed) {
    EditedTown town(seed);
    RunningView view(town);
    for (int number = 0; number < edits_a_seed; ++number) {
      const EditedTown::Edit& edit = town.any_edit();
      CAPTURE(seed, number, edit.name);
      town.make(edit);
      const Scratch fresh;
      town.copy_sources_to(fresh);
      const Json assets = SavedPage(fresh).catalogue["assets"];
      Names findings;
      for (const Finding& finding : fresh.run({"check"}).findings)
        findings.push_back(finding.rule + " " + finding.subject.asset.text());
      std::sort(findings.begin(), findings.end());
      view.await([&] { return view.findings() == findings && Json::diff(view.assets, assets).empty(); });
    }
  }
}

TEST_CASE("The hook finds every error that a random commit brings, and none that check does not", "[.oracle]") {
  for (unsigned seed = 0; seed < seed_count(); ++seed) {
    EditedTown town(seed);
    shell_ok(town, "git init -q; git add -A; git commit -qm first");
    Names earlier = described(town.run({"check"}).findings, Severity::error);
    for (int commit = 0; commit < edits_a_seed; ++commit) {
      const EditedTown::Edit& edit = town.any_edit();
      CAPTURE(seed, commit, edit.name);
      town.make(edit);
      shell_ok(town, "git add -A");
      const Names all = described(town.run({"check"}).findings, Severity::error);
      const Names staged = errors_of_hook(town, commit % 3 == 0);
      if (commit % 5 == 0) {
        const Scratch fresh;
        town.copy_sources_to(fresh);
        CHECK(all == described(fresh.run({"check"}).findings, Severity::error));
      }
      CHECK_NONE(lacking_from(staged, lacking_from(earlier, all)));
      CHECK_NONE(lacking_from(all, staged));
      shell_ok(town, "git commit -q --allow-empty -m next");
      earlier = all;
    }
  }
}

}  // namespace bakewell
