# What stands on and beside roads. Lengths are metres. They are near British practice, and not checked against it.
version: 1

structures:
  parapet_height: 1.15      # above the footway or verge
  parapet_width: 0.3        # it stands just outside the deck
  span: 30                  # the most between piers
  pier_clearance: 1         # from any carriageway or footway
  pier_thickness: 1
  lining: 0.3               # the thickness of a tunnel's walls and roof

crossings:
  length: 2.4               # of each stripe, along the road
  stripe: 0.6               # the width of each, and of the gaps
  kerb_height: 0.006        # what is left of a dropped kerb
  kerb_taper: 0.9           # over which it drops
  most_shift: 15            # how far one may move to get out of a junction
