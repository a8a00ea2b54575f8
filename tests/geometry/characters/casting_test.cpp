#include "geometry/characters/casting.h"

#include "core/groups.h"
#include "tests/support/figures.h"
#include "tests/support/models.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

using Wearers = std::map<std::string, Names>;

/// The nodes are all given one plain name, so that only the files' names say anything.
Wearers wearers_among(const std::map<std::string, Model>& files) {
  const Names names = keys_of(files);
  std::vector<Anatomy> anatomies;
  for (auto [name, model] : files) {
    model.nodes[model.parts[0].node].name = "Mesh";
    anatomies.push_back(anatomy_of(model));
  }
  std::vector<CastMember> members;
  for (size_t file = 0; file < names.size(); ++file) members.push_back({names[file], &anatomies[file]});
  const Cast cast = cast_of(members);
  Wearers wearers;
  for (const size_t body : cast.bodies) {
    Names& worn = wearers[names[body]];
    for (const size_t outfit : cast.outfits[body]) worn.push_back(names[outfit]);
  }
  return wearers;
}

}  // namespace

TEST_CASE("Whole characters on one rig wear its garments, and not each other") {
  Model stout = make_figure(Figure::body);
  swell(stout.parts[0], 0.03);
  CHECK(wearers_among({{"a", make_figure(Figure::shirt)},
                       {"b", stout},
                       {"c", make_figure(Figure::body)},
                       {"d", make_helmet(0.2)}}) == Wearers{{"b", {"a", "d"}}, {"c", {"a", "d"}}});
}

TEST_CASE("A garment goes to the body whose proportions it has, and one that has nobody's to the nearest") {
  const Model body = make_figure(Figure::body);
  const Model shirt = make_figure(Figure::shirt);
  CHECK(wearers_among({{"adult", body},
                       {"child", enlarged(body, 0.6)},
                       {"large", shirt},
                       {"small", enlarged(shirt, 0.6)},
                       {"odd", enlarged(shirt, 0.95)}}) == Wearers{{"adult", {"large", "odd"}}, {"child", {"small"}}});
}

TEST_CASE("Garments that were exported wrongly stay garments, so that they are reported") {
  const Model body = make_figure(Figure::body);
  Model renamed = make_figure(Figure::shirt);
  renamed.nodes[node_named(renamed, "finger_l")].name = "claw";
  Model prefixed = make_figure(Figure::shirt);
  for (ModelNode& node : prefixed.nodes) node.name.insert(0, "mixamorig:");
  CHECK(wearers_among({{"a", body},
                       {"b", in_centimetres(make_figure(Figure::shirt))},
                       {"c", renamed},
                       {"d", make_helmet(0.2, "skull")},
                       {"e", prefixed}}) == Wearers{{"a", {"b", "c", "d", "e"}}});
}

TEST_CASE("A prop that shares only a root with a body is not worn by it") {
  Model body = make_figure(Figure::body);
  body.nodes[0].name = "root";
  Model chest = cut_to(body, "", [](const glm::dvec3& at) { return at.y > 0.96 && at.y < 1.2; });
  for (size_t node = 1; node < chest.nodes.size(); ++node) chest.nodes[node].name.insert(0, "lid_");
  const Wearers wearers = wearers_among({{"a", body}, {"b", chest}});
  CHECK_NONE(wearers.at("a"));
}

TEST_CASE("A small beast whose few bones are named as a person's is a character of its own") {
  Model beast = enlarged(
      cut_to(make_figure(Figure::body), "", [](const glm::dvec3& at) { return at.y > 0.96 && std::abs(at.x) < 0.1; }),
      0.2);
  beast.skins[0].joints.resize(3);
  for (uint32_t& joint : beast.parts[0].joints) joint = std::min(joint, 2U);
  CHECK(wearers_among({{"a", make_figure(Figure::body)}, {"b", beast}}) == Wearers{{"a", {}}, {"b", {}}});
}

TEST_CASE("A mesh with clips and a bone of its own is not worn") {
  Model creature = make_figure(Figure::shirt);
  creature.nodes[creature.parts[0].node].name = "Creature";
  creature.nodes[node_named(creature, "forearm_l")].name = "tentacle";
  CHECK(wearers_among({{"a", make_figure(Figure::body)}, {"b", creature}}).at("a") == Names{"b"});
  creature.animations.push_back(make_bend(creature, {"tentacle"}, 30));
  CHECK(wearers_among({{"a", make_figure(Figure::body)}, {"b", creature}}).at("a").empty());
}

TEST_CASE("What covers a whole body is a garment only if its name says so") {
  Model suit = make_figure(Figure::body);
  swell(suit.parts[0], 0.01);
  CHECK(wearers_among({{"man", make_figure(Figure::body)}, {"overalls", suit}}) == Wearers{{"man", {"overalls"}}});
}

TEST_CASE("In a kit with no whole character the torso stands for the body") {
  const auto part = [](double low_m, double high_m) {
    return cut_to(make_figure(Figure::body), "",
                  [=](const glm::dvec3& at) { return at.y >= low_m && at.y < high_m && std::abs(at.x) < 0.2; });
  };
  CHECK(wearers_among({{"head", part(1.52, 2)}, {"legs", part(0, 0.9)}, {"torso", part(0.9, 1.52)}}) ==
        Wearers{{"torso", {"head", "legs"}}});
}

TEST_CASE("Props whose bones have only default names are no kin, and no characters") {
  const auto prop = [](double scale, double high_m) {
    Model model =
        enlarged(cut_to(make_figure(Figure::body), "", [=](const glm::dvec3& at) { return at.y < high_m; }), scale);
    for (const int joint : model.skins[0].joints) model.nodes[joint].name = "Bone.00" + std::to_string(joint);
    return model;
  };
  CHECK_NONE(wearers_among({{"arrow", prop(0.3, 0.5)}, {"bow", prop(0.7, 1)}}));
}

}  // namespace bakewell
