# How traffic moves. docs/traffic.md explains each key. Times are seconds, and lengths are metres.
version: 1

drive_on: auto     # left or right. With `auto` the project's maps tell, and with no map it is left
speed_unit: auto   # mph or kph, for findings. With `auto` it is the unit that most of the project's speeds are given in

traffic:
  sideways: 3      # m/s², the most in a turn
  stop_wait: 10    # at a mapped bus stop
  signals: {green: 12, major_green: 20, amber: 3, clearing_kph: 30, walk: 8}

track:
  gauge: 1.435
  rail_width: 0.07
  rail_height: 0.14
  sleeper_length: 2.5
  sleeper_width: 0.25
  sleeper_spacing: 0.65
