version: 1
placements:
  dogs: {points: [[150, 100]]}
routes:
  walk: {points: [[150, 90], [170, 90]]}
