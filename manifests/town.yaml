landscapes:
  town:
    tiles: content/terrain/town_x{x}_y{y}.png
    grid: [4, 4]
    tile_size: 253
    spacing: 1
    height: [-100, 156]

roads:
  bypass:
    type: a_road
    points: [[20, 130], [350, 110], [680, 125], [990, 175]]
  valley_road:
    type: b_road
    speed_mph: 30
    points: [[520, 20], [520, 85]]
  flyover:
    type: b_road
    speed_mph: 30
    bridge: true
    points: [[520, 85], [520, 145]]
  station_road:
    type: b_road
    speed_mph: 30
    points: [[520, 145], [520, 382]]
  circus:
    type: high_street
    closed: true
    one_way: true
    points: [[538, 400], [532.7, 412.7], [520, 418], [507.3, 412.7], [502, 400], [507.3, 387.3], [520, 382], [532.7, 387.3]]
  high_street:
    type: high_street
    points: [[502, 400], [400, 405], [280, 420], [120, 425]]
    crossings: [[440, 403]]
    signals: [[340, 412]]
  market_street:
    type: street
    shape: polyline
    points: [[330, 280], [340, 412], [345, 600]]
  church_street:
    type: street
    shape: polyline
    points: [[520, 418], [520, 590], [510, 600], [220, 600], [210, 590], [200, 424]]
  the_crescent:
    type: street
    points: [[380, 600], [390, 650], [430, 672], [470, 650], [480, 600]]
  mill_lane:
    type: lane
    points: [[538, 400], [640, 410], [740, 470], [800, 600], [880, 700]]
  farm_track:
    type: track
    points: [[770, 525], [850, 490], [930, 500]]
  moor_track:
    type: track
    points: [[80, 900], [200, 860], [330, 890]]
  eastbound:
    type: motorway
    max_gradient: {percent: 6, reason: it crosses the shoulder of the moor}
    points: [[20, 750], [500, 765], [990, 790]]
  westbound:
    type: motorway
    max_gradient: {percent: 6, reason: it crosses the shoulder of the moor}
    points: [[990, 806], [500, 781], [20, 766]]
  mill_slip:
    type: slip_road
    points: [[540, 766.8], [660, 765], [780, 745], [880, 700]]
  quarry_road:
    type: lane
    max_gradient: {percent: 10, reason: it dips under the motorway}
    points: [[950, 670], [950, 755]]
  underpass:
    type: lane
    tunnel: true
    points: [[950, 755], [950, 830]]
  pit_road:
    type: lane
    points: [[950, 830], [950, 960]]
  branch_line:
    type: railway
    speed_mph: 30
    max_gradient: {percent: 4, reason: it climbs out of the valley}
    points: [[400, 235], [520, 250], [680, 262]]

routes:
  bus:
    along: [circus, high_street, market_street, church_street]
    closed: true
    stops:
      - {name: Market, at: [400, 408], wait: 10}
      - {name: Church, at: [518, 520], wait: 10}
    holds:
      - {for: pedestrian, range: 11, half_angle: 14, timeout: 8, release_after: 5}
      - {for: signal, range: 18, timeout: 120, release_after: 20}
  tractor:
    along: [moor_track]

placements:
  boulders:
    mesh: boulder
    points: [[150, 845], [260, 850], [700, 700]]
  lamps: {mesh: lamp, along: [high_street, market_street, church_street], every: 25, side: left}
  trees: {mesh: tree, along: [high_street, station_road], every: 18, offset: 6}
