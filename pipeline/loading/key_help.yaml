# What the schema says of each key. A key is given with as many of those above it as tell it from its namesakes.
# Rules give the help for their own limits and conventions.
version: The version of this file's format.
units: The unit of its coordinates.
flip_y: Negates y.
closed: Its end joins its start.
optional: Whether a wildcard in `source` may match no file.
exclude: Patterns of files that a wildcard in `source` is to leave out.
layout: How levels are stored. In nodes of one file, linked by MSFT_lod, or in a file each.
shape: A spline through its points, or straight lines with rounded corners.
speed_mph: The speed limit, in miles an hour.
speed_kph: The speed limit, in kilometres an hour.
inputs: Files that the result depends on, beside those that its program is seen to read.
run: The program and then its arguments. There is no shell.
trace: False runs the program untraced, and takes `inputs` for all that it reads.
timeout: Seconds after which the program is stopped.
reason: Why it is so, for whoever reads this later.

landscapes: Terrain, by name.
landscapes.tiles: The path of each tile, with {x} and {y} for its numbers, or {x+1} and {y+1} if they count from 1.
heightmap: One file of heights, which is cut into tiles.
tile_size: Samples along a tile's side.
shared_edges: Each tile repeats its neighbours' edge row.
grid: Tiles across and down.
rows: Whether tile numbers count down from the north or up from the south.
samples: How much of the tiles is ground, where the last ones are padded.
landscapes.spacing: Metres between samples.
origin: Where the first sample lies, in metres.
encoding: How heights are stored in an image's channels.
height: The metres at the lowest and at the highest sample.
unreal: The landscape actor's figures, in place of `height`.
z_scale: The actor's Z scale.
z: The actor's height, in centimetres.
landscapes.size: Samples across and down, for a raw file that is not square.
byte_order: Of a raw file's samples.
nodata: The value that stands for no ground.
landscapes.flip_y: Flips the whole landscape, tile numbers included.
layers: Paint layers by name, whose files are then not orphans.
export: Forms of the carved terrain for engines.
preset: The engine whose usual form it starts from.
export.format: The format of its files.
export.name: The name of its folder.
export.tiles: Whether it is cut into tiles.
export.flip_y: Writes its rows from the south.
tiles: Single tiles, each of which fills one cell of a landscape.
parent: The landscape's name.
cell: Its column and row.
file: Its file of heights.

roads: Roads, by name.
type: One of the road types.
points: Places as [x, y] or [x, y, z], in metres.
one_way: It is driven only in the order of its points.
bridge: It carves nothing, and passes over what it crosses.
tunnel: It carves nothing, and passes under the ground and what it crosses.
layer: Of two bridges or two tunnels that cross, the higher passes over.
lanes: How many it has in all, or [forward, backward].
roads.width: Of its carriageway, in metres.
edits.width: Of its carriageway, in metres.
footways: The sides that have one, as seen along its points.
roundabout: It is a roundabout, or a part of one.
roads.crossings: Points at which it has a zebra crossing.
edits.crossings: Points at which it has a zebra crossing, in place of the map's.
priority: The higher is the major road at a junction.
max_gradient: Replaces the type's limit on gradient.
percent: The steepest that it may be.
networks: Files of many roads, by name.
networks.source: A GeoJSON file of lines, in the landscape's metres.
type_from: The property that gives each line's type.
types: A road type, or `skip`, for each value of that property.
heights: Whether the lines' own heights are ignored or pin the road.

