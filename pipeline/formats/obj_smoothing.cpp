#include "formats/obj_smoothing.h"

#include <fmt/format.h>

#include <charconv>
#include <iterator>
#include <map>
#include <unordered_map>

#include "formats/obj_statements.h"
#include "geometry/meshes/normals.h"

namespace bakewell {
namespace {

bool has_normal(std::string_view corner) {
  return std::count(corner.begin(), corner.end(), '/') == 2 && !corner.ends_with('/');
}

std::vector<std::string_view> corners_of(std::string_view face) {
  std::vector<std::string_view> corners;
  for (std::string_view corner = take_word(face); !corner.empty() && !corner.starts_with('#'); corner = take_word(face))
    corners.push_back(corner);
  return corners;
}

bool needs_normals(std::string_view obj) {
  bool has_groups = false;
  bool has_bare_face = false;
  for_each_statement(obj, [&](std::string_view word, std::string_view rest) {
    has_groups = has_groups || word == "s";
    has_bare_face = has_bare_face || (word == "f" && !has_normal(take_word(rest)));
  });
  return has_groups && has_bare_face;
}

class ObjSmoother {
 public:
  explicit ObjSmoother(std::string_view obj) : obj_(obj) {}

  std::string smoothed() && {
    for_each_statement(obj_,
                       [&](std::string_view word, std::string_view /*rest*/) { own_normals_ += size_t{word == "vn"}; });
    for_each_statement(obj_, [&](std::string_view word, std::string_view rest) {
      if (word == "v") add_position(rest);
      if (word == "s")
        group_ = rest == "off" || rest == "0" ? flat : groups_.try_emplace(rest, groups_.size() + 1).first->second;
      if (word == "f") add_face(corners_of(rest));
    });
    copy_up_to(obj_.data() + obj_.size());
    for (const glm::dvec3& sum : normals_) {
      const glm::dvec3 normal = glm::length(sum) > 0 ? glm::normalize(sum) : glm::dvec3(0, 1, 0);
      fmt::format_to(std::back_inserter(text_), "\nvn {:.6f} {:.6f} {:.6f}", normal.x, normal.y, normal.z);
    }
    return std::move(text_ += '\n');
  }

 private:
  static constexpr uint64_t flat = 0;

  void add_position(std::string_view rest) {
    std::vector<double> numbers = take_numbers(rest, 3);
    numbers.resize(3);
    positions_.emplace_back(numbers[0], numbers[1], numbers[2]);
  }

  /// Nothing for one that is not there, which Assimp will refuse. Negative ones count back from the last.
  std::optional<size_t> vertex_of(std::string_view corner) const {
    int64_t number = 0;
    std::from_chars(corner.data(), corner.data() + corner.size(), number);
    const auto count = static_cast<int64_t>(positions_.size());
    const int64_t index = number < 0 ? count + number : number - 1;
    return index >= 0 && index < count ? std::optional(static_cast<size_t>(index)) : std::nullopt;
  }

  void add_face(const std::vector<std::string_view>& corners) {
    std::vector<size_t> vertices;
    for (const std::string_view corner : corners) {
      const auto vertex = vertex_of(corner);
      if (!vertex || has_normal(corner)) return;
      vertices.push_back(*vertex);
    }
    const auto place = [&](size_t corner) { return positions_[vertices[corner % vertices.size()]]; };
    glm::dvec3 facing(0);
    for (size_t i = 2; i < vertices.size(); ++i) facing += glm::cross(place(i - 1) - place(0), place(i) - place(0));
    const size_t flat_normal = normals_.size();
    for (size_t i = 0; i < vertices.size(); ++i) {
      const size_t normal =
          group_ == flat ? flat_normal
                         : by_group_and_vertex_.try_emplace(group_ << 32U | vertices[i], normals_.size()).first->second;
      if (normal == normals_.size()) normals_.emplace_back(0);
      // Each face counts by its angle there, as in Blender.
      normals_[normal] +=
          unit_or_zero(facing) * corner_angle_rad(place(i + 1) - place(i), place(i + vertices.size() - 1) - place(i));
      copy_up_to(corners[i].data() + corners[i].size());
      text_.append(2 - std::min<size_t>(2, std::count(corners[i].begin(), corners[i].end(), '/')), '/');
      text_ += std::to_string(own_normals_ + normal + 1);
    }
  }

  void copy_up_to(const char* end) {
    text_.append(copied_, end);
    copied_ = end;
  }

  std::string_view obj_;
  const char* copied_ = obj_.data();
  std::string text_;
  size_t own_normals_ = 0;
  uint64_t group_ = flat;
  std::map<std::string_view, uint64_t> groups_;
  std::vector<glm::dvec3> positions_;
  std::vector<glm::dvec3> normals_;  ///< They go after all of the file's own.
  std::unordered_map<uint64_t, size_t> by_group_and_vertex_;
};

}  // namespace

std::string with_smoothing_as_normals(std::string obj) {
  if (!needs_normals(obj)) return obj;
  // So that each face is on one line.
  for (const char* continuation : {"\\\r\n", "\\\n"}) obj = replace_all(std::move(obj), continuation, " ");
  return ObjSmoother(obj).smoothed();
}

}  // namespace bakewell
