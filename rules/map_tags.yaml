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
    rail: railway                # as Geofabrik's shapefiles have it

  # The same for each value of `railway`. Any other is left out.
  railways:
    rail: railway
    rail_yard: skip

  # The material for each value of `surface`.
  surfaces:
    asphalt: asphalt
    paved: asphalt
    chipseal: asphalt
    metal: asphalt
    concrete: concrete
    "concrete:plates": concrete
    "concrete:lanes": concrete
    sett: sett
    cobblestone: sett
    unhewn_cobblestone: sett
    "cobblestone:flattened": sett
    paving_stones: paved
    bricks: paved
    grass_paver: paved
    gravel: gravel
    fine_gravel: gravel
    compacted: gravel
    pebblestone: gravel
    unpaved: dirt
    dirt: dirt
    earth: dirt
    ground: dirt
    grass: dirt
    mud: dirt
    sand: dirt
  # Those materials that take no lines.
  unpainted_surfaces: [sett, paved, gravel, dirt]

  # A road is in a town if it has one of these speeds or less, or a mapped footway or crossing. It then gets footways.
  town:
    classes: [trunk, primary, primary_link, secondary, secondary_link, tertiary_link, unclassified]
    most_kph: 60
    most_lit_kph: 70

  access:
    # The tags that speak for each mode, from the general to the particular. The last that a line has decides.
    tags:
      car: [access, vehicle, motor_vehicle, motorcar]
      bus: [access, vehicle, motor_vehicle, psv, bus]
      cycle: [access, vehicle, bicycle]
    values:
      yes: open
      designated: open
      permissive: open
      official: open
      unknown: open
      destination: local
      customers: local
      discouraged: local
      no: closed
      private: closed
      permit: closed
      delivery: closed
      agricultural: closed
      forestry: closed
      military: closed
      emergency: closed
      residents: closed
      use_sidepath: closed
      dismount: closed
      bus: closed
      psv: closed
    # Who may pass where those tags do not say. A barrier is a node of its road.
    implied:
      highway: {motorway: [car, bus], motorway_link: [car, bus], busway: [bus]}
      locked: {yes: []}
      motorroad: {yes: [car, bus]}
      access: {bus: [bus], psv: [bus]}
    barriers:
      no: [car, bus, cycle]
      gate: [car, bus, cycle]
      lift_gate: [car, bus, cycle]
      swing_gate: [car, bus, cycle]
      sliding_gate: [car, bus, cycle]
      toll_booth: [car, bus, cycle]
      border_control: [car, bus, cycle]
      cattle_grid: [car, bus, cycle]
      entrance: [car, bus, cycle]
      height_restrictor: [car, bus, cycle]
      sally_port: [car, bus, cycle]
      kerb: [car, bus, cycle]
      bus_trap: [bus, cycle]
      sump_buster: [bus, cycle]
      bollard: [cycle]
      block: [cycle]
      cycle_barrier: [cycle]
      motorcycle_barrier: [cycle]
      planter: [cycle]
      chain: [cycle]
      jersey_barrier: [cycle]
      yes: []
      fence: []
      wall: []
      stile: []
      kissing_gate: []
      turnstile: []
      debris: []
      log: []
      default: []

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
      traffic_signals: signal
      stop: stop
      give_way: give_way
      bus_stop: bus_stop
      mini_roundabout: unread
      turning_circle: unread
      turning_loop: unread
      any: nothing
    footway: {crossing: crossing, sidewalk: sidewalk, any: nothing}
    lit: {no: nothing, disused: nothing, any: lit}
    lane_markings: {no: unpainted, any: nothing}
    cycleway: {lane: cycle_lane, opposite_lane: unread, share_busway: unread, opposite: unread, any: nothing}
    "cycleway:both": {lane: cycle_lane, opposite_lane: unread, share_busway: unread, opposite: unread, any: nothing}
    "cycleway:left": {lane: cycle_lane, opposite_lane: unread, share_busway: unread, opposite: unread, any: nothing}
    "cycleway:right": {lane: cycle_lane, opposite_lane: unread, share_busway: unread, opposite: unread, any: nothing}
    "parking:both": {lane: parking_lane, any: nothing}
    "parking:left": {lane: parking_lane, any: nothing}
    "parking:right": {lane: parking_lane, any: nothing}
    "parking:lane:both": {parallel: parking_lane, diagonal: parking_lane, perpendicular: parking_lane, marked: parking_lane, any: nothing}
    "parking:lane:left": {parallel: parking_lane, diagonal: parking_lane, perpendicular: parking_lane, marked: parking_lane, any: nothing}
    "parking:lane:right": {parallel: parking_lane, diagonal: parking_lane, perpendicular: parking_lane, marked: parking_lane, any: nothing}
    # These would change the result, and are counted in a note.
    busway: {no: nothing, any: unread}
    "busway:both": {no: nothing, any: unread}
    "busway:left": {no: nothing, any: unread}
    "busway:right": {no: nothing, any: unread}
    traffic_calming: {no: nothing, any: unread}
    priority_road: {no: nothing, any: unread}
    ford: {no: nothing, any: unread}
    maxheight: {any: unread}
    maxweight: {any: unread}
    maxwidth: {any: unread}
    maxlength: {any: unread}
    "maxspeed:bus": {any: unread}
    "maxspeed:lanes": {any: unread}
    "access:lanes": {any: unread}
    "bus:lanes": {any: unread}
    "psv:lanes": {any: unread}
    "lanes:bus": {any: unread}
    "lanes:psv": {any: unread}
    "change:lanes": {any: unread}
    driving_side: {any: unread}
    "oneway:bicycle": {no: unread, any: nothing}
    "oneway:bus": {no: unread, any: nothing}
    "oneway:psv": {no: unread, any: nothing}
    "oneway:vehicle": {any: unread}
    "oneway:motor_vehicle": {any: unread}
    "oneway:motorcar": {any: unread}
    tracks: {1: nothing, any: unread}
    gauge: {1435: nothing, any: unread}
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
    railway: {railway_crossing: unread, any: other_thing}
    route: {any: other_thing}
    waterway: {any: other_thing}

  # So is any tag that ends in one of these.
  unread_endings: [":conditional", "bus:lanes:forward", "bus:lanes:backward"]

  # Laid over those for Geofabrik's shapefiles, whose lines have `fclass` for `highway`.
  geofabrik:
    oneway: {f: one_way, t: reverse, b: two_way}

  # The speed of a class of highway that has no other, as km/h.
  class_speeds: {living_street: 10}

  # Words in `maxspeed`, `maxspeed:type` and their like, as km/h. 0 leaves the type's own speed. A word that is not here is
  # looked up without its country, and `DE:zone30` gives its own figure.
  speeds:
    0: 0
    none: 0
    signals: 0
    variable: 0
    national: 0
    sign: 0
    markings: 0
    survey: 0
    walk: 7
    urban: 50
    living_street: 10
    bicycle_road: 30
    DE:living_street: 7
    DE:rural: 100
    RU:urban: 60
    AT:rural: 100
    CH:rural: 80
    DE:motorway: 0
    IT:rural: 90
    NL:rural: 80
    FR:rural: 80
    GB:nsl_restricted: 48.28
    GB:nsl_single: 96.56
    GB:nsl_dual: 112.65
    GB:motorway: 112.65