textures: Images, by name.
textures.source: An image, or a pattern of them.
max_size: The most pixels a side. A larger image is scaled down.
usage: What its numbers mean. By default its name decides.
meshes: Models, by name.
meshes.source: A model, a pattern of them, or a list with one file for each level.
meshes.nodes: Patterns of the nodes to take. By default it is the whole file.
meshes.lods: "`auto`, a count of levels that each halve the last, or another mesh to match."
match: The mesh whose levels it keeps in step with.
ratios: Each level's share of the triangles.
errors: The metres by which each level may stray from the source.
meshes.triangles: The most triangles that each level may have.
protect: Patterns of the nodes, materials or bones that lose detail last.
impostor: Adds a last level of cards with pictures.
drop_bones: By level, patterns of the bones that are not animated from there on.
publish: If false, it is only checked.
engine_lods: How many levels the engine will make of it.
max_texture_size: The most pixels a side of its textures.
vertex_colours: Whether its file's vertex colours are sRGB, which is converted, or linear or data, which is kept.
influences: The most bones for each vertex.
animations: Whether the clips in its file are published with it.
unreal: The Content folders of an Unreal project and its plug-ins, by name.
unreal.content: The folder that holds the packages.
mount: Where the engine has that folder. /Game, or a plug-in's name.
imports_from: Folders in which the files that packages were imported from are looked for by name.
sources: By package, the file that it was imported from, where its own record leads elsewhere.
unity: Unity projects, by name.
unity.project: The folder that holds Assets.
godot: Godot projects, by name.
godot.project: The folder that holds project.godot.
networks.preset: With `osm`, each class of OpenStreetMap's highways has a type, and `types` is laid over those.
edits: Changes to single roads or whole streets, by id or name. Each takes any key of a road.
skip: Leaves it out.
street: The name that people know it by, which other roads may share.
via: Places that it passes in turn, by the quickest lawful way.
vehicle: What drives it, which decides the ways that are open to it.
where: The tags that a point of the map must have. Each has a value, a list of them, or "*" for any.
modes: The kinds of traffic that may use it.
signals: Points at those of its junctions that have traffic signals.
stop_signs: Points at those of its junctions where it must stop.
give_way_signs: Points at those of its junctions where it must give way.
railways: The road type for each value of `railway`, under the preset.
surfaces: The material for each value of `surface`.
unpainted_surfaces: The materials that take no lines.
town: What shows that a main road is a town's street, which has footways.
town.classes: The classes of highway that get footways in a town.
most_kph: The highest speed limit of a town's street.
most_lit_kph: The same for one that is lit.
access: Who may use a line, or pass a node.
access.tags: The tags that speak for each kind of traffic, from the general to the particular.
tags.car: For cars.
tags.bus: For buses.
tags.cycle: For cycles.
access.values: What each value of those tags allows.
implied: Who may pass where those tags do not say, by tag and value.
barriers: Who may pass each kind of barrier.
unread_endings: A tag that ends in one of these is counted in a note.
class_speeds: The speed of a class of highway that has no other, in km/h.
speed_unit: The unit in which findings give speeds.
traffic: How traffic moves.
sideways: The most acceleration in a turn, in m/s².
stop_wait: Seconds that a bus waits at a mapped stop.
traffic.signals: The times of traffic signals, in seconds.
green: For a minor road.
major_green: For the major road.
amber: After each green.
clearing_kph: The speed at which the last vehicle crosses, which sets the time of all red.
walk: For people on foot.
track: The figures of a railway's track, in metres.
gauge: Between its rails.
rail_width: Of each rail.
rail_height: Above the ballast.
sleeper_length: Across the track.
sleeper_width: Along the track.
sleeper_spacing: From one to the next.
stop_line_width: Of the line at signals, stop signs and level crossings.
map_tags: What the tags of a network's lines mean.
classes: The road type for each value of `highway`, under the preset.
meanings: By tag and value.
geofabrik: Laid over those, for lines that have `fclass`.
speeds: Words in `maxspeed`, as km/h.
world: Where the world lies on Earth. Maps are projected on to its grid.
world.centre: "[longitude, latitude]."
world.size: Metres east and south.
survey: Rasters that know where they are, which are joined and resampled on to the world.
height_unit: What the heights are in, where their files do not say.
fill_voids: Metres into a void that the ground is carried, or true for 200.
characters: Bodies with their outfits, by name.
body: The body's mesh, its Unreal package, or `auto` for every whole character that no other entry has.
outfits: The meshes or packages that it wears, by name or pattern. `auto` is every garment that is bound to its skeleton.
characters.clips: The clips that it plays, by name or pattern. `auto` is all that fit its body.
conventions.optional: Whether it may match no asset, with no remark.
characters.optional: Whether its body and its clips may be gone. It is then passed over.
outfits.mesh: The outfit's mesh or package, or a pattern of them.
lod_map: The outfit's level for each of the body's.
forced_lod: The one level at which it is always shown.
ik: Its IK chains.
chain: The chain's first and last bones.
target: What the chain reaches for.
bone: A bone of the body.
prop: The name of something outside the body.
clips: Animations, by name.
clips.source: A model with a clip, or a pattern of them.
clips.name: Which clip, in a file with several.
root_yaw: Whether the turn of a clip's root is stripped or kept.

