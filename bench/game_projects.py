"""A game for each engine, with every reference sound, and the edits that a commit makes to it."""

from __future__ import annotations

import hashlib
import json
import random
import struct
import zlib
from pathlib import Path

from growth import write

FILES_IN_AREA = 200
# The images stay files of the game, as they would not under `ignore`, but are neither decoded nor called unclaimed.
PIPELINE = "version: 1\ncontent: [manifests]\n"


def guid(path: str) -> str:
    return hashlib.md5(path.encode()).hexdigest()


def write_png(project: Path, path: str) -> None:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    pixels = random.Random(path)
    rows = b"".join(b"\0" + pixels.randbytes(3 * 32) for _ in range(32))
    chunks = (b"IHDR" + struct.pack(">2I5B", 32, 32, 8, 2, 0, 0, 0), b"IDAT" + zlib.compress(rows), b"IEND")
    (project / path).write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks)))


def zeros(form: str, keys: str) -> str:
    """A line for each of the settings that are there only for their bulk."""
    return "".join(form.format(key) + "\n" for key in keys.split())


def insert(file: Path, before: str, text: str) -> None:
    file.write_text(file.read_text().replace(before, text + before, 1))


def scattered(number: int, count: int, among: int) -> list[int]:
    """The first is its own number, so the files that are deleted have users."""
    return [number % among, *random.Random(number).sample(range(among), count - 1)]


