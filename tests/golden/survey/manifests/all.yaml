# A project has one world, so this cannot be a part of the other.
world: {centre: [10, 50], size: [60, 60]}
landscapes:
  land: {survey: [hill.asc], spacing: 4}