routes: Paths that are seated on the ground, by name.
source: A CSV or GeoJSON file of points.
along: The roads that it drives, in order.
routes.spacing: The most metres between waypoints.
tolerance: The greatest error of height between waypoints, in metres.
off_road: It is meant to leave the road.
stops: Where it halts.
stops.name: The stop's name.
at: Its place, as [x, y].
wait: Seconds at the stop.
holds: What it waits for on its way.
holds.for: The kind of thing, such as pedestrian or signal.
range: Metres at which it sees that thing.
half_angle: Degrees to each side of its heading in which it looks.
cycle: Seconds that a signal takes to come round.
holds.timeout: Seconds after which it stops waiting.
release_after: Metres that it drives before it may hold for that again.
placements: Points that are seated on the ground, by name.
placements.mesh: The mesh that stands at each.
placements.along: Roads or streets, beside which its points are placed.
every: Metres between its points, along each road.
placements.side: Which side of each road, as seen along its points.
placements.offset: Metres from the kerb, or from the edge of the carriageway.
on_road: It is meant to stand in a carriageway.
bakes: Your own bakes of the ground, by name.
region: "[x0, y0, x1, y1], or a strip along a route."
region.along: The route.
region.width: The strip's width, in metres.
files: What an editor saves, for a bake that is stamped.
maps: Unreal maps whose landscapes it is made on.
engine: Forms of the world for engines.
engine.cells: Writes the whole world as cells that an engine streams, with proxies, collision and world.json.
cells.size: The side of a cell, in metres. The default is a tile's.
cells.range: From this many metres a cell is shown as its proxy.
cells.error: How many metres the finest level of the terrain may stray from the heightmap.
cells.materials: Your name for each of Bakewell's materials.
cells.colours: The red, green and blue of each of Bakewell's materials, from 0 to 255. Proxies are baked from them.
materials.terrain: The material of the ground.
placements.collision: Whether its props have collision in the cells. Say false for grass.
engine.roads: Writes each road with levels and collision.
roads.lods: Levels in all.
merge: With `tile`, one file for each landscape tile, in place of one for each road.
engine.placements: Writes each placement as instances of its mesh. The default is to do so with `roads`.
materials.pier: The material of a bridge's piers.
materials.abutment: The material of the walls under its ends.
materials.parapet: The material of the walls along its sides.
materials.lining: The material of a tunnel's walls and roof.
materials.portal: The material of the walls at its ends.
materials.portal_ground: The material of what stands in for the terrain round them.
engine.origin: The place in the world that is to lie at the engine's origin.
collision: Adds a collision mesh.
roads.materials: Your name for each of Bakewell's materials.
carriageway: The material of the part that is driven on.
carriageway_dirt: The material of a dirt road.
carriageway_ballast: The material of a railway's bed.
carriageway_concrete: The material of a concrete road.
carriageway_gravel: The material of a gravel road.
carriageway_sett: The material of a cobbled road.
materials.rail: The material of rails.
materials.sleeper: The material of sleepers.
carriageway_paved: The material of a driveway.
kerb: The material of kerbs.
footway: The material of footways.
verge: The material of verges, and of the slopes at the edges of roads.
verge_paved: The material of a verge on a bridge or in a tunnel.
materials.skirt: The material of the walls under a road's edges.
marking: The material of paint.
graph: Writes the lane graph.

