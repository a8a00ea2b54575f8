#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/groups.h"
#include "core/json.h"
#include "engine/action_result.h"
#include "os/files.h"
#include "os/listing.h"
#include "tests/support/processes.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// A machine that has the sample town's sources, and no local state.
struct Machine : Scratch {
  Machine() { copy_sample_town(); }
};

void check_one_warning(const Run& run, const std::string& cause) {
  INFO(run.errors);
  CHECK(run.status == 0);
  CHECK(std::count(run.errors.begin(), run.errors.end(), '\n') == 1);
  CHECK(mentions(run.errors, cause));
}

}  // namespace

TEST_CASE("A machine with no local state computes nothing that a folder or a server holds") {
  const Nginx server;
  for (const std::string& cache : {server.folder().path("a folder"), server.url("/open")}) {
    const Machine first;
    const Machine second;
    CHECK(first.run({"build", "--cache", cache}).errors.empty());
    const Run run = second.run({"build"}, {"BAKEWELL_CACHE=" + cache});
    CHECK(run.count("built") == 0);
    CHECK(run.count("cached") > 50);
    CHECK(second.outputs() == first.outputs());
    CHECK(second.build().steps.empty());

    // The blobs that it never fetched are computed again, once they are needed and the cache is gone.
    second.write("rules/kerbs.yaml", "limits: {kerb_height: 0.14}\n");
    CHECK(second.build().status == 0);
    CHECK(second.outputs() == second.clean_outputs());
  }
}

TEST_CASE("A cache is filled from earlier work, again after it is emptied, and never when it is read-only") {
  const Scratch store;
  const Machine farm;
  farm.build();
  farm.write("pipeline.yaml", "version: 1\ncache: " + store.path("cache") + "\n");
  for (int round = 0; round < 3; ++round) {
    farm.build();
    CHECK(Machine().run({"build", "--cache", store.path("cache")}).count("built") == 0);
    remove_tree(store.path("cache"));
  }
  make_folders(store.path("cache"));
  CHECK(farm.run({"build", "--cache-read-only"}).status == 0);
  CHECK(farm.run({"build", "--cache", "none"}).status == 0);
  CHECK(Machine().run({"build", "--cache", store.path("cache")}, {"BAKEWELL_CACHE_READ_ONLY=1"}).status == 0);
  CHECK(entries_of(store.path("cache")).empty());
}

TEST_CASE("A damaged entry of a shared cache is a miss, and is mended") {
  const Scratch store;
  const Machine first;
  first.run({"build", "--cache", store.root()});
  Dice dice(3);
  for (const std::string& file : glob_files(store.root(), "*/*")) {
    std::string bytes = store.read(file);
    if (dice.below(3) > 0) continue;
    bytes[dice.below(count_of(bytes))] ^= 1;
    store.write(file, dice.below(2) == 0 ? bytes : bytes.substr(0, bytes.size() / 2));
  }
  const Machine second;
  CHECK(second.run({"build", "--cache", store.root()}).count("built") > 0);
  CHECK(second.outputs() == first.outputs());
  CHECK(Machine().run({"build", "--cache", store.root()}).count("built") == 0);
}

TEST_CASE("A forged entry cannot write outside the output folder") {
  const Scratch store;
  const Machine first;
  first.run({"build", "--cache", store.root()});
  int forged = 0;
  for (const std::string& file : glob_files(store.root(), "ac/*")) {
    std::vector<ListedBlob> records = read_action_result(store.read(file));
    const std::string record = store.read("cas/" + records.front().hash.hex());
    const std::string forgery = replace_all(record, "roads/", "../ab/");
    forged += int{forgery != record};
    records.front().hash = hash_bytes(forgery);
    store.write("cas/" + records.front().hash.hex(), forgery);
    store.write(file, write_action_result(records));
  }
  REQUIRE(forged > 0);
  const Machine second;
  CHECK(second.run({"build", "--cache", store.root()}).status == 0);
  CHECK_FALSE(is_folder(second.path("ab")));
  CHECK(second.outputs() == first.outputs());
}

TEST_CASE("A dead, silent or slow server costs one warning") {
  const Nginx server;
  const SilentPort silent;
  const auto url_of = [](int port) { return fmt::format("http://127.0.0.1:{}/cache", port); };
  for (const auto& [url, cause] : std::map<std::string, std::string>{{url_of(SilentPort().number()), "connect"},
                                                                     {url_of(silent.number()), "too slow"},
                                                                     {server.url("/slow"), "too slow"}}) {
    const Machine machine;
    check_one_warning(machine.run({"build", "--cache", url}), cause);
    CHECK(machine.has("out/index.json"));
  }
}

