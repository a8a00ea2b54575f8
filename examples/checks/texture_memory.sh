#!/bin/sh
# Finds meshes whose textures have more megapixels in all than its argument. It needs jq.
#
# checks:
#   texture-memory:
#     for: mesh/props/**
#     run: [sh, tools/texture_memory.sh, "8"]
#     why: Props share one streaming pool.
exec jq --argjson most "$1" '{findings: [
  .assets[]
  | (([.textures[] | .width * .height] | add // 0) / 1048576) as $used
  | select($used > $most)
  | {asset: .id,
     figure: $used,
     message: "Its textures have \($used * 100 | round / 100) megapixels, and the limit is \($most).",
     fix: "Make them smaller, or share them with other props."}
]}'