conventions: The studio's own limits. Later entries override earlier ones key by key, and `off` lifts a key.
checks: The studio's own programs, by the rule id of their findings.
for: A pattern of asset ids, such as mesh/props/**, or a list of them.
class: Only Unreal packages of these classes, such as StaticMesh.
severity: Of its findings. An error keeps the asset from being published.
conventions.reason: Shown with each finding.
why: What harm its findings do. It is shown with each.
severities: By rule id, in place of each rule's own.
waivers: Findings that are accepted for good, or until a date.
rule: The rule's id.
asset: An asset's id, or a pattern of them.
until: The last day on which it holds, as 2027-03-31.

road_types: Kinds of road, by name. A known name changes only the figures that are given.
like: The type whose figures it starts from.
road_types.width: Of the carriageway, in metres.
strips: Its cross-section, from left to right. Each strip has a width in metres.
strips.lane: A lane of traffic.
shoulder: A hard shoulder or hard strip.
median: Grass between the two directions.
cycle: A cycle lane.
parking: A strip for parked cars.
strips.footway: A raised footway.
strips.verge: Grass beside the road.
kerb_side_first: Its strips are mirrored where traffic keeps right.
road_types.one_way: Its roads are one-way unless they say otherwise.
merges: Traffic joins and leaves it at a shallow angle without giving way.
ride: The most vertical acceleration at its speed, in m/s².
rank: The lower is the major road at a junction.
surface: What it is paved with, such as dirt.
side: What runs along each side.
side_width: Of each verge or footway, in metres.
gradient: Its gradients, in percent.
desirable: The steepest that needs no warning.
limit: The steepest that may be built.
centre_line: Whether it has one.
edge_lines: Whether it has them.
corner_radius: Of its kerbs at a junction, in metres.
max_superelevation: The most that it banks in a bend, in percent.
smoothing: The metres over which its heights are blended.
trunk: It takes its curves from `alignment`.
crest_k: Metres of vertical curve over a crest, for each point of gradient that it changes.
sag_k: The same, through a dip.
least_radius: Of a bend, in metres.
alignment: The curves of trunk roads. A road takes the first row whose speed it reaches.
design_kph: The speed that its curves are designed for.
drive_on: The side of the road that traffic keeps to. With auto, the project's maps tell.
markings: Road paint. Lengths are metres.
fast_above_mph: The speed above which a road takes the longer marks.
least_width_for_centre_line: A narrower road has none.
centre: The centre line.
centre_fast: The centre line of a fast road.
warning: The centre line before a junction.
warning_fast: The same, on a fast road.
warning_marks: How many marks that line has.
warning_marks_fast: The same, on a fast road.
edge_width: Of an edge line.
edge_inset: From the carriageway's edge to that line.
lane: The line between two lanes that go the same way.
lane_fast: The same, on a fast road.
merge: The broken line across the mouth of a slip road.
nose: The stripes between a slip road and the road that it joins or leaves.
junction_edge: The edge line across the mouth of a junction.
give_way: Each row of a give-way line.
give_way_row_gap: Between its two rows.
give_way_roundabout: The give-way line at a roundabout.
mark: The length of each dash.
gap: The length between dashes.
width: Of the line.
triangle: The give-way triangle.
length: From its base to its tip.
base: The length of its base.
triangle.side_width: Of the lines of its sides.
base_width: Of the line of its base.
setback: From the give-way line to its base.
lift: Of paint above the carriageway.
structures: The figures of bridges and tunnels, in metres.
parapet_height: Above the footway or the verge.
parapet_width: Its thickness.
span: The most between piers.
pier_clearance: From a pier to any carriageway or footway.
pier_thickness: Along the road.
lining: The thickness of a tunnel's walls and roof.
crossings: The figures of crossings, in metres.
crossings.length: Of each stripe, along the road.
stripe: The width of each stripe, and of the gaps.
crossings.kerb_height: What is left of a dropped kerb.
kerb_taper: The length over which it drops.
most_shift: How far a crossing may move to get out of a junction.
limits: The figures that roads are built to, and those of each rule.
formation: Metres by which the carved ground lies under the surface.
skirt: The depth of the wall under a road's edge, in metres.
cut_or_fill: The most metres that a road may lie from the natural ground.
batter: The slope of cuttings and embankments, in percent.
camber: The fall from a road's crown to its edges, in percent.
kerb_height: In metres.
kerb_width: In metres.
corner_stray: Metres by which a polyline's rounded corner may leave its point.
crossfall: The most that a road may tilt sideways, in percent.
junction_crossfall: The same, in a junction.
headroom: Metres that are wanted under a bridge.
least_headroom: With fewer metres than this, a bridge is refused.
least_road_length: A shorter road is refused, in metres.
pinned_end_off_ground: The most metres that a pinned end may lie from the ground.
import_seconds: The longest that one file may take to import.
bake_seconds: The longest that a bake may run.
check_seconds: The longest that a check may take over one batch of assets.
