# What the tags of a network's lines mean. A project's own rules file changes or adds to any entry by naming it.
# docs/maps.md explains each word. Letter case does not count.
version: 1

map_tags:
  # The road type for each value of `highway`, under `preset: osm`.
  classes:
    motorway: motorway
    motorway_link: slip_road
    trunk: a_road
    trunk_link: slip_road
    primary: a_road
    primary_link: lane
    secondary: b_road
    secondary_link: lane
    tertiary: street
    tertiary_link: lane
    residential: street
    living_street: street
    unclassified: lane
    service: lane
    service_driveway: driveway   # a class, and then its `service` tag
    busway: lane
    raceway: lane
    road: lane
    unknown: lane
    track: track
    track_grade1: track
    track_grade2: track
    track_grade3: track
    track_grade4: track
    track_grade5: track
    pedestrian: skip
    footway: skip
    cycleway: skip
    bridleway: skip
    path: skip
    steps: skip
    corridor: skip
    via_ferrata: skip
    bus_guideway: skip
    escape: skip

  # By tag and value. `any` stands for every other value. So does `default`, but that gets a note.
  meanings:
    highway:
      motorway: implies_one_way
      motorway_link: implies_one_way
      proposed: no_road
      planned: no_road
      construction: no_road
      abandoned: no_road
      razed: no_road
      platform: no_road
      elevator: no_road
      rest_area: no_road
      services: no_road
      crossing: crossing
      pedestrian_crossing: crossing
      any: nothing
    footway: {crossing: crossing, any: nothing}
    crossing:
      zebra: crossing
      marked: crossing
      uncontrolled: crossing
      traffic_signals: crossing
      unmarked: unmarked
      no: no_crossing
      informal: no_crossing
      impassable: no_crossing
      any: nothing
    "crossing:markings": {no: unmarked, any: nothing}
    area: {yes: no_road, true: no_road, any: nothing}
    junction: {roundabout: roundabout, circular: roundabout, any: nothing}
    oneway:
      yes: one_way
      true: one_way
      1: one_way
      -1: reverse
      reverse: reverse
      no: two_way
      false: two_way
      0: two_way
      f: two_way
      alternating: two_way
      reversible: two_way
      default: one_way
    bridge:
      yes: bridge
      true: bridge
      1: bridge
      t: bridge
      viaduct: bridge
      trestle: bridge
      cantilever: bridge
      covered: bridge
      movable: bridge
      boardwalk: bridge
      low_water_crossing: bridge
      no: nothing
      false: nothing
      0: nothing
      f: nothing
      default: bridge
    tunnel:
      yes: tunnel
      true: tunnel
      1: tunnel
      t: tunnel
      culvert: tunnel
      avalanche_protector: tunnel
      building_passage: nothing
      no: nothing
      false: nothing
      0: nothing
      f: nothing
      default: tunnel
    aerialway: {any: other_thing}
    aeroway: {any: other_thing}
    barrier: {any: other_thing}
    boundary: {any: other_thing}
    building: {any: other_thing}
    landuse: {any: other_thing}
    man_made: {any: other_thing}
    natural: {any: other_thing}
    power: {any: other_thing}
    railway: {any: other_thing}
    route: {any: other_thing}
    waterway: {any: other_thing}

  # Laid over those for Geofabrik's shapefiles, whose lines have `fclass` for `highway`.
  geofabrik:
    oneway: {f: one_way, t: reverse, b: two_way}

  # Words in `maxspeed`, as km/h. 0 leaves the type's own speed.
  speeds:
    0: 0
    none: 0
    signals: 0
    variable: 0
    national: 0
    walk: 7
    DE:living_street: 7
    DE:urban: 50
    DE:rural: 100
    FR:urban: 50
    FR:rural: 80
    GB:nsl_restricted: 48.28
    GB:nsl_single: 96.56
    GB:nsl_dual: 112.65
    GB:motorway: 112.65
