#include "tests/support/live_page.h"

#include <algorithm>

#include "core/groups.h"
#include "os/run_program.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

Names view_command_with(const Names& arguments) {
  Names command{"view", "--no-open"};
  append(command, arguments);
  return command;
}

void take_changes(const Json& changes, Json& items) {
  for (const auto& item : changes.items()) {
    items[item.key()] = item.value();
    if (item.value().is_null()) items.erase(item.key());
  }
}

}  // namespace

RunningView::RunningView(const Scratch& project, const Names& arguments, const std::string& log_name)
    : process(start_bakewell(project, view_command_with(arguments), log_name)) {
  const std::string log = "." + log_name;
  REQUIRE(eventually([&] { return project.has(log) && mentions(project.read(log), "Ctrl-C"); }));
  const std::string line = split(project.read(log), '\n').front();
  address = split(line, ' ').back();
  await([&] { return revision_ > 0; });
}

HttpAnswer RunningView::request(const std::string& url, const Names& options) {
  Names command{"curl", "--silent", "--path-as-is", "--noproxy", "*", "--write-out", "%{http_code}", url};
  append(command, options);
  const std::string output = run_program(command, "/", 60).output;
  REQUIRE(output.size() >= 3);
  return {std::stoi(output.substr(output.size() - 3)), output.substr(0, output.size() - 3)};
}

void RunningView::await(const std::function<bool()>& holds) {
  const bool has_held = eventually([&] {
    const std::string base = split(address, '?').front();
    const Json news = parse_json_sorted(request(base + "changes/" + std::to_string(revision_)).body);
    const Json& changes = news["changes"];
    revision_ = changes["revision"];
    if (changes.contains("summary")) {
      last_changes = changes;
      summary = changes["summary"];
      take_changes(changes["assets"], assets);
      take_changes(changes["findings"], findings_);
    }
    return news["status"]["is_checking"] == false && holds();
  });
  INFO("It has " << joined(findings(), ", "));
  REQUIRE(has_held);
}

Names RunningView::findings() const {
  Names all;
  for (const Json& finding : findings_)
    all.push_back(finding["rule"].get<std::string>() + " " + finding["asset"].get<std::string>());
  std::sort(all.begin(), all.end());
  return all;
}

}  // namespace bakewell
