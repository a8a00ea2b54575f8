#include "tests/support/scratch.h"
#include "tests/support/shell.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// Runs a script while `watch` does. There, `await TEXT` waits until that has been printed.
void while_watching(const Scratch& project, const std::string& script) {
  shell_ok(project,
           "bakewell watch >> seen.txt 2>&1 & watcher=$!; trap 'kill $watcher' EXIT;"
           "await() { until grep -q \"$1\" seen.txt; do sleep 0.05; done; }; await Watching;" +
               script);
}

}  // namespace

TEST_CASE("Watch checks again after a save by renaming, in a new folder, and at the end of a link") {
  const Scratch project;
  const Scratch elsewhere;
  elsewhere.write("far.obj", triangle_obj(2));
  project.write("props/near.obj", triangle_obj());
  project.link("props/far.obj", elsewhere.path("far.obj"));
  project.manifest("meshes:\n  p: {source: 'props/**/*.obj'}\n");
  while_watching(project,
                 "touch .next; mv .next props/near.obj; await mesh/p/near;"
                 "mkdir -p props/new/deep; sleep 0.4; touch props/new/deep/a.obj; await mesh/p/new/deep/a;"
                 "sleep 0.4; : > '" +
                     elsewhere.path("far.obj") + "'; await mesh/p/far");
}

TEST_CASE("Watch sees a fault mended, a folder renamed and a file deleted, when it looks at only what it heard of") {
  const Scratch project;
  project.write("props/a/one.obj", triangle_obj());
  project.write("props/a/two.obj", triangle_obj(2));
  project.write("sound.txt", triangle_obj(3));
  project.manifest("meshes:\n  p: {source: 'props/**/*.obj'}\n  own: {source: own/own.obj}\n");
  while_watching(
      project,
      "next() { sleep 0.1; : > seen.txt; sh -c \"$1\"; await Watching; grep -aq \"$2\" seen.txt || exit 1; };"
      "next 'mkdir own; cp sound.txt own/own.obj' '0 errors';"
      "next ': > props/a/one.obj' mesh/p/a/one;"
      "next 'mv props/a props/b' mesh/p/b/one;"
      "next 'rm props/b/one.obj' '0 errors';"
      "next 'mv own gone' 'mesh/own'");
}

TEST_CASE("Watch follows a link to a folder that is replaced by another") {
  const Scratch project;
  const Scratch elsewhere;
  elsewhere.write("art/a.obj", triangle_obj());
  elsewhere.write("next/a.obj", triangle_obj(2));
  project.link("art", elsewhere.path("art"));
  project.write("b.obj", triangle_obj(3));
  project.manifest("meshes:\n  a: {source: art/a.obj}\n  b: {source: b.obj}\n");
  while_watching(project, "(cd '" + elsewhere.root() +
                              "'; mv art old; mv next art); sleep 0.5; touch b.obj; sleep 0.5;"
                              ": > art/a.obj; await mesh/a");
}

TEST_CASE("A file that never stops changing does not hold watch up") {
  const Scratch project;
  project.write("a.obj", triangle_obj());
  project.manifest("meshes:\n  a: {source: a.obj}\n");
  while_watching(project, ": > a.obj; until grep -q mesh/a seen.txt; do echo line >> editor.log; sleep 0.03; done");
}

TEST_CASE("Watch sleeps while nothing changes", "[linux]") {
  const Scratch project;
  project.manifest("version: 1\n");
  // A look every 0.15 s would never leave half a second without a switch.
  while_watching(
      project,
      "switches() { grep ctxt_switches /proc/$watcher/status; };"
      "for try in $(seq 20); do before=$(switches); sleep 0.5; [ \"$before\" != \"$(switches)\" ] || exit 0; done;"
      "exit 1");
}

}  // namespace bakewell