class Unity:
    """Each area has 35 textures, 20 materials, 20 prefabs, 17 scripts, 3 data assets and a scene, in 4 folders."""

    name = "Unity"
    HEADER = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
    COMMON = "  m_ObjectHideFlags: 0\n" + zeros(
        "  m_{}: {{fileID: 0}}", "CorrespondingSourceObject PrefabInstance PrefabAsset")
    PLATFORM = zeros("    {}: 0", """maxTextureSize resizeAlgorithm textureFormat textureCompression compressionQuality
        crunchedCompression allowsAlphaSplitting overridden androidETC2FallbackOverride
        forceMaximumCompressionQuality_BC6H_BC7""")
    TEXTURE = "".join([
        "  internalIDToNameTable: []\n  serializedVersion: 11\n  mipmaps:\n",
        zeros("    {}: 0", """mipMapMode enableMipMap sRGBTexture linearTexture fadeOut borderMipMap
            mipMapsPreserveCoverage alphaTestReferenceValue mipMapFadeDistanceStart mipMapFadeDistanceEnd"""),
        "  bumpmap:\n", zeros("    {}: 0", "convertToNormalMap externalNormalMap heightScale normalMapFilter"),
        "  textureSettings:\n", zeros("    {}: 0", "serializedVersion filterMode aniso mipBias wrapU wrapV wrapW"),
        zeros("  {}: 0", """isReadable streamingMipmaps streamingMipmapsPriority vTOnly grayScaleToAlpha generateCubemap
            cubemapConvolution seamlessCubemap textureFormat maxTextureSize nPOTScale lightmap compressionQuality
            spriteMode spriteExtrude spriteMeshType alignment spritePixelsToUnits spriteGenerateFallbackPhysicsShape
            alphaUsage alphaIsTransparency spriteTessellationDetail textureType textureShape singleChannelComponent
            flipbookRows flipbookColumns maxTextureSizeSet compressionQualitySet textureFormatSet ignorePngGamma
            applyGammaDecoding pSDRemoveMatte pSDShowRemoveMatteOption"""),
        "  spritePivot: {x: 0.5, y: 0.5}\n  spriteBorder: {x: 0, y: 0, z: 0, w: 0}\n  platformSettings:\n",
        "  - serializedVersion: 3\n    buildTarget: DefaultTexturePlatform\n", PLATFORM,
        "  - serializedVersion: 3\n    buildTarget: Standalone\n", PLATFORM,
        "  spriteSheet:\n    serializedVersion: 2\n    spriteID: \n    internalID: 0\n    indices: \n",
        zeros("    {}: []", "sprites outline physicsShape bones vertices edges weights secondaryTextures"),
        "  spritePackingTag: \n"])
    IMPORTERS = {
        "": ("folderAsset: yes\nDefault", ""),
        ".unity": ("Default", ""),
        ".prefab": ("Prefab", ""),
        ".png": ("Texture", TEXTURE),
        ".mat": ("NativeFormat", "  mainObjectFileID: 2100000\n"),
        ".asset": ("NativeFormat", "  mainObjectFileID: 11400000\n"),
        ".cs": ("Mono", "  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n"
                        "  icon: {instanceID: 0}\n")}
    RENDERER = zeros("  m_{}: 1", """Enabled CastShadows ReceiveShadows DynamicOccludee MotionVectors LightProbeUsage
        ReflectionProbeUsage RayTracingMode RenderingLayerMask RendererPriority ScaleInLightmap ReceiveGI PreserveUVs
        IgnoreNormalsForChartDetection ImportantGI StitchLightmapSeams MinimumChartSize AutoUVMaxDistance
        AutoUVMaxAngle SortingLayerID SortingLayer SortingOrder""")
    # The folder and name, how many there are in an area, and the id of the object that a reference names.
    KINDS = {"png": ("Art/Texture", 35, 2800000), "mat": ("Art/Material", 20, 2100000),
             "prefab": ("Prefabs/Prop", 20, 100100000), "cs": ("Scripts/Behaviour", 17, 11500000),
             "asset": ("Data", 3, 11400000), "unity": ("Level", 1, 102900000)}

    def __init__(self, project: Path, files: int) -> None:
        self.project = project
        self.counts = {kind: each * files // FILES_IN_AREA for kind, (_, each, _) in self.KINDS.items()}
        texts = {"mat": self.material, "prefab": self.prefab, "cs": self.script,
                 "unity": self.scene, "asset": self.data}
        for kind, count in self.counts.items():
            for number in range(count):
                path = self.path(kind, number)
                self.write_meta(path)
                if kind == "png":
                    write_png(project, path)
                else:
                    write(project, path, texts[kind](number))
        for folder in [*project.glob("Assets/*/**")]:
            self.write_meta(folder.relative_to(project).as_posix())
        scenes = "".join(f"  - enabled: 1\n    path: {path}\n    guid: {guid(path)}\n"
                         for path in (self.path("unity", number) for number in range(self.counts["unity"])))
        write(project, "ProjectSettings/EditorBuildSettings.asset",
              f"{self.HEADER}--- !u!1045 &1\nEditorBuildSettings:\n  m_Scenes:\n{scenes}")
        write(project, "ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.10f1\n")
        write(project, "Packages/manifest.json", json.dumps({"dependencies": {"com.unity.cinemachine": "2.9.7"}}))
        write(project, "manifests/game.yaml", "unity:\n  game: {project: .}\n")
        write(project, "pipeline.yaml", PIPELINE)
        self.reading = ["find", f"{project}/Assets", f"{project}/ProjectSettings", "-type", "f",
                        "!", "-name", "*.png", "!", "-name", "*.cs", "-exec", "cat", "{}", "+"]

    def path(self, kind: str, number: int) -> str:
        stem, each, _ = self.KINDS[kind]
        return f"Assets/Area{number // each}/{stem}{number}.{kind}"

    def link(self, kind: str, number: int) -> str:
        path = self.path(kind, number % self.counts[kind])
        return f"{{fileID: {self.KINDS[kind][2]}, guid: {guid(path)}, type: {2 if kind == 'mat' else 3}}}"

    def write_meta(self, path: str) -> None:
        importer, settings = self.IMPORTERS[Path(path).suffix]
        write(self.project, path + ".meta",
              f"fileFormatVersion: 2\nguid: {guid(path)}\n{importer}Importer:\n  externalObjects: {{}}\n{settings}"
              "  userData: \n  assetBundleName: \n  assetBundleVariant: \n")

    def script(self, number: int) -> str:
        methods = "".join(f"    public void Step{i}(float seconds)\n    {{\n        transform.Rotate(0, {i} * seconds, "
                          "0);\n    }\n\n" for i in range(10 + number % 50))
        return f"using UnityEngine;\n\npublic class Behaviour{number} : MonoBehaviour\n{{\n{methods}}}\n"

    def material(self, number: int) -> str:
        textures = [self.link("png", 2 * number + i) for i in range(3)] + ["{fileID: 0}"] * 7
        slots = "".join(f"    - _Map{i}:\n        m_Texture: {texture}\n        m_Scale: {{x: 1, y: 1}}\n"
                        "        m_Offset: {x: 0, y: 0}\n" for i, texture in enumerate(textures))
        floats = "".join(f"    - _Parameter{i}: 0.{number + i}\n" for i in range(50))
        return (f"{self.HEADER}--- !u!21 &2100000\nMaterial:\n{self.COMMON}  m_Name: Material{number}\n"
                "  m_Shader: {fileID: 46, guid: 0000000000000000f000000000000000, type: 0}\n"
                f"  m_SavedProperties:\n    serializedVersion: 3\n    m_TexEnvs:\n{slots}    m_Floats:\n{floats}")

    def behaviour(self, at: int, script: str, prefab: int | None = None) -> str:
        spawns = "{fileID: 0}" if prefab is None else self.link("prefab", prefab)
        return (f"--- !u!114 &{at}\nMonoBehaviour:\n{self.COMMON}  m_Enabled: 1\n  m_EditorHideFlags: 0\n"
                f"  m_Script: {script}\n  m_Name: \n  m_EditorClassIdentifier: \n  speed: 2.5\n  spawns: {spawns}\n")

    def data(self, number: int) -> str:
        return self.HEADER + self.behaviour(11400000, self.link("cs", number), number)

    def part(self, index: int, material: str) -> str:
        at = 10**15 + 10 * index
        owned = f"{self.COMMON}  m_GameObject: {{fileID: {at}}}\n"
        components = "".join(f"  - component: {{fileID: {at + i}}}\n" for i in (1, 2, 3))
        return (f"--- !u!1 &{at}\nGameObject:\n{self.COMMON}  m_Component:\n{components}  m_Layer: 0\n"
                f"  m_Name: Part{index}\n  m_TagString: Untagged\n  m_Icon: {{fileID: 0}}\n  m_IsActive: 1\n"
                f"--- !u!4 &{at + 1}\nTransform:\n{owned}  m_LocalRotation: {{x: 0, y: 0, z: 0, w: 1}}\n"
                f"  m_LocalPosition: {{x: {index}.25, y: 0, z: 1.5}}\n  m_LocalScale: {{x: 1, y: 1, z: 1}}\n"
                f"  m_Children: []\n  m_Father: {{fileID: 0}}\n--- !u!33 &{at + 2}\nMeshFilter:\n{owned}"
                "  m_Mesh: {fileID: 10202, guid: 0000000000000000e000000000000000, type: 0}\n"
                f"--- !u!23 &{at + 3}\nMeshRenderer:\n{owned}{self.RENDERER}  m_Materials:\n  - {material}\n")

    def prefab(self, number: int) -> str:
        materials = scattered(number, 3, self.counts["mat"])
        parts = "".join(self.part(i, self.link("mat", materials[i % 3])) for i in range(3 + number % 20))
        return self.HEADER + parts + self.behaviour(1, self.link("cs", number))

    def instance(self, index: int, prefab: str) -> str:
        changes = "".join(f"    - target: {prefab}\n      propertyPath: m_Local{key}.{axis}\n      value: {index}.5\n"
                          "      objectReference: {fileID: 0}\n" for key in ("Position", "Rotation") for axis in "xyz")
        return (f"--- !u!1001 &{10**9 + index}\nPrefabInstance:\n  m_ObjectHideFlags: 0\n  m_Modification:\n"
                f"    m_TransformParent: {{fileID: 0}}\n    m_Modifications:\n{changes}  m_SourcePrefab: {prefab}\n")

    def scene(self, number: int) -> str:
        prefabs = scattered(number, 40, self.counts["prefab"])
        fetched = (f"{{fileID: 11500000, guid: {guid(f'Fetched{i}.cs')}, type: 3}}" for i in range(4))
        return "".join([self.HEADER, *(self.part(i, self.link("mat", 20 * number + i % 30)) for i in range(100)),
                        *(self.instance(i, self.link("prefab", prefabs[i % 40])) for i in range(200)),
                        *(self.behaviour(i + 1, script) for i, script in enumerate(fetched))])

    def edit(self, number: int) -> None:
        insert(self.project / self.path("prefab", number), "--- !u!", self.part(100, "{fileID: 0}"))

    def refer(self, number: int) -> None:
        insert(self.project / self.path("prefab", number), "--- !u!", self.behaviour(2, self.link("cs", number + 1)))

    def add(self, number: int) -> None:
        path = f"Assets/Area0/Prefabs/New{number}.prefab"
        write(self.project, path, self.prefab(number))
        self.write_meta(path)

    def delete(self, number: int) -> None:
        for ending in ("", ".meta"):
            (self.project / (self.path("mat", number) + ending)).unlink()


class Godot:
    """Each area has 45 textures, 28 scripts, 23 materials, 30 small scenes and a level."""

    name = "Godot"
    PARAMETERS = zeros("{}=0", """compress/mode compress/high_quality compress/lossy_quality compress/uastc_level
        compress/rdo_quality_loss compress/hdr_compression compress/normal_map compress/channel_pack mipmaps/generate
        mipmaps/limit roughness/mode process/channel_remap/red process/channel_remap/green process/channel_remap/blue
        process/channel_remap/alpha process/fix_alpha_border process/premult_alpha process/normal_map_invert_y
        process/hdr_as_srgb process/hdr_clamp_exposure process/size_limit detect_3d/compress_to""")
    # The path in an area, and how many there are in each.
    KINDS = {"Texture2D": ("art/texture{}.png", 45), "Script": ("scripts/behaviour{}.gd", 28),
             "Material": ("art/material{}.tres", 23), "PackedScene": ("props/prop{}.tscn", 30),
             "Level": ("level{}.tscn", 1)}

    def __init__(self, project: Path, files: int) -> None:
        self.project = project
        self.counts = {kind: each * files // FILES_IN_AREA for kind, (_, each) in self.KINDS.items()}
        writers = {"Texture2D": self.write_texture, "Script": self.write_script, "Material": self.write_material,
                   "PackedScene": self.write_prop, "Level": self.write_level}
        for kind, count in self.counts.items():
            for number in range(count):
                writers[kind](self.path(kind, number), number)
        write(project, "project.godot", 'config_version=5\n\n[application]\n\nconfig/name="Bench"\n'
              f'run/main_scene="res://{self.path("Level", 0)}"\n')
        write(project, "manifests/game.yaml", "godot:\n  game: {project: .}\n")
        write(project, "pipeline.yaml", PIPELINE)
        self.reading = ["find", f"{project}/areas", f"{project}/project.godot", "-type", "f",
                        "!", "-name", "*.png", "-exec", "cat", "{}", "+"]

    def path(self, kind: str, number: int) -> str:
        form, each = self.KINDS[kind]
        number %= self.counts[kind]
        return f"areas/area{number // each}/{form.format(number)}"

    def uid(self, path: str) -> str:
        return "uid://b" + guid(path)[:12].replace("9", "x")  # Godot's digits stop at 8.

    def link(self, kind: str, number: int, key: str) -> str:
        path = self.path(kind, number)
        return f'[ext_resource type="{kind}" uid="{self.uid(path)}" path="res://{path}" id="{key}"]\n'

    def node(self, index: int, kind: str, more: str = "") -> str:
        return (f'[node name="Part{index}" {kind} parent="."]\n'
                f"transform = Transform3D(0.866025, 0, 0.5, 0, 1, 0, -0.5, 0, 0.866025, {index}.25, 0, 1.5)\n{more}\n")

    def write_texture(self, path: str, _: int) -> None:
        imported = f"res://.godot/imported/{Path(path).name}-{guid(path)}.ctex"
        write(self.project, path + ".import",
              f'[remap]\n\nimporter="texture"\ntype="CompressedTexture2D"\nuid="{self.uid(path)}"\npath="{imported}"\n'
              f'metadata={{\n"vram_texture": false\n}}\n\n[deps]\n\nsource_file="res://{path}"\n'
              f'dest_files=["{imported}"]\n\n[params]\n\n{self.PARAMETERS}')
        write_png(self.project, path)

    def write_script(self, path: str, number: int) -> None:
        functions = "".join(f'\n\n## Turns part {i}.\nfunc step_{i}(seconds: float) -> void:\n\tget_node("Part{i}")'
                            f".rotate_y({number} * seconds)\n" for i in range(10 + number % 50))
        icon = self.path("Texture2D", number)
        write(self.project, path, f'extends Node3D\n\nconst ICON = preload("res://{icon}")\n{functions}')
        write(self.project, path + ".uid", self.uid(path) + "\n")

    def write_material(self, path: str, number: int) -> None:
        slots = ("albedo", "normal", "roughness")
        links = "".join(self.link("Texture2D", 2 * number + i, slot) for i, slot in enumerate(slots))
        write(self.project, path, f'[gd_resource type="StandardMaterial3D" format=3 uid="{self.uid(path)}"]\n\n{links}'
              "\n[resource]\n" + "".join(f'{slot}_texture = ExtResource("{slot}")\n' for slot in slots))

    def write_scene(self, path: str, number: int, links: list[str], nodes: list[str]) -> None:
        write(self.project, path, "".join([
            f'[gd_scene format=3 uid="{self.uid(path)}"]\n\n', self.link("Script", number, "script"), *links,
            '\n[sub_resource type="BoxMesh" id="box"]\n\n[node name="Root" type="Node3D"]\n'
            'script = ExtResource("script")\n\n', *nodes]))

    def write_prop(self, path: str, number: int) -> None:
        materials = scattered(number, 3, self.counts["Material"])
        mesh = 'mesh = SubResource("box")\nmaterial_override = ExtResource("{}")\n'
        self.write_scene(path, number, [self.link("Material", each, str(i)) for i, each in enumerate(materials)],
                         [self.node(i, 'type="MeshInstance3D"', mesh.format(i % 3)) for i in range(3 + number % 30)])

    def write_level(self, path: str, number: int) -> None:
        props = scattered(number, 60, self.counts["PackedScene"])
        self.write_scene(path, number, [self.link("PackedScene", each, str(i)) for i, each in enumerate(props)],
                         [self.node(i, f'instance=ExtResource("{i % 60}")') for i in range(800)])

    def edit(self, number: int) -> None:
        insert(self.project / self.path("PackedScene", number), "[ext_resource", "; Moves each line below.\n")

    def refer(self, number: int) -> None:
        insert(self.project / self.path("PackedScene", number), "[ext_resource", self.link("Texture2D", number, "new"))

    def add(self, number: int) -> None:
        self.write_script(f"areas/area0/scripts/new{number}.gd", number)

    def delete(self, number: int) -> None:
        (self.project / self.path("Material", number)).unlink()


class Unreal:
    """Edits the `packages` workload, whose layout is that of tools/sample/package_writer.cpp."""

    name = "Unreal"

    def __init__(self, project: Path, programs: Path) -> None:
        self.project = project
        self.reading = [str(programs / "bakewell-read-headers"), str(project / "Content")]

    def prop(self, number: int) -> Path:
        return self.project / f"Content/Props/Set{number // 100}/SM_Prop{number}.uasset"

    def edit(self, number: int) -> None:
        self.prop(number).write_bytes(self.prop(number).read_bytes().replace(b"x" * 8000, b"y" * 8000))

    def refer(self, number: int) -> None:
        """A spare name becomes a package's, and a table of one soft reference to it goes into the blank thumbnail."""
        data = bytearray(self.prop(number).read_bytes())
        data = data.replace(b"SomePropertyOrTypeName100", b"/Game/Props/Set0/SM_Prop0")
        table = data.index(bytes(4000)) + 1000
        struct.pack_into("<i", data, table, 100)
        struct.pack_into("<2i", data, data.index(b"LOCALISATION") + 41, 1, table)
        self.prop(number).write_bytes(data)

    def add(self, number: int) -> None:
        copy = self.prop(number).with_name(f"SM_Copy{number}.uasset")
        copy.write_bytes(self.prop(number).read_bytes().replace(b"SM_Prop%d\0" % number, b"SM_Copy%d\0" % number))

    def delete(self, number: int) -> None:
        self.prop(number).unlink()