TEST_CASE("Credentials come from the environment, and are never printed or stored") {
  const Nginx server;
  const Machine stranger;
  const Run refused = stranger.run({"build"}, {"BAKEWELL_CACHE=" + server.url("/guarded", "farm:hunter3")});
  check_one_warning(refused, "401");
  CHECK_FALSE(mentions(refused.output + refused.errors, "hunter"));

  CHECK(stranger.run({"build", "--shard", "1/2", "--cache", server.url("/guarded")}).status == 3);
  stranger.manifest("bakes:\n  nosy: {region: [0, 0, 9, 9], run: [sh, -c, 'env | grep -e BAKEWELL -e SEEN; false']}\n");
  const std::string bake_saw =
      stranger.run({"build"}, {"SEEN=yes", "BAKEWELL_CACHE_PASSWORD=hunter2"}).message("bake-failed");
  CHECK((mentions(bake_saw, "SEEN=yes") && !mentions(bake_saw, "hunter")));

  const Machine farm;
  CHECK(farm.run({"build", "--cache", server.url("/guarded")},
                 {"BAKEWELL_CACHE_USER=farm", "BAKEWELL_CACHE_PASSWORD=hunter2"})
            .errors.empty());
  const Machine artist;
  CHECK(artist.run({"build", "--cache", server.url("/guarded", "farm:hunter2")}).count("built") == 0);
  CHECK_FALSE(mentions(artist.run({"cache", "--cache", server.url("/guarded", "farm:hunter2")}).output, "hunter"));
  for (const std::string& file : glob_files(artist.path(".bakewell"), "**"))
    CHECK_FALSE(mentions(artist.read(".bakewell/" + file), "hunter"));
}

TEST_CASE("Trimming keeps a cache under its limit, spares other files, and costs only time") {
  const Scratch store;
  const Machine machine;
  machine.run({"build", "--cache", store.root()});
  store.write("cas/notes.txt", "mine");
  const auto sizes = [&](const Names& more) {
    Names arguments{"cache", "--cache", store.root()};
    append(arguments, more);
    return Json::parse(machine.run(arguments).output);
  };
  CHECK(sizes({})["shared"]["bytes"] > 1'000'000);
  const Json trimmed_sizes = sizes({"--trim", "0", "--trim-shared", "500K"});
  CHECK(trimmed_sizes["local"]["files"] == 0);
  CHECK(trimmed_sizes["shared"]["bytes"] <= 512'000);
  CHECK(store.has("cas/notes.txt"));
  const auto before = machine.outputs();
  remove_tree(machine.path("out"));
  CHECK(machine.run({"build", "--cache", store.root()}).status == 0);
  CHECK(machine.outputs() == before);
}

TEST_CASE("Shards share the work out, and leave the last build none") {
  const Machine alone;
  const Run whole = alone.build();
  for (const int count : {1, 3, 7}) {
    const Scratch store;
    for (int number = count; number >= 1; --number) {
      const Machine machine;
      const Run shard = machine.run({"build", "--cache", store.root(), "--shard", fmt::format("{}/{}", number, count)});
      CHECK(shard.status == 0);
      CHECK_FALSE(is_folder(machine.path("out")));
      if (count > 1) CHECK(shard.count("built") < whole.count("built") * 9 / 10);
    }
    const Machine last;
    const Run gathered = last.run({"build", "--cache", store.root()});
    CHECK(gathered.count("built") == 0);
    CHECK(gathered.findings.size() == whole.findings.size());
    CHECK(last.outputs() == alone.outputs());
  }
}

TEST_CASE("Shards cut the roads for the cells, and leave the last build only to put those together") {
  const Scratch store;
  const auto build_with_cells = [&](const Machine& machine, Names arguments) {
    machine.write("manifests/engine.yaml", "engine: {cells: true, graph: false}\n");
    arguments.insert(arguments.begin(), {"build", "--cache", store.root()});
    return machine.run(arguments);
  };
  for (const char* shard : {"1/2", "2/2"}) REQUIRE(build_with_cells(Machine{}, {"--shard", shard}).status == 0);
  const Machine last;
  const Run gathered = build_with_cells(last, {});
  CHECK(gathered.count("built") == 17);
  CHECK(gathered.touched("cell").size() == 16);
  const Machine another;
  CHECK(build_with_cells(another, {}).count("built") == 0);
  CHECK(another.outputs() == last.outputs());
}

}  // namespace bakewell
