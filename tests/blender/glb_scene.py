"""Poses a GLB file as glTF's specification says, with no code of the product's."""

import json
import struct

import numpy

TYPES = {5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}


def blend(start, end, share, is_rotation):
    if not is_rotation:
        return start + (end - start) * share
    end = end if start @ end >= 0 else -end
    angle = numpy.arccos(min(start @ end, 1))
    if angle < 1e-4:
        return start + (end - start) * share
    return (start * numpy.sin((1 - share) * angle) + end * numpy.sin(share * angle)) / numpy.sin(angle)


def local_matrix(node):
    x, y, z, w = node.get("rotation", [0, 0, 0, 1])
    turn = [
        [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
        [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
        [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
    ]
    matrix = numpy.eye(4)
    matrix[:3, :3] = numpy.array(turn) * node.get("scale", [1, 1, 1])
    matrix[:3, 3] = node.get("translation", [0, 0, 0])
    return matrix


class GlbScene:
    def __init__(self, path):
        data = path.read_bytes()
        (size,) = struct.unpack_from("<I", data, 12)
        self.json = json.loads(data[20:20 + size])
        self.binary = data[28 + size:]
        self.nodes = self.json["nodes"]
        self.numbers = {node["name"]: number for number, node in enumerate(self.nodes)}
        self.parents = {child: number for number, node in enumerate(self.nodes) for child in node.get("children", [])}

    def accessor(self, number):
        spec = self.json["accessors"][number]
        width = WIDTHS[spec["type"]]
        offset = self.json["bufferViews"][spec["bufferView"]]["byteOffset"]
        values = numpy.frombuffer(self.binary, TYPES[spec["componentType"]], spec["count"] * width, offset)
        return values.reshape(-1, width).astype(float if spec["componentType"] == 5126 else int)

    def play(self, source, time_s):
        """Applies every clip of `source`, which may be this file, to the nodes of the same names."""
        for clip in source.json["animations"]:
            for channel in clip["channels"]:
                sampler = clip["samplers"][channel["sampler"]]
                assert sampler["interpolation"] != "CUBICSPLINE"
                times = source.accessor(sampler["input"])[:, 0]
                values = source.accessor(sampler["output"]).reshape(len(times), -1)
                place = numpy.interp(time_s, times, range(len(times)))
                key = int(place + 1e-4)
                share = 0 if sampler["interpolation"] == "STEP" else max(place - key, 0)
                path = channel["target"]["path"]
                name = source.nodes[channel["target"]["node"]]["name"]
                # A small part may have vanished from a lower level.
                node = {} if name.endswith("_LOD1") else self.nodes[self.numbers[name]]
                node[path] = blend(values[key], values[min(key + 1, len(times) - 1)], share, path == "rotation")

    def world(self, number):
        local = local_matrix(self.nodes[number])
        return self.world(self.parents[number]) @ local if number in self.parents else local

    def vertices(self, number):
        node = self.nodes[number]
        mesh = self.json["meshes"][node["mesh"]]
        return numpy.concatenate([self.primitive_vertices(number, mesh, item) for item in mesh["primitives"]])

    def primitive_vertices(self, number, mesh, primitive):
        node = self.nodes[number]
        attributes = primitive["attributes"]
        points = self.accessor(attributes["POSITION"])
        for weight, target in zip(node.get("weights", mesh.get("weights", [])), primitive.get("targets", [])):
            points = points + weight * self.accessor(target["POSITION"])
        points = numpy.c_[points, numpy.ones(len(points))]
        if "skin" not in node:
            return (points @ self.world(number).T)[:, :3]
        skin = self.json["skins"][node["skin"]]
        binds = self.accessor(skin["inverseBindMatrices"]).reshape(-1, 4, 4).transpose(0, 2, 1)
        joints = numpy.array([self.world(joint) for joint in skin["joints"]]) @ binds
        moved = 0
        for suffix in (name[len("JOINTS"):] for name in attributes if name.startswith("JOINTS")):
            matrices = joints[self.accessor(attributes["JOINTS" + suffix])]
            moved += numpy.einsum("nk,nkij,nj->ni", self.accessor(attributes["WEIGHTS" + suffix]), matrices, points)
        return moved[:, :3]
