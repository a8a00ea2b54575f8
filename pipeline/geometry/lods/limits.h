#pragma once

// What a LOD must keep of LOD 0's look. Generated LODs stop short of these, and authored ones are checked against them.

namespace bakewell {

inline constexpr double least_silhouette = 0.85;
inline constexpr double least_silhouette_of_cards = 0.8;

/// The share of what is seen that may have the wrong colour.
inline constexpr double most_wrong_paint = 0.1;
/// The same for a generated LOD 1, which is seen from near by.
inline constexpr double most_wrong_paint_near = 0.04;

/// What a generated LOD would lose if it had fewer triangles.
enum class Stake { nothing, silhouette, paint, detail, limb, cover_of_body };

}  // namespace bakewell
