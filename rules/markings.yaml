# After TSRGD 2016 and the Traffic Signs Manual, chapter 5. Lengths are metres; the numbers are the diagrams.
version: 1

markings:
  fast_above_mph: 40
  least_width_for_centre_line: 5.5
  centre: {mark: 2, gap: 4, width: 0.1}                 # 1008
  centre_fast: {mark: 3, gap: 6, width: 0.1}            # 1008.1
  warning: {mark: 4, gap: 2, width: 0.1}                # 1004
  warning_fast: {mark: 6, gap: 3, width: 0.1}           # 1004.1
  warning_marks: 5
  warning_marks_fast: 7
  lane: {mark: 1, gap: 5, width: 0.1}                   # 1005
  lane_fast: {mark: 2, gap: 7, width: 0.1}              # 1005.1
  merge: {mark: 1, gap: 1, width: 0.2}                  # 1010
  nose: {mark: 1, gap: 2}
  edge_width: 0.1                                       # 1012.1
  edge_inset: 0.225
  junction_edge: {mark: 0.6, gap: 0.3, width: 0.1}      # 1009A
  give_way: {mark: 0.6, gap: 0.3, width: 0.2}           # 1003A
  give_way_row_gap: 0.3
  give_way_roundabout: {mark: 1, gap: 1, width: 0.2}    # 1003.1
  triangle: {length: 3.75, base: 1.25, side_width: 0.15, base_width: 0.6, setback: 2.4}   # 1023A
  stop_line_width: 0.3                                  # 1001
  lift: 0.01                                            # of paint above the carriageway
