# The kinds of road. A project's own rules file changes any figure here, or adds a type, by naming it.
# docs/roads.md explains each key.
version: 1

road_types:
  motorway:
    rank: 2
    strips: [{shoulder: 3.3}, {lane: 3.65}, {lane: 3.65}, {shoulder: 0.7}]
    kerb_side_first: true
    one_way: true
    merges: true
    gradient: {desirable: 4, limit: 8}
    cut_or_fill: 15
    speed_mph: 70
    ride: 0.5
    centre_line: true
    edge_lines: true
    corner_radius: 10
    max_superelevation: 7
    smoothing: 20
    trunk: true
    modes: [car, bus]
  a_road:
    rank: 10
    strips: [{verge: 2.5}, {lane: 3.65}, {lane: 3.65}, {verge: 2.5}]
    gradient: {desirable: 6, limit: 8}
    speed_mph: 60
    ride: 0.5
    centre_line: true
    edge_lines: true
    corner_radius: 10
    max_superelevation: 7
    smoothing: 14
    trunk: true
  b_road:
    rank: 20
    strips: [{verge: 1.5}, {lane: 3.25}, {lane: 3.25}, {verge: 1.5}]
    gradient: {desirable: 6, limit: 8}
    speed_mph: 50
    centre_line: true
    corner_radius: 10
    max_superelevation: 7
    smoothing: 14
    trunk: true
  slip_road:
    rank: 25
    strips: [{shoulder: 1}, {lane: 3.65}, {shoulder: 1}]
    one_way: true
    merges: true
    gradient: {desirable: 6, limit: 10}
    cut_or_fill: 15
    speed_mph: 40
    centre_line: true
    edge_lines: true
    corner_radius: 10
    max_superelevation: 7
    smoothing: 14
    crest_k: 10
    sag_k: 9
    least_radius: 20
  high_street:
    rank: 30
    strips: [{footway: 3}, {lane: 3.5}, {lane: 3.5}, {footway: 3}]
    gradient: {desirable: 6, limit: 8}
    speed_mph: 30
    centre_line: true
    corner_radius: 6
    max_superelevation: 5
    smoothing: 14
    crest_k: 4
    sag_k: 3
    least_radius: 6
  street:
    rank: 40
    strips: [{footway: 2}, {lane: 2.75}, {lane: 2.75}, {footway: 2}]
    gradient: {desirable: 8, limit: 25}
    speed_mph: 20
    centre_line: true
    corner_radius: 6
    max_superelevation: 5
    smoothing: 7
    least_radius: 1.5
  lane:
    rank: 50
    strips: [{verge: 1}, {lane: 2}, {lane: 2}, {verge: 1}]
    gradient: {desirable: 8, limit: 25}
    speed_mph: 20
    corner_radius: 10
    max_superelevation: 7
    smoothing: 7
    least_radius: 1
  track:
    rank: 60
    strips: [{verge: 0.5}, {lane: 1.5}, {lane: 1.5}, {verge: 0.5}]
    surface: dirt
    gradient: {desirable: 8, limit: 25}
    speed_mph: 10
    corner_radius: 10
    max_superelevation: 7
    smoothing: 7
    least_radius: 0.5
  driveway:
    rank: 70
    strips: [{verge: 0.3}, {lane: 1.5}, {lane: 1.5}, {verge: 0.3}]
    surface: paved
    gradient: {desirable: 12, limit: 25}
    speed_mph: 5
    corner_radius: 1.5
    max_superelevation: 5
    smoothing: 5
    least_radius: 0.5
  railway:
    rank: 1
    modes: [rail]
    strips: [{verge: 0.5}, {lane: 4}, {verge: 0.5}]
    surface: ballast
    gradient: {desirable: 1.5, limit: 4}
    cut_or_fill: 15
    speed_mph: 50
    ride: 0.5
    corner_radius: 0.4
    max_superelevation: 0
    smoothing: 30
    crest_k: 20
    sag_k: 20
    least_radius: 100

# For `trunk` types, after DMRB CD 109. A road takes the first row whose speed it reaches, or else the last.
# K is the metres of vertical curve for each point of gradient that it changes.
alignment:
  - {speed_mph: 60, design_kph: 100, crest_k: 100, sag_k: 26, least_radius: 720}
  - {speed_mph: 50, design_kph: 85, crest_k: 55, sag_k: 20, least_radius: 510}
  - {speed_mph: 40, design_kph: 70, crest_k: 30, sag_k: 20, least_radius: 360}
  - {speed_mph: 30, design_kph: 60, crest_k: 17, sag_k: 13, least_radius: 255}
  - {speed_mph: 20, design_kph: 50, crest_k: 10, sag_k: 9, least_radius: 180}
