"""Packs made-up libraries for every platform, and reads the package as Unity would."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import unittest
from pathlib import Path
from typing import Any

import yaml  # type: ignore[import]

PACKER = Path(__file__).resolve().parents[3] / "bindings/csharp/pack_unity.py"

# For each platform: its library, and the targets that are enabled, with their CPU and system.
EXPECTED = {
    "linux-x64": ("libgoap_c.so", {"Editor": "x86_64 Linux", "Linux64": "x86_64"}),
    "linux-arm64": ("libgoap_c.so", {}),
    "windows-x64": ("goap_c.dll", {"Editor": "x86_64 Windows", "Win64": "x86_64"}),
    "macos": ("libgoap_c.dylib", {"Editor": "AnyCPU OSX", "OSXUniversal": "AnyCPU"}),
    "ios": ("libgoap_c.a", {"iOS": "AnyCPU"}),
    "android-arm64": ("libgoap_c.so", {"Android": "ARM64"}),
    "android-arm": ("libgoap_c.so", {"Android": "ARMv7"}),
    "webgl": ("libgoap_c.a", {"WebGL": "AnyCPU"}),
}


class UnityPackage(unittest.TestCase):
    def setUp(self) -> None:
        self.plugins = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.plugins)
        self.package = self.plugins / "unity"
        for platform, (library, _) in EXPECTED.items():
            dist = self.plugins / platform / "dist"
            (dist / "licenses").mkdir(parents=True)
            (dist / "licenses/abseil.txt").write_text("A license.")
            (dist / library).write_text(platform)
        self.assertEqual(self.pack(), "")

    def pack(self) -> str:
        """Returns the error, if it fails."""
        command = [sys.executable, "-B", str(PACKER), str(self.plugins)]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode != 0, result.stderr != "")
        return result.stderr

    def meta(self, path: str | Path) -> Any:
        return yaml.safe_load(Path(f"{self.package / path}.meta").read_text())

    def tarball(self) -> Path:
        (tarball,) = self.plugins.glob("org.goap.goap-*.tgz")
        return tarball

    def test_all_that_is_imported_and_nothing_else_has_a_meta_with_a_guid_of_its_own(self) -> None:
        imported = set(self.package.rglob("*")) - set(self.package.glob("*~/**/*"))
        imported -= set(self.package.glob("*~"))
        imported |= set(self.package.glob("Samples~/*/*"))
        imported = {path for path in imported if path.suffix != ".meta"}
        self.assertEqual(imported, {path.with_suffix("") for path in self.package.rglob("*.meta")})
        guids = {self.meta(path)["guid"] for path in imported}
        self.assertEqual(len(guids), len(imported))
        for guid in guids:
            self.assertRegex(guid, "^[0-9a-f]{32}$")
        for path in imported:
            self.assertEqual(self.meta(path).get("folderAsset", False), path.is_dir(), path)

    def test_the_guids_that_games_store_never_change(self) -> None:
        for path, guid in {
            "Runtime/Goap.asmdef": "a7105a1f4e78eaa0c1a2febd16ec2e28",
            "Runtime/Unity/GoapAgent.cs": "f97269244a0e0f076959d1c82d1c36fa",
            "Runtime/Unity/GoapBody.cs": "381956adcb9c49c908d5976d9d5e2007",
            "Runtime/Unity/GoapCrowd.cs": "f0fe81df017851d4345ce17be063c78e",
        }.items():
            self.assertEqual(self.meta(path)["guid"], guid, path)

    def test_each_kind_of_file_has_its_importer(self) -> None:
        for path, importer in {
            "package.json": "PackageManifestImporter",
            "LICENSE.md": "TextScriptImporter",
            "Runtime": "DefaultImporter",
            "Runtime/Goap.asmdef": "AssemblyDefinitionImporter",
            "Runtime/Agent.cs": "MonoImporter",
            "Samples~/Village/Village.unity": "DefaultImporter",
            "Samples~/Village/woodcutter.yaml": "TextScriptImporter",
        }.items():
            self.assertIn(importer, self.meta(path))

    def test_each_plugin_is_enabled_for_its_own_targets_only(self) -> None:
        for platform, (library, targets) in EXPECTED.items():
            path = f"Plugins/{platform}/{library}"
            self.assertEqual((self.package / path).read_text(), platform)
            self.assertTrue((self.package / f"Licenses~/{platform}/abseil.txt").exists())
            enabled = {}
            for entry in self.meta(path)["PluginImporter"]["platformData"]:
                (target,) = entry["first"].values()
                settings = entry["second"]["settings"]
                if entry["second"]["enabled"]:
                    enabled[target] = f"{settings.get('CPU')} {settings.get('OS', '')}".strip()
            self.assertEqual(enabled, targets, platform)

    def test_the_scene_of_the_sample_refers_to_its_files_and_to_itself(self) -> None:
        (sample,) = json.loads((self.package / "package.json").read_text())["samples"]
        scene = (self.package / sample["path"] / "Village.unity").read_text()
        parts = yaml.safe_load_all(re.sub(r"^--- .*", "---", scene, flags=re.MULTILINE))
        (village,) = (part["MonoBehaviour"] for part in parts if "MonoBehaviour" in part)
        for field, file in ("m_Script", "Village.cs"), ("woodcutterDomain", "woodcutter.yaml"):
            self.assertEqual(village[field]["guid"], self.meta(f"{sample['path']}/{file}")["guid"])
        self.assertEqual(
            set(re.findall(r"{fileID: ([1-9]\d*)}", scene)), set(re.findall(r" &(\d+)", scene))
        )

    def test_the_tarball_has_the_same_files_under_package(self) -> None:
        with tarfile.open(self.tarball()) as tar:
            packed = {entry.name: entry.size for entry in tar}
        files = (path for path in self.package.rglob("*") if path.is_file())
        sizes = {f"package/{path.relative_to(self.package)}": path.stat().st_size for path in files}
        self.assertEqual(packed, sizes)

    def test_the_tarball_does_not_depend_on_the_time(self) -> None:
        first = self.tarball().read_bytes()
        os.utime(self.plugins / "ios/dist/libgoap_c.a", (1e9, 1e9))
        self.pack()
        self.assertEqual(self.tarball().read_bytes(), first)
        self.assertEqual(first[4:8], bytes(4), "gzip's header has a time")

    def test_packing_again_drops_what_is_gone_and_keeps_the_repository(self) -> None:
        (self.package / ".git").mkdir()
        (self.plugins / "ios/dist/libgoap_c.a").unlink()
        self.assertEqual(self.pack(), "")
        self.assertEqual(list(self.package.rglob("ios*")), [])
        self.assertTrue((self.package / ".git").exists())

    def test_a_wrong_library_is_an_error_that_leaves_the_package_alone(self) -> None:
        dist = self.plugins / "macos/dist"
        (dist / "libgoap_c.dylib").rename(dist / "libgoap_c.1.dylib")
        self.assertIn("macos/dist needs libgoap_c.dylib", self.pack())
        for platform in EXPECTED:
            shutil.rmtree(self.plugins / platform)
        self.assertIn("has no PLATFORM/dist", self.pack())
        self.assertTrue((self.package / "Plugins/macos/libgoap_c.dylib").exists())


if __name__ == "__main__":
    unittest.main()
