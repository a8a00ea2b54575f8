version: 1
limits: {clip-root-yaw: 45}
severities: {character-lod-pinned: note}
waivers:
  - {rule: route-hold-cone, asset: route/bus, reason: it looks at the pavement on purpose, until: 2999-01-01}
